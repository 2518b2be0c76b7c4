"""Export in the format that the file's name asks for."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from picodesk.domain import Record, UserError, replacing

from . import csv_table, json_lines, ris, workbook

_WRITERS = {".csv": csv_table.write, ".ris": ris.write, ".xlsx": workbook.write, ".jsonl": json_lines.write}


def write_records(path: Path, records: Iterable[Record]) -> int:
    """Returns the number written. A failure leaves any earlier file at `path` as it was."""
    write = _WRITERS.get(path.suffix.lower())
    if write is None:
        raise UserError(
            f"Cannot tell the format from the name {path.name}. End it in one of {', '.join(_WRITERS)}."
        )
    count = 0

    def counted() -> Iterator[Record]:
        nonlocal count
        for record in records:
            count += 1
            yield record

    with replacing(path) as draft:
        write(draft, counted())
    return count
