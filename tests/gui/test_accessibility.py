"""Every page, and every dialog that a menu opens, can be used without a mouse or without sight."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QWidget,
)

from picodesk import review as verbs
from picodesk.domain import Stage
from picodesk.gui._workspace import PAGES

CONTROLS = (
    QAbstractButton | QAbstractItemView | QAbstractSpinBox | QComboBox | QLineEdit | QPlainTextEdit | QTabBar
)
# The buttons inside these have keys that their owner answers.
OWNERS_OF_PARTS = QAbstractItemView | QAbstractSpinBox | QComboBox | QLineEdit | QPlainTextEdit | QTabBar


def faults_in(root):
    for widget in root.findChildren(QWidget):
        is_part = isinstance(widget, QScrollBar | QHeaderView) or isinstance(widget.parent(), OWNERS_OF_PARTS)
        if not widget.isVisible() or is_part:
            continue
        name = widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text())
        if isinstance(widget, QLabel):
            if widget.textFormat() != Qt.PlainText:
                yield f"{widget.text()!r} could be read as HTML"
        elif widget.focusPolicy() & Qt.TabFocus:
            if not name and not widget.focusProxy():
                yield f"a {type(widget).__name__} has no name"
        elif isinstance(widget, CONTROLS):
            yield f"the keyboard cannot reach {name or type(widget).__name__}"


def faults_in_every_view(page):
    yield from faults_in(page)
    for tabs in page.findChildren(QTabBar):
        for at in range(tabs.count()):
            tabs.setCurrentIndex(at)
            yield from faults_in(page)


def test_every_control_has_a_name_and_a_tab_stop_and_text_stays_plain(screening):
    kept = screening.browser.ids[:2]
    screening.press("I", "I", "E")
    verbs.decide(screening.review, kept[:1], "include", stage=Stage.FULL_TEXT)
    screening.search("placebo")
    faults = {
        f"{name}: {fault}" for name in reversed(PAGES) for fault in faults_in_every_view(screening.page(name))
    }
    faults |= set(faults_in(screening.window))
    asking = [each for each in screening.window.menus.findChildren(QAction) if each.text().endswith("…")]
    opened = 0
    for action in (*asking, *map(screening.action, ("Keyboard shortcuts", "How to search", "About"))):
        action.trigger()
        while dialog := QApplication.activeModalWidget():
            if not isinstance(dialog, QFileDialog):
                opened += 1
                faults |= {f"{action.text()}: {fault}" for fault in faults_in_every_view(dialog)}
            dialog.reject()
    assert not faults, "\n".join(sorted(faults))
    assert opened > 20
