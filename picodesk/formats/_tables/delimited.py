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
from .columns import is_web_of_science
from .table import HEADER_ROWS, Row, Table, find_header, make_table

_DELIMITERS = ",;\t|"
_MOST_LINES_IN_A_MENDED_ROW = 30
_QUOTED_AUTHORS = re.compile(r'^"?\w{1,2}"?\t"', re.M)
_ESCAPED_CELL = re.compile(r'"(?:[^"]*+"")++[^"]*+"')


class _Header(NamedTuple):
    score: float
    delimiter: str
    cells: list[str]
    last_line: int


def _likeliest_header(head: str, mapping: Mapping[str, str]) -> _Header:
    csv.field_size_limit(limits.MAX_BYTES)
    lines = head.split("\n")
    best = _Header(0, "", [], 0)
    for delimiter in _DELIMITERS:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        rows = [(cells, reader.line_num) for cells in islice(filter(None, reader), HEADER_ROWS)]
        position, score = find_header([cells for cells, _ in rows], mapping)
        if score > best.score:
            best = _Header(score, delimiter, *rows[position])
    return best


def has_known_header(head: str) -> bool:
    return _likeliest_header(head, {}).score >= 2


def tables(source: Source, mapping: Mapping[str, str]) -> list[Table]:
    """The one table in the text, or none if it is no table."""
    score, delimiter, header, header_line = _likeliest_header(source.head, mapping)
    if not score:
        return []
    _check_count(source, delimiter, header_line)
    body = islice(enumerate(source.lines(), 1), header_line, None)
    if delimiter == "\t" and is_web_of_science(header) and not _QUOTED_AUTHORS.search(source.head):
        # Web of Science neither quotes cells nor escapes quotes. A spreadsheet that saved it again does.
        unquoted = (Row(number, _cells_between_tabs(line)) for number, line in body)
        return [make_table(source.name, "wos-tab", unquoted, header)]
    return [
        make_table(source.name, "csv", _RowReader(source.name, body, delimiter, len(header)).rows(), header)
    ]


def _cells_between_tabs(line: str) -> list[str]:
    """A quote is text, except in a cell whose inner quotes a spreadsheet has doubled."""
    cells = line.rstrip("\n").split("\t")
    return [cell[1:-1].replace('""', '"') if _ESCAPED_CELL.fullmatch(cell) else cell for cell in cells]


def _check_count(source: Source, delimiter: str, header_line: int) -> None:
    if source.data.count(b"\n") > limits.MAX_REFERENCES:
        rows = filter(any, csv.reader(islice(source.text(), header_line, None), delimiter=delimiter))
        limits.check_count(source.name, sum(1 for _ in islice(rows, limits.MAX_REFERENCES + 1)))


class _RowReader:
    """Reads by the rules, and mends a row with a stray quote so that it cannot swallow the next."""

    def __init__(self, name: str, lines: Iterator[tuple[int, str]], delimiter: str, width: int) -> None:
        self._name = name
        self._lines = lines
        self._delimiter = delimiter
        self._width = width
        self._put_back: deque[tuple[int, str]] = deque()
        self._taken: list[tuple[int, str]] = []
        self._lines_read_again = 0

    def _feed(self) -> Iterator[str]:
        while line := (self._put_back.popleft() if self._put_back else next(self._lines, None)):
            self._taken.append(line)
            yield line[1]

    def rows(self) -> Iterator[Row | Skipped]:
        while True:
            self._taken = []
            cells = None
            with suppress(csv.Error, StopIteration):
                cells = next(csv.reader(self._feed(), delimiter=self._delimiter, strict=True))
            if not self._taken:
                return
            number = self._taken[0][0]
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
                f"{self._name} has too many unclosed quotes to tell its rows apart, as on line "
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
