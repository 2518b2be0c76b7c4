"""Checking the evidence table, with the abstract of the chosen study beside it."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QSplitter

from picodesk.domain import Element, UserError
from picodesk.review import Review
from picodesk.review._studies import columns
from picodesk.review._studies.columns import Column
from picodesk.review._studies.evidence import (
    CELL,
    EvidenceTable,
    Row,
    confirm_cells,
    evidence_table,
    reset_cells,
    write_cells,
)

from .._dialogs.exporting import export_evidence_table
from .._kit.dialog import Dialog
from .._kit.widgets import (
    button,
    choice,
    column,
    counted,
    form,
    frame,
    label,
    line_edit,
    literal,
    page_key,
    row,
    shortened,
    text_edit,
)
from .._session import Session
from .._wording import title_of
from .evidence_grid import EvidenceGrid, state_of
from .report_pane import ReportPane
from .view import StudyView

_ELEMENTS = {
    columns.SIZE: Element.P,
    columns.POPULATION: Element.P,
    columns.INTERVENTION: Element.I,
    columns.COMPARATOR: Element.I,
    columns.OUTCOMES: Element.O,
}


class EvidenceView(StudyView[EvidenceTable]):
    heading = "Evidence table"
    when_empty = (
        "No study is included yet",
        "Include a report on the Full texts page, and its study gets a row here, filled from its abstract.",
    )
    # The number of unchecked cells may have changed.
    counted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # Where to go once the table has been read: a study's id, or a new column.
        self._wanted: int | Column | None = None
        self.grid, self.pane = EvidenceGrid(self._write), ReportPane(session)
        # The grid has room for only the start of a long cell, and nobody should confirm what they cannot see.
        self.cell_name, self.cell_text = (
            label(role="strong"),
            text_edit("The chosen cell", "", "Empty. Edit the cell to write in it.", lines=5),
        )
        self.cell_text.setReadOnly(True)
        self.which_report = choice("Report", {})
        self.which_report.setSizeAdjustPolicy(
            self.which_report.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        confirm = button("Confirm  (Y)", self._confirm_cell, "primary", "And go to the next unchecked cell.")
        confirm_row = button("Confirm the row  (A)", self._confirm_row)
        edit = button("Edit  (Enter)", lambda: self.grid.edit(self.grid.currentIndex()))
        reset = button("Reset", self._reset, tip="Back to what the abstract's spans say, and unchecked.")
        self.columns_menu = QMenu(self)
        self.columns_menu.aboutToShow.connect(self._list_column_actions)
        own_columns = button("Columns…", None)
        own_columns.setMenu(self.columns_menu)
        export = button("Export…", partial(export_evidence_table, self, session))
        full_text = button("Open the full text  (O)", self._open)
        for key, target in (("Y", confirm), ("A", confirm_row), ("O", full_text)):
            page_key(self, key, target)
        sides = QSplitter(childrenCollapsible=False, handleWidth=10)
        sides.setStyleSheet("QSplitter::handle { background: transparent; }")
        sides.addWidget(self.grid)
        sides.addWidget(frame(column(self.cell_name, self.cell_text, self.which_report, (self.pane, 1))))
        sides.setSizes([7200, 2800])
        buttons = row(confirm, confirm_row, edit, reset, None, own_columns, export, full_text)
        self.setLayout(column((sides, 1), buttons, spacing=10))
        self.setFocusProxy(self.grid)
        self.grid.selectionModel().currentChanged.connect(self._show_chosen)
        self.which_report.activated.connect(self._show_report)
        session.on_change(lambda change: self.isVisible() and change.has_events(CELL), self._take_in_cells)

    @staticmethod
    def read(review: Review) -> EvidenceTable:
        return evidence_table(review, classify=False)

    def about(self) -> str:
        rows = self.grid.table.rows
        studies = counted(len(rows), "study", "studies")
        if not rows:
            return "One row for each included study."
        if not (unchecked := sum(len(each.unchecked) for each in rows)):
            return f"{studies}, with every cell checked."
        waiting = sum(not each.is_tagged for each in rows)
        return (
            f"{studies}, {counted(unchecked, 'unchecked cell')}. Those are tinted: a model filled them in "
            "from the abstract, so confirm or edit each."
        ) + f" Still to be tagged: {waiting:,}." * bool(waiting)

    def go_to(self, ref_id: int) -> None:
        self._wanted = ref_id

    def fill(self, content: EvidenceTable) -> bool:
        self.grid.fill(content.as_written(self.session.review.ledger))
        ids, wanted = [each.study.id for each in content.rows], self._wanted
        if isinstance(wanted, int) and wanted in ids:
            self.grid.choose(ids.index(wanted), content.columns.index(columns.INTERVENTION))
        elif wanted in content.columns:
            self.grid.choose(self.grid.currentIndex().row(), content.columns.index(wanted))
        self._wanted = None
        if untagged := [id_ for each in content.rows if not each.is_tagged for id_ in each.study.ids]:
            self.session.background.on_screen = untagged
        self._show_chosen()
        return bool(ids)

    def _take_in_cells(self) -> None:
        self.grid.fill(self.grid.table.as_written(self.session.review.ledger))
        self._show_cell()
        self.counted.emit()

    def _show_cell(self) -> None:
        if chosen := self.grid.chosen():
            cell, names = chosen[0].cells[chosen[1]], (chosen[0].study.name, chosen[1].name)
            self.cell_name.setText(" · ".join(filter(None, (*names, state_of(cell)))))
            self.cell_text.setPlainText(cell.text)

    def _show_chosen(self) -> None:
        chosen, box = self.grid.chosen(), self.which_report
        reports = chosen[0].study.reports if chosen else ()
        shown = box.currentData()
        box.clear()
        for at, report in enumerate(reports, 1):
            box.addItem(
                f"Report {at} of {len(reports)}: {shortened(title_of(report.reference), 80)}", report.id
            )
        box.setCurrentIndex(max(0, box.findData(shown)))
        box.setVisible(len(reports) > 1)
        self._show_cell()
        self._show_report()

    def _show_report(self) -> None:
        if chosen := self.grid.chosen():
            report = chosen[0].study.reports[self.which_report.currentIndex()]
            self.pane.show_report(report, _ELEMENTS.get(chosen[1]))

    def _open(self) -> None:
        if self.pane.record:
            self.session.full_text_wanted.emit(self.pane.record.id)

    def _write(self, in_row: Row, in_column: Column, text: str) -> None:
        try:
            write_cells(self.session.review, in_row.study, {in_column: text})
        except UserError as error:
            # The cell's editor has closed, so this is all that holds the text.
            edit = text_edit(in_column.name, text)

            def save() -> None:
                write_cells(self.session.review, in_row.study, {in_column: edit.toPlainText()})

            Dialog(self, "That was not saved", label(str(error)), edit, yes="Save", then=save)

    def _confirm_cell(self) -> None:
        if chosen := self.grid.chosen():
            self._confirm(chosen[0], [chosen[1]])

    def _confirm_row(self) -> None:
        if chosen := self.grid.chosen():
            self._confirm(chosen[0], chosen[0].cells)

    def _confirm(self, in_row: Row, chosen: Collection[Column]) -> None:
        # That saves a cell which is being edited.
        self.grid.setFocus()
        with self.session.showing_failures():
            confirm_cells(self.session.review, in_row, chosen)
            at = self.grid.currentIndex()
            if following := self.grid.table.unchecked_after(at.row(), at.column()):
                self.grid.choose(*following)

    def _reset(self) -> None:
        self.grid.setFocus()
        if chosen := self.grid.chosen():
            with self.session.showing_failures():
                reset_cells(self.session.review, chosen[0].study, [chosen[1]])

    def _list_column_actions(self) -> None:
        menu, review = self.columns_menu, self.session.review
        menu.clear()
        menu.addAction("&Add a column…", partial(self._ask_for_heading, "Add a column", "", self._add_column))
        for each in self.grid.table.columns:
            if each.is_own:
                own = menu.addMenu(literal(each.name))
                rename = partial(columns.rename_column, review, each)
                own.addAction(
                    "&Rename…", partial(self._ask_for_heading, "Rename the column", each.name, rename)
                )
                own.addAction("Re&move", partial(self._remove_column, each))

    def _ask_for_heading(self, title: str, name: str, then: Callable[[str], object]) -> None:
        heading = line_edit("Heading", name, "Such as Country, Follow-up or Funding")
        Dialog(self, title, form(heading), yes="Save", then=lambda: then(heading.text()))
        heading.setFocus()

    def _add_column(self, name: str) -> None:
        self._wanted = columns.add_column(self.session.review, name)

    def _remove_column(self, removed: Column) -> None:
        with self.session.showing_failures():
            columns.remove_column(self.session.review, removed)
            self.session.announced.emit(f"Removed “{removed.name}”. Undo brings it back, with its cells.")
