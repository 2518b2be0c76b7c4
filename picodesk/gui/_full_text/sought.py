"""The reports still sought, with the ways to get their PDFs."""

from pathlib import Path

from PySide6.QtGui import QDesktopServices, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from picodesk.domain import FullTextVerdict, Record, Stage
from picodesk.review import Route, decide, export_records
from picodesk.review._state.attachments import still_to_find
from picodesk.review._state.change import Change

from .._attaching.bringing_in import bring_in, choose_pdf_folder, choose_pdfs, dropped_paths
from .._kit.dialog import Dialog, choose_target, tell
from .._kit.table import Table
from .._kit.widgets import button, counted, label, row
from .._screening.links import links_of
from .._session import Session
from .._wording import byline, title_of

_TITLE = "Reports still to find"
_ADVICE = (
    "Open each in your browser, save its PDF, and drop the files here. Or export the list, have Zotero or "
    "EndNote find the PDFs, and import their export with its files."
)


def list_sought(parent: QWidget, session: Session) -> None:
    if still_to_find(session.review.ledger):
        SoughtDialog(parent, session)
    else:
        tell(
            parent,
            _TITLE,
            "There are none. Each abstract that you include, or mark Maybe, is listed here "
            "until it has a PDF or a full-text decision.",
        )


class SoughtDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._session, self._opened = session, set[int]()
        headings = ("Citation", "Title", "DOI or link", "Opened")
        self.table = Table[Record](_TITLE, headings, self._cells, widths=(24, 0, 28, 7), sortable=True)
        self.about = label(role="muted")
        self.browse = button("Open in the browser", self._browse, "primary")
        self._for_one = (
            button("Attach its PDF…", self._attach),
            button("Not retrieved", self._give_up, tip="You could not get this report"),
        )
        self.export = button("Export as RIS…", self._choose_target)
        folder = button("Attach a folder…", lambda: choose_pdf_folder(self._owner, session))
        buttons = row(self.browse, *self._for_one, None, folder, self.export)
        self._owner = parent
        super().__init__(parent, _TITLE, self.about, (self.table, 1), buttons, width=1040, height=600)
        self.setAcceptDrops(True)
        self.browse.setDefault(True)
        self.table.doubleClicked.connect(self.browse.click)
        self.table.selectionModel().currentChanged.connect(self._enable)
        self.table.setFocus()
        session.changed.connect(self._refresh)
        self._refresh()

    def _cells(self, record: Record) -> tuple[str, str, str, str]:
        reference = record.reference
        link = reference.doi or next(iter(links_of(reference)), "")
        return byline(reference), title_of(reference), link, "✓" * (record.id in self._opened)

    def _refresh(self, change: Change | None = None) -> None:
        review, known = self._session.review, {record.id: record for record in self.table.items}
        ids = sorted(still_to_find(review.ledger))
        known |= {record.id: record for record in review.records([id_ for id_ in ids if id_ not in known])}
        self.table.fill([known[id_] for id_ in ids if id_ in known])
        self.about.setText(f"{counted(len(ids), 'report')} without a PDF. {_ADVICE * bool(ids)}")
        self._enable()

    def _enable(self) -> None:
        record = self.table.chosen()
        self.browse.setEnabled(bool(record and links_of(record.reference)))
        for each in (*self._for_one, self.export):
            each.setEnabled(bool(record))

    def _browse(self) -> None:
        """Then the next is chosen, so that Enter goes down the list."""
        if record := self.table.chosen():
            QDesktopServices.openUrl(next(iter(links_of(record.reference).values())))
            self._opened.add(record.id)
            self.table.selectRow(self.table.currentIndex().row() + 1)
            self.table.viewport().update()

    def _attach(self) -> None:
        if record := self.table.chosen():
            choose_pdfs(self._owner, self._session, record.id)

    def _give_up(self) -> None:
        if record := self.table.chosen():
            with self._session.showing_failures():
                verdict = FullTextVerdict.NOT_RETRIEVED
                decide(self._session.review, [record.id], verdict, Route.FILTER, stage=Stage.FULL_TEXT)

    def _choose_target(self) -> None:
        session, ids = self._session, [record.id for record in self.table.items]

        def write(path: Path) -> None:
            def announce(count: int) -> None:
                session.announced.emit(f"Wrote {counted(count, 'reference')} to {path}")

            session.jobs.on_review("Exporting", export_records, path, ids, then=announce)

        choose_target(self, "Export the reports to find", f"{session.review.path.stem} to find.ris", write)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        bring_in(self._owner, self._session, dropped_paths(event))
