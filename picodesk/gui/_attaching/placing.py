"""Asks which reference a PDF belongs to, with its pages beside the likely ones."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from picodesk.domain import Record, UserError
from picodesk.review._full_text.finding import Incoming, likely_references
from picodesk.review._full_text.reading import PdfFile

from .._kit.dialog import Dialog
from .._kit.table import Table
from .._kit.widgets import column, label, line_edit, row, shortened
from .._pdfview.document import Document
from .._pdfview.loader import Loader
from .._pdfview.selecting import PdfView
from .._session import Session
from .._wording import byline, citation, title_of

_LONGEST_TEXT = 260


def ask_for_reference(
    parent: QWidget, session: Session, file: Incoming, then: Callable[[int], object]
) -> None:
    words = line_edit("Search the references", hint="Search by words of the title, or an author")
    table = Table[Record](
        "References",
        ("Title", "Citation"),
        lambda r: (title_of(r.reference), byline(r.reference)),
        widths=(0, 18),
    )
    loader, detail = Loader(session, table), label(selectable=True)
    detail.setFixedHeight(6 * detail.fontMetrics().lineSpacing())
    view = PdfView(loader)

    def describe() -> None:
        if record := table.chosen():
            parts = (title_of(record.reference), citation(record.reference), record.reference.doi or "")
            detail.setText("\n".join(shortened(part, _LONGEST_TEXT) for part in parts))
        else:
            detail.setText("Choose a reference, or search for a word of its title or for an author.")

    def fill(records: list[Record]) -> None:
        table.fill([])
        table.fill(records)
        if not (words.text().strip() or file.ref_id or file.suggestions):
            # The first is no likelier than the others, so Enter must not choose it.
            table.selectionModel().clear()
        describe()

    def search() -> None:
        session.lookups.ask("placing", partial(likely_references, session.review, file, words.text()), fill)

    def place() -> None:
        if not (record := table.chosen()):
            raise UserError(
                "Choose a reference first. If the review lacks it, add the reference, then its PDF."
            )
        then(record.id)

    dialog = Dialog(
        parent,
        "Which reference is this?",
        label(shortened(f"{file.path.name}: {file.remark}", _LONGEST_TEXT), "muted"),
        (row((view, 1), (column(words, (table, 1), detail), 1), spacing=14), 1),
        yes="It is this one",
        then=place,
        width=1160,
        height=650,
    )
    dialog.finished.connect(lambda: session.lookups.ask("placing", lambda: None, lambda _: None))
    dialog.finished.connect(lambda: loader.close())
    table.selectionModel().currentChanged.connect(describe)
    table.doubleClicked.connect(dialog.accept)
    words.textChanged.connect(search)
    words.setFocus()
    view.set_document(Document(PdfFile(file.path, file.path.name)))
    search()
