"""How far two reviewers agreed, in words and as a table of one's verdicts by the other's."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from picodesk.domain import FullTextVerdict, Stage, Verdict
from picodesk.review import Agreement

from .._kit.table import Table
from .._kit.widgets import choice, column, label, shortened

_VERDICTS = {
    Stage.ABSTRACT: [*Verdict],
    Stage.FULL_TEXT: [
        FullTextVerdict.INCLUDE,
        FullTextVerdict.AWAITING,
        FullTextVerdict.ONGOING,
        FullTextVerdict.EXCLUDE,
    ],
}


def _name(verdict: str) -> str:
    return verdict.partition("-")[0].capitalize()


def _matrix(stage: Stage) -> Table[tuple[str | int, ...]]:
    names = [_name(verdict) for verdict in _VERDICTS[stage]]
    table = Table[tuple[str | int, ...]](
        "Agreement table", ("", *names), lambda cells: cells, widths=[0] * (len(names) + 1)
    )
    table.setSelectionMode(table.SelectionMode.NoSelection)
    rows = table.verticalHeader()
    rows.setDefaultSectionSize(table.fontMetrics().height() + 6)
    table.setFixedHeight(rows.defaultSectionSize() * (len(names) + 1) + 14)
    table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return table


class AgreementView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[Agreement] = []
        self.pair, self.words = choice("Which two reviewers", {}), label(selectable=True)
        self.matrices, self.axes = {stage: _matrix(stage) for stage in Stage}, label(role="muted")
        self.setLayout(column(self.pair, self.words, *self.matrices.values(), self.axes))
        self.pair.activated.connect(self._show_pair)
        self.hide()

    def fill(self, found: list[Agreement]) -> None:
        self.found, chosen = found, max(self.pair.currentIndex(), 0)
        self.pair.clear()
        self.pair.addItems([shortened(f"{each.first} and {each.second}", 50) for each in found])
        self.pair.setCurrentIndex(min(chosen, len(found) - 1))
        self.pair.setVisible(len(found) > 1)
        self.setVisible(bool(found))
        if found:
            self._show_pair()

    def _show_pair(self) -> None:
        pair = self.found[self.pair.currentIndex()]
        self.words.setText(shortened(str(pair), 500))
        for stage, matrix in self.matrices.items():
            matrix.setVisible(stage == pair.stage)
        verdicts: list[str] = [*_VERDICTS[pair.stage]]
        rows: list[list[str | int]] = [
            [_name(one), *(pair.table[one, two] for two in verdicts)] for one in verdicts
        ]
        self.matrices[pair.stage].fill([tuple(cells) for cells in rows])
        self.axes.setText(shortened(f"Rows: {pair.first}. Columns: {pair.second}.", 200))
