"""Ovid's tagged reprint format. It looks like RIS, but has other tags and neither TY nor ER."""

import re
from collections.abc import Iterable, Iterator

from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import RecordBuilder, noting_a_cut
from .._vendors.ovid import NUMBER_LINE, interpret

_SIGN = re.compile(r"^(?:<\d{1,9}\.? ?> *\n+(?!TY)[A-Z]{2} {1,2}- |VN {1,2}- Ovid)", re.M)
_FIELD = re.compile(r"([A-Z][A-Z0-9]{1,3})[ \xa0]{1,2}[-–—](?:\s|$)")


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(
        noting_a_cut(source, _records(source.lines())),
        "ovid-tagged",
        lambda fields: interpret(by_tag(fields)),
    )


def _records(lines: Iterable[str]) -> Iterator[RawRecord | Skipped]:
    record = RecordBuilder()
    for number, line in enumerate(lines, 1):
        if NUMBER_LINE.fullmatch(line):
            yield from record.finish()
        elif found := _FIELD.match(line):
            if found[1] == "VN" and "VN" in record.tags:
                yield from record.finish()
            record.add(number, found[1], line[found.end() :])
        elif not line.startswith("Link to the "):
            record.continue_field(line)
    yield from record.finish()


OVID_TAGGED = Format("ovid-tagged", _SIGN, _read, r"\nTI  -", opens=r"<\d{1,9}\.? ?> *\n(?:VN|DB|UI) {1,2}- ")
