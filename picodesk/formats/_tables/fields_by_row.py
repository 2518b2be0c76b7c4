"""Embase's layout with one field a row, turned into an ordinary table."""

from collections.abc import Iterable, Sequence

from .._common.column_names import column_key
from .._common.limits import MAX_SHEET_CELLS, OverLimit, check_count
from .._common.values import one_line
from .table import Row, Table, make_table

_OTHER_LABELS = frozenset({"source", "sourcetitle", "abstract", "publicationyear", "publicationtype", "doi"})


def has_fields_by_row(first_rows: Sequence[list[str]]) -> bool:
    labels = {column_key(cells[0][:50]) for cells in first_rows if cells}
    return "title" in labels and ("authornames" in labels or len(labels & _OTHER_LABELS) > 1)


def turned(name: str, format: str, rows: Iterable[Row]) -> Table:
    """Each title begins a record. A field's further cells are the items of a list."""
    records: list[tuple[int, dict[str, str]]] = []
    for row in rows:
        label, *cells = map(str.strip, row.cells or [""])
        if column_key(label[:50]) == "title":
            records.append((row.line, {}))
            check_count(name, len(records))
        if records and label and (text := "; ".join(filter(None, cells))):
            records[-1][1].setdefault(one_line(label).upper(), text)
    header = list(dict.fromkeys(label for _, fields in records for label in fields))
    if len(header) * len(records) > MAX_SHEET_CELLS:
        raise OverLimit(f"{name} has one field a row, and too many kinds of field. Export it again as RIS.")
    body = (Row(line, [fields.get(label, "") for label in header]) for line, fields in records)
    return make_table(name, format, body, header, expected_rows=len(records))
