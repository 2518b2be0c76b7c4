"""A table in HTML, which is what CNKI and others save under the name of an Excel file."""

import re
from collections.abc import Mapping

from .._common.values import plain_paragraphs
from .._parsing.sources import Source
from .header import HEADER_ROWS, SURE_SCORE, find_header
from .table import Row, Table, make_table

_ROW = re.compile(r"<tr(?:\s[^<>]{0,999})?>", re.I)
_CELL = re.compile(r"<t[dh](?:\s[^<>]{0,999})?>", re.I)
_CELL_END = re.compile(r"</t(?:[dhr]|able)>", re.I)


def tables(source: Source, mapping: Mapping[str, str]) -> list[Table]:
    first = list(map(_cells, _ROW.split(source.head, HEADER_ROWS + 1)[1 : HEADER_ROWS + 1]))
    position, score = find_header(first, mapping)
    if score < SURE_SCORE:
        return []
    if "</table" not in source.tail().lower():
        source.warn_of_a_cut("its table is never closed")
    texts = _ROW.split(source.text().read())[position + 2 :]
    rows = (Row(number, _cells(text)) for number, text in enumerate(texts, position + 2))
    return [make_table(source.name, "html-table", rows, first[position], expected_rows=len(texts))]


def _cells(row: str) -> list[str]:
    return [plain_paragraphs(_CELL_END.split(cell, maxsplit=1)[0]) for cell in _CELL.split(row)[1:]]
