"""Web of Science's tagged plain text. Its tab-delimited export has the same tags as column names."""

import re
from collections.abc import Iterable, Iterator

from .._common.lists import split_on
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import RecordBuilder, one_a_line, unwrap

TAGS = {
    "title": ("TI",),
    "abstract": ("AB",),
    "authors": ("AF", "AU", "CA", "GP"),
    "year": ("PY", "EA"),
    "journal": ("SO", "JI"),
    "volume": ("VL",),
    "issue": ("IS",),
    "first_page": ("BP", "AR"),
    "last_page": ("EP",),
    "doi": ("DI",),
    "pmid": ("PM",),
    "keywords": ("DE", "ID", "MH"),
    "publication_types": ("DT",),
    "language": ("LA",),
    "issn": ("SN", "EI", "BN"),
    "accession": ("UT",),
}
_FIELD = re.compile(r"([A-Z][A-Z0-9])(?:\s|$)")
_SIGN = re.compile(r"^(?:FN .{0,100}\nVR \d|PT [A-Z] *\n+[A-Z][A-Z0-9] )", re.M)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(_records(source.lines()), "wos-text", _interpret)


def _records(lines: Iterable[str]) -> Iterator[RawRecord | Skipped]:
    record = RecordBuilder()
    for number, line in enumerate(lines, 1):
        found = _FIELD.match(line)
        if not found:
            record.continue_field(line)
            continue
        if found[1] in ("PT", "ER", "EF"):
            yield from record.finish()
        if found[1] not in ("FN", "VR", "ER", "EF"):
            record.add(number, found[1], line[found.end() :])
    yield from record.finish()


def _interpret(fields: Fields) -> Values:
    meant = by_meaning(by_tag(fields), TAGS)
    meant["abstract"] = [unwrap(text) for text in meant["abstract"]]
    meant["authors"] = one_a_line(meant["authors"])
    for meaning in ("keywords", "publication_types"):
        meant[meaning] = [item for text in meant[meaning] for item in split_on(";", text)]
    return meant


WEB_OF_SCIENCE = Format("wos-text", _SIGN, _read, b"\nPT ")
