"""What each file holds and how much, found out before any record is parsed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice

from picodesk.domain import UserError

from ._common.encodings import ENCODINGS
from ._common.limits import MAX_REFERENCES, OverLimit, check_count
from ._contents import Entry, Skipped
from ._joined import split_joined
from ._parsing.format import ArchiveFormat, Format
from ._parsing.sources import Source
from ._recognising import recognise
from ._tables import table


@dataclass(frozen=True)
class Part:
    """A file, or one of several that were joined, and how to read it."""

    source: Source
    found: Format | ArchiveFormat | list[table.Table]
    expected_records: int = 0
    encoding: str = ""

    @property
    def format(self) -> str:
        return self.found[0].format if isinstance(self.found, list) else self.found.name

    def items(self, mapping: Mapping[str, str]) -> Iterator[Entry | Skipped]:
        if isinstance(self.found, list):
            return chain.from_iterable(table.read(self.source, sheet, mapping) for sheet in self.found)
        if isinstance(self.found, ArchiveFormat):
            return self.found.read(self.source, lambda inner: Part(inner, recognise(inner, {})).items({}))
        return self.found.read(self.source)


@contextmanager
def noted_in(failures: list[UserError]) -> Iterator[None]:
    """One bad file does not stop the others of an archive."""
    try:
        yield
    except OverLimit:
        raise
    except UserError as error:
        failures.append(error)


def parts_of(source: Source, mapping: Mapping[str, str], failures: list[UserError]) -> list[Part]:
    found = recognise(source, mapping)
    if isinstance(found, ArchiveFormat) or (isinstance(found, list) and found[0].format == "xlsx"):
        return [Part(source, found, 0 if isinstance(found, ArchiveFormat) else _rows(found))]
    text = source.text().read()
    _warn_of_encoding(source, text)
    check_count(source.name, expected := _count(found, text))
    first, header_line = (None, found[0].header_line) if isinstance(found, list) else (found, 0)
    pieces = split_joined(source, text, first, header_line)
    if len(pieces) == 1:
        return [Part(source, found, expected, source.encoding)]
    parts = []
    for piece in pieces:
        with noted_in(failures):
            found = recognise(piece, mapping)
            parts.append(Part(piece, found, _count(found, piece.data.decode()), source.encoding))
    source.warnings.append(
        f"{source.name} is several exports joined together. All were read, as one import. "
        "To count each database apart, import them as separate files."
    )
    return parts


def _rows(tables: list[table.Table]) -> int:
    return sum(sheet.expected_rows for sheet in tables)


def _count(found: Format | ArchiveFormat | list[table.Table], text: str) -> int:
    if isinstance(found, Format):
        records = re.finditer(found.once_a_record, "\n" + text.lstrip("\ufeff"))
        return sum(1 for _ in islice(records, MAX_REFERENCES + 1))
    return _rows(found) if isinstance(found, list) else 0


def _warn_of_encoding(source: Source, text: str) -> None:
    name = ENCODINGS.get(source.encoding, source.encoding)
    if not source.named_encoding and not source.encoding.startswith("utf"):
        source.warnings.append(
            f"{source.name} is not UTF-8 and was read as {name}. If its letters look wrong, choose another "
            "encoding."
        )
    elif source.named_encoding and (lost := text.count("\ufffd") - source.data.count("\ufffd".encode())) > 0:
        source.warnings.append(
            f"{source.name} does not seem to be in {name}: {lost:,} of its characters could not be read."
        )
