"""The included studies by intervention and outcome. A cell lists its studies, and each of those opens."""

from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor

from picodesk.report import EvidenceMap
from picodesk.review import Review
from picodesk.review._studies.evidence import EvidenceTable, evidence_table
from picodesk.review._studies.listing import Study
from picodesk.review._studies.mapping import evidence_map

from .._kit.table import Index, Table
from .._kit.theme import colours
from .._kit.widgets import button, column, counted, label, page_key, row, shortened, tooltip
from .._session import Session
from .._wording import title_of
from .grid import Grid, wrapped
from .view import StudyView

_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_LONGEST_HEADING = 36


class _Mapped(NamedTuple):
    table: EvidenceTable
    map: EvidenceMap


class _Model(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.hold(_Mapped(EvidenceTable(), EvidenceMap()))

    def hold(self, mapped: _Mapped) -> None:
        self.beginResetModel()
        self.table, self.map = mapped
        self.interventions, self.outcomes = list(self.map.interventions), list(self.map.outcomes)
        self._most = self.map.most_in_a_cell
        self.endResetModel()

    def names(self, index: Index) -> tuple[str, str]:
        return self.interventions[index.row()], self.outcomes[index.column()]

    def studies(self, index: Index) -> list[Study]:
        return [self.table.rows[place].study for place in self.map.studies(*self.names(index))]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.interventions)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.outcomes)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if role not in (_ROLE.DisplayRole, _ROLE.ToolTipRole):
            return None
        name = (self.outcomes if orientation == Qt.Orientation.Horizontal else self.interventions)[section]
        return tooltip(name) if role == _ROLE.ToolTipRole else shortened(name, _LONGEST_HEADING)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        count = len(self.map.studies(*self.names(index)))
        match role:
            case _ROLE.DisplayRole if count:
                return f"{count:,}"
            case _ROLE.AccessibleTextRole:
                return counted(count, "study", "studies")
            case _ROLE.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignCenter
            case _ROLE.BackgroundRole if count:
                tint = QColor(colours().link)
                tint.setAlphaF(0.1 + 0.4 * count / self._most)
                return tint
        return None


class MapView(StudyView[_Mapped]):
    heading = "Map"
    when_empty = (
        "Nothing to map yet",
        "A study is on the map once its row of the evidence table names an intervention and an outcome.",
    )
    # With the id of a study, to show in the evidence table.
    row_wanted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._model = _Model()
        self._model.setParent(self)
        self.grid = self._make_grid()
        self.cell_name = label(role="strong")
        self.studies = Table[Study](
            "Studies in this cell",
            ("Study", "Report"),
            lambda study: (study.name, title_of(study.reports[0].reference)),
            widths=(15, 0),
        )
        in_table = button("Show in the evidence table", self._show_in_table)
        full_text = button("Open the full text  (O)", self._open)
        self._buttons = in_table, full_text
        page_key(self, "O", full_text)
        sides = row((self.grid, 5), (column(self.cell_name, (self.studies, 1)), 2), spacing=10)
        self.setLayout(column((sides, 1), row(None, *self._buttons), spacing=10))
        self.setFocusProxy(self.grid)
        self.grid.selectionModel().currentChanged.connect(self._list_studies)
        self.grid.activated.connect(lambda: self.studies.setFocus())
        self.studies.activated.connect(self._show_in_table)

    def _make_grid(self) -> Grid:
        grid = Grid("Studies by intervention and outcome")
        grid.setModel(self._model)
        across, down = grid.horizontalHeader(), grid.verticalHeader()
        across.setDefaultAlignment(wrapped(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom))
        down.setTextElideMode(Qt.TextElideMode.ElideRight)
        across.setDefaultSectionSize(grid.pixels(11))
        across.setFixedHeight(grid.fontMetrics().lineSpacing() * 4 + 12)
        down.setFixedWidth(grid.pixels(22))
        return grid

    @staticmethod
    def read(review: Review) -> _Mapped:
        table = evidence_table(review, classify=False)
        return _Mapped(table, evidence_map(table))

    def about(self) -> str:
        model = self._model
        about = "Studies by intervention (down) and outcome (across), from the evidence table"
        about += ", which has unchecked cells." if model.map.unchecked else "."
        if absent := len(model.table.rows) - len(model.map.shown(model.interventions, model.outcomes)):
            about += f" Lacking one of the two: {absent:,}."
        return about

    def fill(self, content: _Mapped) -> bool:
        model, at = self._model, self.grid.currentIndex()
        if content != (model.table, model.map):
            intervention, outcome = model.names(at) if at.isValid() else ("", "")
            model.hold(content)
            down = model.interventions.index(intervention) if intervention in model.interventions else 0
            across = model.outcomes.index(outcome) if outcome in model.outcomes else 0
            self.grid.setCurrentIndex(model.index(down, across))
        return bool(model.map.most_in_a_cell)

    def _list_studies(self) -> None:
        if (at := self.grid.currentIndex()).isValid():
            self.studies.fill(studies := self._model.studies(at))
            names = " and ".join(shortened(name, 100) for name in self._model.names(at))
            self.cell_name.setText(f"{names}: {counted(len(studies), 'study', 'studies')}")
            for each in self._buttons:
                each.setEnabled(bool(studies))

    def _show_in_table(self) -> None:
        if study := self.studies.chosen():
            self.row_wanted.emit(study.id)

    def _open(self) -> None:
        if study := self.studies.chosen():
            self.session.full_text_wanted.emit(study.id)
