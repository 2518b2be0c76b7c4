"""Ovid's tagged reprint format. It looks like RIS, but has other tags and neither TY nor ER."""

import re
from collections.abc import Iterable, Iterator

from .._common.lists import split_on
from .._common.values import Fields, names_medline
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import RecordBuilder, one_a_line, unwrap

_SIGN = re.compile(r"^(?:<\d{1,9}\.? ?> *\n+(?!TY)[A-Z]{2} {1,2}- |VN {1,2}- Ovid)", re.M)
_NUMBER_LINE = re.compile(r"<\d+\.? ?>\s*")
_FIELD = re.compile(r"([A-Z][A-Z0-9]{1,3})[ \xa0]{1,2}[-–—](?:\s|$)")
TAGS = {
    "title": ("TI", "OT"),
    "abstract": ("AB",),
    "authors": ("FA", "AU", "CA"),
    "year": ("YR", "DP"),
    "journal": ("JN", "NJ"),
    "volume": ("VO",),
    "issue": ("IP",),
    "pages": ("PG",),
    "doi": ("DO", "DI"),
    "pmid": ("PM",),
    "keywords": ("MH", "SH", "KW", "KF", "ID"),
    "publication_types": ("PT",),
    "language": ("LG",),
    "url": ("UR",),
    "issn": ("IS", "ES", "IB"),
    "accession": ("UI", "AN"),
    "identifiers": ("CN",),
}
# The source, as MEDLINE, Embase and PsycInfo write it:
#   Journal. 12(3):45-50, 2018 Mar.
#   Journal. 12 (3) (pp 45-50), 2018. Date of Publication: 2018.
#   Journal. Vol.12(3), 2018, pp. 45-50.
_JOURNAL_END = re.compile(r"\. (?=Conference:|Vol\.|[\d(])")
_VOLUME = re.compile(r"\. (?:Vol\.)?(\d{1,4})(?: ?\((?!pp|no pag)([^()]{1,30})\))?(?=[:,]| \()")
_PAGES = re.compile(r"(?:\bpp\.? |(?<=[\d)]):)(\w{1,12}(?:-\w{1,12})?)")
_YEAR = re.compile(r", (?:[A-Za-z-]{3,9} )?(\d{4})\b")


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(_records(source.lines()), "ovid-tagged", _interpret)


def _records(lines: Iterable[str]) -> Iterator[RawRecord | Skipped]:
    record = RecordBuilder()
    for number, line in enumerate(lines, 1):
        if _NUMBER_LINE.fullmatch(line):
            yield from record.finish()
        elif found := _FIELD.match(line):
            if found[1] == "VN" and "VN" in record.tags:
                yield from record.finish()
            record.add(number, found[1], line[found.end() :])
        elif not line.startswith("Link to the "):
            record.continue_field(line)
    yield from record.finish()


def _interpret(fields: Fields) -> Values:
    values = by_tag(fields)
    meant = by_meaning(values, TAGS)
    meant["abstract"] = [unwrap(text) for text in meant["abstract"]]
    for meaning in ("authors", "publication_types"):
        meant[meaning] = one_a_line(meant[meaning])
    meant["keywords"] = split_on("[;\n]", "\n".join(meant["keywords"]))
    add_citation(values, meant)
    return meant


def add_citation(values: Values, meant: Values) -> None:
    """What the source line and the database's name say. Ovid's spreadsheets have the same tags."""

    def add(meaning: str, found: Iterable[str]) -> None:
        meant.setdefault(meaning, []).extend(found)

    if names_medline(values.get("DB", [])) or "MEDLINE" in values.get("ST", ()):
        add("pmid", values.get("UI", ()))
    cited = "".join(values.get("SO", [])[:1]).replace("\n", " ")
    add("journal", _JOURNAL_END.split(cited)[:1])
    add("year", _YEAR.findall(cited)[-1:])
    add("pages", _PAGES.findall(cited))
    for volume, issue in _VOLUME.findall(cited)[-1:]:
        add("volume", [volume])
        add("issue", [issue])


OVID_TAGGED = Format("ovid-tagged", _SIGN, _read, b"\nTI  -")
