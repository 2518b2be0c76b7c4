"""Text tables: comma, semicolon, tab or bar between the cells."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from picodesk.domain import UserError

from .._common import limits
from .._contents import Skipped
from .._parsing.sources import Source
from .._vendors import ictrp
from .columns import guess_meanings, is_web_of_science
from .fields_by_row import find_layout, turned
from .header import HEADER_ROWS, SURE_SCORE, find_header
from .table import Row, Table, make_table

_DELIMITERS = ",;\t|"
_MOST_LINES_IN_A_MENDED_ROW = 30
_QUOTED_AUTHORS = re.compile(r'^"?\w{1,2}"?\t"', re.M)
_ESCAPED_CELL = re.compile(r'"(?:[^"]*+"")++[^"]*+"')


class _Header(NamedTuple):
    score: float
    delimiter: str
    cells: list[str]
    last_line: int


def _first_rows(head: str) -> Iterator[tuple[str, list[tuple[list[str], int]]]]:
    """For each delimiter, the first rows that it gives, each with its last line."""
    csv.field_size_limit(limits.MAX_BYTES)
    lines = head.split("\n")
    for delimiter in _DELIMITERS:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        yield delimiter, [(cells, reader.line_num) for cells in islice(filter(None, reader), HEADER_ROWS)]


def _likeliest_header(head: str, mapping: Mapping[str, str]) -> _Header:
    headers = [_Header(0, "", [], 0)]
    for delimiter, rows in _first_rows(head):
        if rows and (columns := ictrp.columns_of(rows[0][0])):
            return _Header(SURE_SCORE, delimiter, columns, 0)
        position, score = find_header([cells for cells, _ in rows], mapping)
        headers += [_Header(score, delimiter, *rows[position])] if score else []
    sure = [header for header in headers if header.score >= SURE_SCORE and not mapping]
    if sure:
        return min(sure, key=lambda header: (header.last_line, -header.score))
    return max(headers, key=lambda header: header.score)


def has_known_header(head: str) -> bool:
    return _likeliest_header(head, {}).score >= 2


def is_header(line: str) -> bool:
    """Whether the line is surely a header, wherever it stands."""
    splits = (line.split(delimiter) for delimiter in _DELIMITERS if delimiter in line)
    return any(len(known := guess_meanings(cells)) >= SURE_SCORE and "title" in known for cells in splits)


def tables(source: Source, mapping: Mapping[str, str]) -> list[Table]:
    """The one table in the text, or none if it is no table."""
    for delimiter, first in _first_rows(source.head):
        if layout := find_layout([cells for cells, _ in first]):
            if source.ends_inside_a_line() and source.data.count(b'"') % 2:
                source.warn_of_a_cut("it stops inside a quoted cell")
            reader = csv.reader(source.lines(), delimiter=delimiter, skipinitialspace=True)
            by_field = (Row(reader.line_num, cells) for cells in reader)
            return [turned(source.name, "csv", by_field, layout, source.warnings)]
    score, delimiter, header, header_line = _likeliest_header(source.head, mapping)
    if not score:
        return []
    expected = _count_if_many(source, delimiter, header_line)
    format = "csv"
    if delimiter == "\t" and is_web_of_science(header) and not _QUOTED_AUTHORS.search(source.head):
        # Web of Science neither quotes cells nor escapes quotes. A spreadsheet that saved it again does.
        format = "wos-tab"

    def rows() -> Iterator[Row | Skipped]:
        body = islice(enumerate(source.lines(), 1), header_line, None)
        unquoted = (Row(number, _cells_between_tabs(line)) for number, line in body)
        row = None
        for row in (
            unquoted if format == "wos-tab" else _RowReader(source, body, delimiter, len(header)).rows()
        ):
            yield row
        if (
            isinstance(row, Row)
            and len(row.cells) < len(list(filter(None, header)))
            and source.ends_inside_a_line()
        ):
            source.warn_of_a_cut(f"its last row, on line {source.lines_before + row.line}, stops early")

    return [make_table(source.name, format, rows(), header, header_line, expected)]


def _cells_between_tabs(line: str) -> list[str]:
    """A quote is text, except in a cell whose inner quotes a spreadsheet has doubled."""
    cells = line.rstrip("\n").split("\t")
    return [cell[1:-1].replace('""', '"') if _ESCAPED_CELL.fullmatch(cell) else cell for cell in cells]


def _count_if_many(source: Source, delimiter: str, header_line: int) -> int:
    """The number of rows, if there are lines enough to matter to the limit."""
    if max(source.data.count(b"\n"), source.data.count(b"\r")) < limits.MAX_REFERENCES // 100:
        return 0
    rows = filter(any, csv.reader(islice(source.text(), header_line, None), delimiter=delimiter))
    return sum(1 for _ in islice(rows, limits.MAX_REFERENCES + 1))


class _RowReader:
    """Reads by the rules, and mends a row with a stray quote so that it cannot swallow the next."""

    def __init__(self, source: Source, lines: Iterator[tuple[int, str]], delimiter: str, width: int) -> None:
        self._source = source
        self._lines = lines
        self._delimiter = delimiter
        self._width = width
        self._put_back: deque[tuple[int, str]] = deque()
        self._taken: list[tuple[int, str]] = []
        self._lines_read_again = 0
        self._ran_out = self._has_warned = False

    def _feed(self) -> Iterator[str]:
        while line := (self._put_back.popleft() if self._put_back else next(self._lines, None)):
            self._taken.append(line)
            yield line[1]
        self._ran_out = True

    def rows(self) -> Iterator[Row | Skipped]:
        while True:
            self._taken = []
            cells, self._ran_out = None, False
            with suppress(csv.Error, StopIteration):
                cells = next(csv.reader(self._feed(), delimiter=self._delimiter, strict=True))
            if not self._taken:
                return
            number = self._taken[0][0]
            if cells is None and self._ran_out:
                cells = self._left_open(number)
                if cells is not None:
                    yield Row(number, cells)
                    return
            if cells and self._width == 1:
                # A list of titles, whose commas are their own.
                cells = [self._delimiter.join(cells)]
            if cells is not None and len(cells) > self._width:
                # Typed by hand, with a space between each delimiter and the opening quote.
                lines = (line for _, line in self._taken)
                spaced = next(csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True))
                cells = spaced if len(spaced) == self._width else cells
            if cells is None or (len(cells) != self._width and len(self._taken) > 1):
                cells = self._mend(cells)
            yield (
                Skipped(number, "a quote in the row is never closed") if cells is None else Row(number, cells)
            )

    def _left_open(self, number: int) -> list[str] | None:
        """The file ended inside a quote. If that is in its last line, the row as far as it goes."""
        if not self._has_warned:
            self._has_warned = True
            self._source.warn_of_a_cut(
                f"a quote in the row on line {self._source.lines_before + number} is never closed"
            )
        is_cut = len(self._taken) == 1 and not self._taken[0][1].endswith("\n")
        cells = next(csv.reader([self._taken[0][1]], delimiter=self._delimiter))
        return (cells + [""] * self._width)[: max(self._width, len(cells))] if is_cut else None

    def _mend(self, by_the_rules: list[str] | None) -> list[str] | None:
        """The fewest lines that give a cell for each column. Those beyond them are put back."""
        ruled = len(self._taken)
        deque(islice(self._feed(), max(0, _MOST_LINES_IN_A_MENDED_ROW - ruled)), maxlen=0)
        cells, used = by_the_rules, 1 if by_the_rules is None else ruled
        text = ""
        for count, (_, line) in enumerate(self._taken[:_MOST_LINES_IN_A_MENDED_ROW], 1):
            text += line
            loose, is_open = _split_loosely(text.rstrip("\n"), self._delimiter, inner_pairs=False)
            if len(loose) > self._width and not is_open:
                paired, _ = _split_loosely(text.rstrip("\n"), self._delimiter, inner_pairs=True)
                loose = paired if len(paired) == self._width else loose
            if len(loose) == self._width:
                cells, used = loose, count
                break
            if not is_open:
                if cells is None and count == 1:
                    cells = loose
                break
        self._put_back.extendleft(reversed(self._taken[used:]))
        self._lines_read_again += max(0, ruled - used - _MOST_LINES_IN_A_MENDED_ROW)
        if self._lines_read_again > 10 * self._taken[-1][0] + 100_000:
            raise UserError(
                f"{self._source.name} has too many unclosed quotes to tell its rows apart, as on line "
                f"{self._taken[0][0]}. Export it again, as RIS if you can."
            )
        return cells


def _split_loosely(text: str, delimiter: str, *, inner_pairs: bool) -> tuple[list[str], bool]:
    """The cells, where quotes count only at both edges of one, and whether a quote is still open.

    With `inner_pairs`, a quote that ends a quoted word does not also end the cell.
    """
    cells: list[str] = []
    opened = None
    for piece in text.split(delimiter):
        if piece.startswith('"') and piece != '"' and (opened is None or not piece.startswith('""')):
            opened = len(cells)
        elif piece == '"' and opened is None:
            opened = len(cells)
            cells.append(piece)
            continue
        cells.append(piece)
        inner = piece[1:] if opened == len(cells) - 1 else piece
        quotes = len(inner) - len(inner.rstrip('"'))
        earlier = inner.count('"') - quotes
        closes = (quotes + earlier) % 2 if inner_pairs else quotes % 2 or earlier % 2
        if opened is not None and quotes and closes:
            cells[opened:] = [delimiter.join(cells[opened:])[1:-1].replace('""', '"')]
            opened = None
    return cells, opened is not None
