"""Excel workbooks out."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from .._common.own_table import Cell

_WIDE_COLUMNS = {"title": 60, "abstract": 80, "authors": 30, "journal": 30, "note": 30}


def write(path: Path, rows: Iterator[list[Cell]], sheet_name: str = "References") -> None:
    import xlsxwriter

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        try:
            with xlsxwriter.Workbook(path, options) as workbook:
                sheet = workbook.add_worksheet(sheet_name)
                bold = workbook.add_format({"bold": True})
                header = next(rows)
                for column, name in enumerate(map(str, header)):
                    sheet.set_column(column, column, _WIDE_COLUMNS.get(name, max(10, min(30, len(name) + 3))))
                    sheet.write_string(0, column, name, bold)
                number = 0
                for number, row in enumerate(rows, 1):
                    for column, cell in enumerate(row):
                        if not isinstance(cell, str):
                            sheet.write_number(number, column, cell)
                        elif cell.startswith("<r>") and cell.endswith("</r>"):
                            # XlsxWriter would copy this into the sheet as its own markup for rich text.
                            sheet.write_rich_string(number, column, cell[0], cell[1], cell[2:])
                        elif cell:
                            sheet.write_string(number, column, cell)
                sheet.freeze_panes(1, 0)
                sheet.autofilter(0, 0, number, len(header) - 1)
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from error
