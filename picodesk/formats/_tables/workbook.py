"""Excel workbooks."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice

from picodesk.domain import UserError

from .._common import limits
from .._parsing.sources import Source
from .fields_by_row import find_layout, turned
from .header import HEADER_ROWS, find_header
from .table import Row, Table, make_table

_OLD_EXCEL = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_FILLED_CELL = re.compile(rb"""c\s[^<>]{0,200}?\br=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>/]{0,200}>""")


def recognises(data: bytes) -> bool:
    return data.startswith((b"PK", _OLD_EXCEL)) and b"\0" in data[:100]


def tables(source: Source, mapping: Mapping[str, str]) -> list[Table]:
    """The sheets that hold references, or else the one that looks most like a table."""
    from python_calamine import CalamineWorkbook

    found = []
    rows_read = all_rows = 0

    def numbered(rows: Iterable[Iterable[object]]) -> Iterator[Row]:
        nonlocal rows_read
        for number, cells in enumerate(rows, 1):
            rows_read += 1
            yield Row(number, list(map(_text, cells)))

    source.bytes_read = lambda: len(source.data) * min(rows_read, all_rows) // all_rows
    with _workbook_errors(source.name):
        if source.data.startswith(b"PK"):
            _check_extent(source)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            if not sheet.height:
                continue
            all_rows += sheet.height
            filled = (row for row in numbered(sheet.iter_rows()) if any(row.cells))
            first = list(islice(filled, HEADER_ROWS))
            position, score = find_header([row.cells for row in first], mapping)
            label = source.name if len(workbook.sheet_names) == 1 else f"Sheet '{name}' of {source.name}"
            if layout := find_layout([row.cells for row in first]):
                table = turned(label, "xlsx", chain(first, filled), layout, source.warnings)
                found.append((max(score, 2), table))
            elif score:
                header, body = first[position], chain(first[position + 1 :], filled)
                rows = sheet.height - header.line
                found.append((score, make_table(label, "xlsx", body, header.cells, header.line, rows)))
    best = max(found, key=lambda scored: scored[0], default=None)
    if best is None:
        return []
    alike = [table for _, table in found if table.columns == best[1].columns]
    source.warnings += [
        f"{table.name} was left out, as its columns differ. To import it, save it as a file of its own."
        for _, table in found
        if table.columns != best[1].columns
    ]
    return alike


@contextmanager
def _workbook_errors(name: str) -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    except BaseException as error:
        # A panic in calamine's Rust arrives as a BaseException whose class cannot be imported.
        if (
            isinstance(error, CalamineError | OSError | ValueError)
            or type(error).__name__ == "PanicException"
        ):
            raise UserError(
                f"{name} is no Excel workbook, or is damaged or has a password ({error}). "
                "Save it again as XLSX or CSV."
            ) from error
        raise


def _check_extent(source: Source) -> None:
    """calamine sets aside memory for the whole rectangle of a sheet, however few cells are filled."""
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        for member in archive.infolist():
            height = width = 0
            with archive.open(member) as stream:
                tail = b""
                while chunk := stream.read(1 << 20):
                    if b"<!ENTITY" in (text := tail + chunk):
                        raise limits.entities_refused(source.name)
                    cells = _FILLED_CELL.findall(text)
                    height = max([height, *map(int, {row for _, row in cells})])
                    width = max([width, *map(_column_number, {letters for letters, _ in cells})])
                    tail = chunk[-500:]
            if height * width > limits.MAX_SHEET_CELLS:
                raise limits.OverLimit(
                    f"A sheet of {source.name} spans more than the limit of {limits.MAX_SHEET_CELLS:,} "
                    "cells. Delete stray cells far from the table, or save it as CSV."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
