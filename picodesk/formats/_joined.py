"""Files of different formats that were joined end to end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ._parsing.format import Format
from ._parsing.sources import Source
from ._readers import FORMATS
from ._tables.delimited import is_header

_JOINABLE = [format for format in FORMATS if format.opens]
# Many RIS files end without a line end, so that the next file begins on their last line.
_SEAM = r"(?:\n|\nER  - ?)\ufeff?"
_OPENS = re.compile(f"{_SEAM}(?=" + "|".join(f"({format.opens})" for format in _JOINABLE) + ")")
_TITLE_CELL = re.compile(r'(?:itle|ITLE)"?[,;\t\n]')
_LONGEST_HEADER = 5_000


def split_joined(source: Source, text: str, first: Format | None, header_line: int) -> list[Source]:
    """`first` is the format that the text begins with, or None for a table with that header line."""
    cuts = [0, *_seams(text, first, header_line), len(text)]
    if len(cuts) == 2:
        return [source]
    parts, lines = [], 0
    for start, end in pairwise(cuts):
        part = text[start:end].encode(errors="replace")
        parts.append(Source(source.name, part, source.in_archive, "utf-8", lines, source.warnings))
        lines += part.count(b"\n")
    return parts


def _seams(text: str, current: Format | None, header_line: int) -> Iterator[int]:
    """A field can quote another format, so only what stands outside any record or quote counts."""
    position = 0
    for _ in range(header_line):
        position = text.find("\n", position) + 1 or len(text)
    header = text[text.rfind("\n", 0, max(0, position - 1)) + 1 : position].strip("\ufeff\n")
    # In a text format, nothing counts before its first record.
    is_inside, has_begun = False, current is None or not current.opens
    for start, found in sorted([*_openings(text), *_headers(text)], key=lambda opening: opening[0]):
        if start < position:
            continue
        if current is None:
            is_inside ^= text.count('"', position, start) % 2 == 1
        elif is_inside and re.compile(current.closes).search(text, position, start):
            is_inside = False
        position = start
        is_same = found is current or (current is None and found == header)
        if not is_same:
            if is_inside or not has_begun:
                continue
            yield start
            current, header = (None, found) if isinstance(found, str) else (found, "")
        has_begun = True
        is_inside = is_inside if current is None else bool(current.closes)


def _openings(text: str) -> Iterator[tuple[int, Format | str]]:
    for found in _OPENS.finditer(f"\n{text}"):
        yield found.end() - 1, _JOINABLE[(found.lastindex or 1) - 1]


def _headers(text: str) -> Iterator[tuple[int, Format | str]]:
    position = 0
    while found := _TITLE_CELL.search(text, position):
        start = text.rfind("\n", position, found.start()) + 1 or position
        position = text.find("\n", found.start()) + 1 or len(text)
        line = text[start:position].strip("\ufeff\n")
        if len(line) < _LONGEST_HEADER and not line.startswith("{") and is_header(line):
            yield start, line
