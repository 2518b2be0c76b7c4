"""The Cochrane Library's "Plain text"."""

import re
from collections.abc import Iterator
from itertools import chain

from .._common.lists import split_on
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import RecordBuilder, unwrap

_TAGS = {
    "title": ("TI", "OT"),
    "abstract": ("AB",),
    "authors": ("AU",),
    "year": ("YR",),
    "journal": ("SO",),
    "volume": ("VL",),
    "issue": ("NO",),
    "pages": ("PG",),
    "doi": ("DOI",),
    "pmid": ("PM",),
    "keywords": ("KY",),
    "publication_types": ("PT",),
    "url": ("US",),
    "accession": ("ID",),
    "identifiers": ("XR",),
}
_FIELD = re.compile(r"([A-Z]{2}|DOI):(?:\s|$)")
# An abstract's own lines can begin "BP: " or "OR: ", so only these end it.
_AFTER_AN_ABSTRACT = frozenset({"PB", "CC", "AD", "DE", "SN", *chain.from_iterable(_TAGS.values())})
_COUNT = re.compile(r"Record #(\d{1,9}) of (\d{1,9})")
_OPENS = r"Record #\d{1,9} of \d{1,9}\s{1,9}[A-Z]{2}: |ID: (?:CN-|CD)\d{4,9}\s{1,9}[A-Z]{2}: "


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(_records(source), "cochrane-text", _interpret)


def _records(source: Source) -> Iterator[RawRecord | Skipped]:
    record = RecordBuilder()
    counted, tag = (0, 0), ""
    for number, line in enumerate(source.lines(), 1):
        if found := _COUNT.match(line):
            counted = int(found[1]), int(found[2])
            yield from record.finish()
        elif (found := _FIELD.match(line)) and (tag != "AB" or found[1] in _AFTER_AN_ABSTRACT):
            if (tag := found[1]) == "ID" and "ID" in record.tags:
                yield from record.finish()
            record.add(number, tag, line[found.end() :])
        else:
            record.continue_field(line)
    if counted[0] < counted[1]:
        source.warn_of_a_cut("it stops at record {} of {}".format(*counted))
    elif source.ends_inside_a_line() and "US" not in record.tags:
        source.warn_of_a_cut("it stops in the middle of its last record")
    yield from record.finish()


def _interpret(fields: Fields) -> Values:
    meant = by_meaning(by_tag(fields), _TAGS)
    meant["abstract"] = list(map(unwrap, meant["abstract"]))
    for meaning in ("keywords", "publication_types", "pmid"):
        meant[meaning] = split_on(r";|\[checkword\]", ";".join(meant[meaning]))
    return meant


COCHRANE_TEXT = Format(
    "cochrane-text",
    re.compile(f"^(?:{_OPENS})", re.M),
    _read,
    r"\nTI: ",
    _OPENS,
    database="Cochrane Library",
    counts_exactly=True,
)
