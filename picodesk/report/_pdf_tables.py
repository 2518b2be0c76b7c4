"""Tables in the PDF. fpdf2's own refuse a row that is taller than a page, which users' text can be."""

from ._blocks import Field, Table, TableRow
from ._figures import INK, MUTED
from ._pdf_pages import PANEL, Pages

_RULE = "#dde2ea"
_BLUE = (29, 111, 207)
_PADDING = 1.8
_ABOVE = 0.8
_INDENT = 5
# A row taller than this may be split between pages.
_KEPT_WHOLE = 60


def draw_table(pages: Pages, table: Table) -> None:
    _Table(pages, table).draw()


class _Table:
    def __init__(self, pages: Pages, table: Table) -> None:
        self._pages, self._table = pages, table
        whole = sum(column.width for column in table.columns)
        self._widths = [pages.epw * column.width / whole for column in table.columns]
        self._size = 8.5 if len(table.columns) < 3 else 7.5
        self._leading = self._size * 0.5
        self._headings = TableRow(tuple(Field(column.heading, muted=True) for column in table.columns))

    def draw(self) -> None:
        self._pages.make_room(30)
        self._heading_row()
        for row in self._table.rows:
            cells = self._wrapped(row)
            while any(cells):
                needed = max(map(len, cells)) * self._leading + 2 * _ABOVE
                if min(needed, _KEPT_WHOLE) > self._pages.room:
                    self._pages.add_page(same=True)
                    self._heading_row()
                fitting = int((self._pages.room - 2 * _ABOVE) // self._leading)
                self._band(row, [lines[:fitting] for lines in cells])
                cells = [lines[fitting:] for lines in cells]

    def _heading_row(self) -> None:
        cells = self._wrapped(self._headings)
        # Headings repeat on every page, so they must leave room for the rows.
        self._band(self._headings, [lines if len(lines) < 9 else [*lines[:7], "…"] for lines in cells])

    def _wrapped(self, row: TableRow) -> list[list[str]]:
        self._pages.style(self._size, bold=row.total)
        return [
            self._pages.lines(field.text, width - 2 * _PADDING - (0 if place else row.depth * _INDENT))
            for place, (field, width) in enumerate(zip(row.fields, self._widths, strict=True))
        ]

    def _band(self, row: TableRow, cells: list[list[str]]) -> None:
        """As much of a row as goes on this page."""
        pages = self._pages
        left, top = pages.l_margin, pages.y
        height = max(map(len, cells)) * self._leading + 2 * _ABOVE
        if row.total:
            pages.set_fill_color(PANEL)
            pages.rect(left, top, pages.epw, height, "F")
        for place, (field, width, lines) in enumerate(zip(row.fields, self._widths, cells, strict=True)):
            if field.tint:
                pages.set_fill_color(*(round(255 - (255 - part) * field.opacity) for part in _BLUE))
                pages.rect(left, top, width, height, "F")
            pages.style(self._size, MUTED if field.muted else INK, row.total)
            indent = _PADDING + (0 if place else row.depth * _INDENT)
            align = self._table.columns[place].align[0].upper()
            for number, line in enumerate(lines):
                pages.set_xy(left + indent, top + _ABOVE + number * self._leading)
                pages.write_line(line, width - indent - _PADDING, self._leading, align)
            left += width
        pages.set_y(top + height)
        pages.set_draw_color(_RULE)
        pages.line(pages.l_margin, pages.y, pages.l_margin + pages.epw, pages.y)
