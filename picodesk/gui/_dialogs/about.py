"""The Help menu's pages."""

from collections.abc import Iterator

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar, QTextBrowser, QWidget

from picodesk import __version__
from picodesk.domain import RESOURCES

from .._kit.dialog import Dialog
from .._kit.widgets import column, frame, label, row, scrolling

_SHEET_COLUMNS = (("Reference", "Full text"), ("Edit", "Review", "File"), ("View", "Help"))


def _show_page(parent: QWidget, title: str, name: str, width: int, height: int) -> None:
    page = QTextBrowser(openLinks=False)
    page.setAccessibleName(title)
    page.document().setDocumentMargin(14)
    page.setMarkdown((RESOURCES / "help" / name).read_text(encoding="utf-8"))
    Dialog(parent, title, (page, 1), width=width, height=height)


def show_search_help(parent: QWidget) -> None:
    _show_page(parent, "How to search", "search.md", 820, 620)


def show_about(parent: QWidget) -> None:
    _show_page(parent, f"About PicoDesk {__version__}", "about.md", 620, 560)


def _with_keys(actions: list[QAction]) -> Iterator[QAction]:
    for action in actions:
        if isinstance(inner := action.menu(), QWidget):
            yield from _with_keys(inner.actions())
        elif action.isVisible() and not action.shortcut().isEmpty():
            yield action


def show_shortcuts(parent: QWidget, menus: QMenuBar) -> None:
    """Read from the menus, so the sheet cannot fall out of step with them."""
    by_menu = {menu.text().replace("&", ""): list(_with_keys([menu])) for menu in menus.actions()}
    columns = []
    for names in _SHEET_COLUMNS:
        lines = column(spacing=3)
        for name in filter(by_menu.get, names):
            lines.addWidget(label(name, "strong"))
            for action in by_menu[name]:
                keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                lines.addLayout(row((label(action.iconText()), 1), label(keys, "muted", wrap=False)))
            lines.addSpacing(10)
        lines.addStretch()
        columns.append((lines, 1))
    sheet = scrolling(frame(row(*columns, margins=(0, 0, 8, 0), spacing=32)), "Keyboard shortcuts")
    Dialog(parent, "Keyboard shortcuts", (sheet, 1), width=920, height=520)
