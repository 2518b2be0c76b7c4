"""Export in the format that the file's name asks for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from picodesk.domain import Record, UserError, replacing

from .._common.column_names import distinct_names
from .._common.own_table import Cell
from . import csv_table, json_lines, ris, workbook
from .rows import fitted_rows, record_rows

_WRITERS: dict[str, Callable[[Path, Iterable[Record]], None]] = {
    ".csv": lambda path, records: csv_table.write(path, record_rows(records)),
    ".ris": ris.write,
    ".xlsx": lambda path, records: workbook.write(path, record_rows(records)),
    ".jsonl": json_lines.write,
}


def write_records(path: Path, records: Iterable[Record]) -> int:
    """Returns the number written. A failure leaves any earlier file at `path` as it was."""
    write = _WRITERS.get(path.suffix.lower())
    if write is None:
        raise _unknown_ending(path, _WRITERS)
    count = 0

    def counted() -> Iterator[Record]:
        nonlocal count
        for record in records:
            count += 1
            yield record

    with replacing(path) as draft:
        write(draft, counted())
    return count


def write_table(
    path: Path, headings: Sequence[str], rows: Iterable[Sequence[Cell | None]], sheet_name: str = "Table"
) -> None:
    """Any table, as CSV or a workbook, with the care for formulas and long cells that records get."""
    columns = distinct_names(headings)
    fitted = fitted_rows(columns, (dict(zip(columns, row, strict=True)) for row in rows))
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise _unknown_ending(path, (".csv", ".xlsx"))
    with replacing(path) as draft:
        if path.suffix.lower() == ".csv":
            csv_table.write(draft, fitted)
        else:
            workbook.write(draft, fitted, sheet_name)


def _unknown_ending(path: Path, endings: Iterable[str]) -> UserError:
    return UserError(
        f"Cannot tell the format from the name {path.name}. End it in one of {', '.join(endings)}."
    )
