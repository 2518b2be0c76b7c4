"""Embase's layout with one field a row, turned into an ordinary table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._common.limits import MAX_SHEET_CELLS, OverLimit, check_count
from .._common.values import one_line
from .._vendors.embase import SINGLE
from .table import Row, Table, make_table

_TELLING = frozenset({"SOURCE", "SOURCE TITLE", "ABSTRACT", "PUBLICATION YEAR", "PUBLICATION TYPE", "DOI"})
_ONCE_A_RECORD = frozenset({*SINGLE, "AUTHOR NAMES"})
_MOST_COLUMNS_BEFORE = 5


class Layout(NamedTuple):
    """Where the labels and their texts stand: in the first two columns, until a reviewer inserts others."""

    labels: int
    texts: int


def find_layout(first_rows: Sequence[list[str]]) -> Layout | None:
    for column in range(_MOST_COLUMNS_BEFORE + 1):
        rows = [cells for cells in first_rows if len(cells) > column + 1]
        labels = {_label(cells[column]) for cells in rows}
        if "TITLE" in labels and ("AUTHOR NAMES" in labels or len(labels & _TELLING) > 1):
            starts = Counter(
                next((at for at, cell in enumerate(cells) if at > column and cell.strip()), column + 1)
                for cells in rows
                if _label(cells[column]) in _TELLING | _ONCE_A_RECORD
            )
            return Layout(column, starts.most_common(1)[0][0])
    return None


def _label(cell: str) -> str:
    return one_line(cell[:100]).upper().rstrip(":")


def turned(name: str, format: str, rows: Iterable[Row], layout: Layout, warnings: list[str]) -> Table:
    """A title begins a record, as does a field that the last one has. Further cells are a list's items."""
    records: list[tuple[int, dict[str, str]]] = []
    added: dict[str, None] = {}
    for row in rows:
        cells = {at: text for at, cell in enumerate(row.cells) if (text := cell.strip())}
        label = _label(cells.pop(layout.labels, ""))
        if label == "TITLE" or (records and label in _ONCE_A_RECORD and label in records[-1][1]):
            records.append((row.line, {}))
            check_count(name, len(records))
        if not (records and label):
            continue
        fields, items = records[-1][1], []
        for at, text in cells.items():
            column = f"Column {at + 1}"
            is_an_item = at > layout.texts and label not in SINGLE and fields.get(column) != text
            if at == layout.texts or is_an_item:
                items.append(text)
            else:
                fields.setdefault(column, text)
                added[column] = None
        if items:
            fields[label] = "; ".join([fields[label], *items] if label in fields else items)
    header = list(dict.fromkeys(label for _, fields in records for label in fields))
    if len(header) * len(records) > MAX_SHEET_CELLS:
        raise OverLimit(f"{name} has one field a row, and too many kinds of field. Export it again as RIS.")
    if added:
        warnings.append(
            f"{name} has cells that are no part of Embase's export, first in {next(iter(added))}. "
            "They were kept apart, under the number of their column."
        )
    body = (Row(line, [fields.get(label, "") for label in header]) for line, fields in records)
    return make_table(name, format, body, header, expected_rows=len(records))
