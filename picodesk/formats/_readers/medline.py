"""PubMed format, also called MEDLINE and nbib."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import Strays, tagged_records

_TAGS = {
    "title": ("TI", "TT", "BTI"),
    "abstract": ("AB",),
    "year": ("DP", "DEP"),
    "journal": ("JT", "TA", "BTI"),
    "volume": ("VI",),
    "issue": ("IP",),
    "pages": ("PG",),
    "pmid": ("PMID",),
    "keywords": ("MH", "OT"),
    "publication_types": ("PT",),
    "language": ("LA",),
    "issn": ("IS", "ISBN"),
    "identifiers": ("PMC", "SI"),
}
# A tag is padded to four characters.
_FIELD = re.compile(r"(?=[A-Z \xa0]{4}[-–—])([A-Z]{2,4})[ \xa0]*[-–—](?:\s|$)")
_SIGN = re.compile(r"^(?:PMID- ?\d|OWN - [A-Z]|FAU - \w)", re.M)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    records = tagged_records(_without_strays(source), _FIELD, _begins_record)
    return entries(_noting_a_cut(source, map(_unwrapped, records)), "medline", _interpret)


def _without_strays(source: Source) -> Iterator[str]:
    """Text after a record's last field and a blank line belongs to no record."""
    strays = Strays()
    tag, is_outside = "", False
    for number, line in enumerate(source.lines(), 1):
        if found := _FIELD.match(line):
            tag, is_outside = found[1], False
        elif tag == "SO" and not line.strip():
            is_outside = True
        elif is_outside and not line.startswith("      "):
            strays.add(number, line)
            line = "\n"
        yield line
    strays.report(source)


def _noting_a_cut(source: Source, records: Iterator[RawRecord | Skipped]) -> Iterator[RawRecord | Skipped]:
    """PubMed ends each article with its source line. A book has none."""
    is_from_pubmed = False
    last: dict[str, str] = {}
    for record in records:
        last = dict(record.fields) if isinstance(record, RawRecord) else {}
        is_from_pubmed = is_from_pubmed or "SO" in last or "STAT" in last
        yield record
    lacks_source = is_from_pubmed and last and "SO" not in last and "BTI" not in last
    ending = next(reversed(last.values()), ".")
    if lacks_source or (source.ends_inside_a_line() and not ending.endswith((".", "]"))):
        source.warn_of_a_cut("its last record does not end with a whole SO line")


def _unwrapped(record: RawRecord | Skipped) -> RawRecord | Skipped:
    """This format wraps every field, so its line breaks mean nothing."""
    if isinstance(record, Skipped):
        return record
    return RawRecord(record.line, [(tag, text.replace("\n", " ")) for tag, text in record.fields])


def _begins_record(tag: str, tags: set[str], after_blank: bool) -> bool:
    if tag == "PMID":
        return after_blank or "PMID" in tags
    return after_blank and tag in ("PMC", "OWN", "TI") and tag in tags


def _interpret(fields: Fields) -> Values:
    values = by_tag(fields)
    meant = by_meaning(values, _TAGS)
    # Each other abstract is followed by its language.
    others = zip_longest(values.get("OAB", ()), values.get("OABL", ()), fillvalue="")
    meant["other_abstract"] = [text for text, _ in sorted(others, key=lambda other: other[1] != "eng")]
    person = "FAU" if "FAU" in values else "AU"
    meant["authors"] = [value for tag, value in fields if tag in (person, "CN")]
    meant["doi"] = [text for tag in ("LID", "AID") for text in values.get(tag, ()) if text.endswith("[doi]")]
    return meant


MEDLINE = Format("medline", _SIGN, _read, r"\nPMID-", opens=r"PMID- ?\d+\s+[A-Z ]{4}- ", database="PubMed")
