"""Ovid's tags, and its way of citing a source."""

import re
from collections.abc import Iterable

from .._common.lists import split_on
from .._common.values import names_medline, one_line
from .._parsing.fields import Values, by_meaning
from .._parsing.tagged import one_a_line, unwrap

NUMBER_LINE = re.compile(r"<\d+\.? ?>\s*")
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
#   Journal. Vol 12(3) Mar 2018, 45-50.
#   Editor (2018). Book. (pp. 45-50).
_OLDER_PSYCINFO = re.compile(
    r"\. Vol (\S{1,30}?),? ((?:[A-Za-z-]{3,19} )?\d{4}), (?=\w{1,12}(?:-\w{1,12})?\.?$)"
)
_BOOK = re.compile(r"\((\d{4})\)\. (?!Conference:|Vol\.|[\d(])")
_JOURNAL_END = re.compile(r"\. (?=Conference:|Vol\.|[\d(])")
_VOLUME = re.compile(r"\. (?:Vol\.)?(\d{1,4})(?: ?\((?!pp|no pag)([^()]{1,30})\))?(?=[:,]| \()")
_PAGES = re.compile(r"(?:(?<!\d )\bpp\.? |(?<=[\d)]):)(\w{1,12}(?:-\w{1,12})?)")
_YEAR = re.compile(r", (?:[A-Za-z/-]{3,19} (?:\d\d?, )?)?(\d{4})\b")


def interpret(values: Values) -> Values:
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
    cited = _OLDER_PSYCINFO.sub(r". Vol.\1, \2, pp. ", one_line("".join(values.get("SO", [])[:1])))
    if book := _BOOK.search(cited):
        cited = cited[book.end() :]
        add("year", [book[1]])
    add("journal", _JOURNAL_END.split(cited)[:1])
    add("year", _YEAR.findall(cited)[-1:])
    add("pages", _PAGES.findall(cited))
    for volume, issue in _VOLUME.findall(cited)[-1:]:
        add("volume", [volume])
        add("issue", [issue])
