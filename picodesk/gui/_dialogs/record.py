"""Questions about the open reference."""

from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from picodesk.domain import Record, UserError
from picodesk.review import Twins, annotate, group, likely_twins
from picodesk.review._library.editing import edit_reference

from .._browser import Browser
from .._kit.dialog import Dialog
from .._kit.keyboard import key_name
from .._kit.table import Table
from .._kit.widgets import form, label, line_edit, shortened, text_edit
from .._wording import byline, title_of, undo_hint
from .tags import tag_chosen


def _heading(record: Record) -> QWidget:
    return label(shortened(title_of(record.reference), 200), "muted")


def edit_note(parent: QWidget, browser: Browser) -> None:
    if not (record := browser.record):
        return
    if browser.picked:
        tag_chosen(parent, browser)
        return
    note = text_edit("Note", record.note, f"{key_name('Ctrl+Return')} saves", lines=7)
    note.moveCursor(QTextCursor.MoveOperation.End)
    tags = line_edit("Tags", ", ".join(record.tags), "background, ask the authors")

    def save() -> None:
        annotate(browser.review, record.id, note.toPlainText(), tags.text().split(","), undoable=True)

    Dialog(parent, "Note and tags", _heading(record), form(note, tags), yes="Save", then=save, width=540)
    note.setFocus()


def ask_for_abstract(parent: QWidget, browser: Browser) -> None:
    if not (record := browser.record):
        return
    abstract = text_edit("Abstract", record.reference.abstract, "Paste the abstract here", lines=14)

    def save() -> None:
        if not abstract.toPlainText().strip():
            raise UserError("The box is empty.")
        edit_reference(browser.review, record.id, {"abstract": abstract.toPlainText()})

    Dialog(parent, "Paste an abstract", _heading(record), abstract, yes="Save", then=save, width=640)
    abstract.setFocus()


def mark_duplicate(parent: QWidget, browser: Browser) -> None:
    """With one key where only one record can be meant; otherwise the user picks from the closest."""
    session, record = browser.session, browser.record
    if not record or record.duplicate_of:
        return

    def join(other_id: int) -> None:
        group(session.review, record.id, other_id)
        session.announced.emit(f"Grouped #{record.id} with #{other_id}. {undo_hint()}")
        browser.select(opening=browser.after(record.id, other_id))

    def choose(twins: Twins) -> None:
        if twins.obvious:
            with session.showing_failures():
                join(twins.obvious)
            return
        table = Table[Record](
            "The closest titles",
            ("Title", "Citation", "Decision"),
            lambda r: (title_of(r.reference), byline(r.reference), (r.verdict or "").capitalize()),
            widths=(0, 24, 9),
        )
        table.fill(list(session.review.records(twins.closest)))
        if not table.items:
            session.announced.emit("There is no other reference that this could repeat.")
            return
        dialog = Dialog(
            parent,
            "A duplicate of which reference?",
            _heading(record),
            (table, 1),
            yes="Group them",
            then=lambda: join(table.items[table.currentIndex().row()].id),
            width=900,
            height=460,
        )
        table.doubleClicked.connect(dialog.accept)

    session.lookups.ask("twins", partial(likely_twins, session.review, record.id), choose)
