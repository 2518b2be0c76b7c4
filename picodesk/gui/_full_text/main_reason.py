"""Asks why a full text is excluded."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from picodesk.domain import UserError, Verdict
from picodesk.review._full_text.reasons import main_reasons

from .._browser import Browser
from .._dialogs.settings import MOST_REASONS
from .._kit.dialog import Dialog
from .._kit.table import Table
from .._kit.widgets import form, label, line_edit


def ask_for_main_reason(parent: QWidget, browser: Browser) -> None:
    reasons = main_reasons(browser.review)
    with_keys = browser.review.settings.reasons[:MOST_REASONS]
    keys = {reason: str(number) for number, reason in enumerate(with_keys, 1)}
    table = Table[str]("Reasons", ("Key", "Reason"), lambda each: (keys.get(each, ""), each), widths=(4, 0))
    table.fill(reasons)
    other = line_edit("Or another reason")

    def exclude() -> None:
        if not (reason := " ".join(other.text().split()) or table.chosen()):
            raise UserError("Type the main reason.")
        browser.decide(Verdict.EXCLUDE, [reason])

    def choose(reason: str | None) -> None:
        other.setText(reason or "")
        dialog.accept()

    about = label("The PRISMA diagram counts each excluded report under one reason.", "muted")
    content = (about, (table, 1), form(other))
    dialog = Dialog(
        parent, "The main reason to exclude it", *content, yes="Exclude", then=exclude, height=470
    )
    for reason, key in keys.items():
        QShortcut(
            QKeySequence(key), table, partial(choose, reason), context=Qt.ShortcutContext.WidgetShortcut
        )
    table.doubleClicked.connect(lambda: choose(table.chosen()))
    table.setFocus()
