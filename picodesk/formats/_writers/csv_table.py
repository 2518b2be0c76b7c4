"""CSV out."""

import csv
from collections.abc import Iterable
from pathlib import Path

from picodesk.domain import Record

from .._common import own_table
from .rows import record_rows


def write(path: Path, records: Iterable[Record]) -> None:
    # Excel takes UTF-8 for what it is only after a byte order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        rows = record_rows(records)
        header = next(rows)
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows(map(own_table.for_csv, header, row) for row in rows)
