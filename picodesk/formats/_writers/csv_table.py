"""CSV out."""

import csv
from collections.abc import Iterator
from pathlib import Path

from .._common.own_table import Cell, for_csv


def write(path: Path, rows: Iterator[list[Cell]]) -> None:
    # Excel takes UTF-8 for what it is only after a byte order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        header = next(rows)
        writer = csv.writer(file)
        writer.writerow(for_csv("", name) for name in header)
        for row in rows:
            writer.writerow([cell and for_csv(name, cell) for name, cell in zip(header, row, strict=True)])
