"""Adding a reference by typing or pasting it, and correcting a citation."""

from PySide6.QtWidgets import QCheckBox, QWidget

from picodesk.domain import Reference, UserError
from picodesk.review._library.adding import WAYS_FOUND, Added, add_reference, read_pasted, require_title
from picodesk.review._library.editing import as_imported, edit_reference, edited_fields
from picodesk.review._library.typed_fields import FIELDS, texts_of, with_texts

from .._browser import Browser
from .._kit.dialog import Dialog, tell
from .._kit.widgets import button, choice, column, frame, label, row, shortened, show_text, text_edit
from .._wording import undo_hint
from .citation_form import CitationForm

_WIDTH = 760
_ORIGINALS_SHOWN = 4


def add_by_hand(parent: QWidget, browser: Browser) -> None:
    hint = "Paste a citation from a bibliography, or a RIS, BibTeX or PubMed record. Or type below."
    pasted, fields = text_edit("Paste a reference", hint=hint, lines=2), CitationForm(Reference(), 4)
    found_by = choice("Found by", {way: way for way in WAYS_FOUND})
    found_by.setEditable(True)
    including = QCheckBox("Include it, without screening it later")
    fields.addRow(label("Found by", wrap=False), row((found_by, 1), including, spacing=16))

    def read() -> None:
        try:
            if pasted.toPlainText().strip():
                fields.fill(read_pasted(pasted.toPlainText()))
            show_text(dialog.problem, "")
        except UserError as error:
            show_text(dialog.problem, str(error))

    def add() -> None:
        reference = require_title(with_texts(fields.reference, fields.texts()))
        arguments = (reference, found_by.currentText(), including.isChecked())
        browser.session.jobs.on_review("Adding the reference", add_reference, *arguments, then=show)

    def show(added: Added) -> None:
        browser.reveal(added.ref_id)
        browser.session.announced.emit(f"Added #{added.ref_id}. {undo_hint()}")
        if added.remark:
            tell(parent, "Already in the review" if added.same_as else "Added", added.remark)

    pasted.textChanged.connect(read)
    dialog = Dialog(parent, "Add a reference", pasted, fields, yes="Add", then=add, width=_WIDTH)
    pasted.setFocus()


def edit_citation(parent: QWidget, browser: Browser) -> None:
    if not (record := browser.record):
        return
    review, fields = browser.review, CitationForm(record.reference, 7)
    about: QWidget = label("What was imported is kept, and you can go back to it at any time.", "muted")
    if edited := edited_fields(review, record.id):
        original = as_imported(review, record.id)
        texts = {name: shortened(" ".join(text.split()), 90) for name, text in texts_of(original).items()}
        lines = [f"{FIELDS[name]} was: {texts[name] or '(empty)'}" for name in edited[:_ORIGINALS_SHOWN]]
        if others := edited[_ORIGINALS_SHOWN:]:
            lines.append(f"Also edited: {', '.join(FIELDS[name] for name in others)}")
        restore = button("Restore the original", lambda: fields.fill(original), "link")
        was = label("\n".join(lines), selectable=True)
        about = frame(row((was, 1), column(restore, None), margins=8), "notice")

    def save() -> None:
        if edit_reference(review, record.id, fields.texts()):
            browser.session.announced.emit(f"Edited #{record.id}. {undo_hint()}")

    Dialog(parent, "Edit the citation", about, fields, yes="Save", then=save, width=_WIDTH)
    fields.boxes["title"].setFocus()
