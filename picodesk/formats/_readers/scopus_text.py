"""Scopus's "Plain text": a few unlabelled lines, the last of them the citation, then labelled fields."""

import re
from collections.abc import Iterator

from .._common.lists import split_on
from .._common.names import split_authors
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import RecordBuilder, paragraphs

_FULL_NAMES = "AUTHOR FULL NAMES"
# Its BibTeX has the same two lines at the top.
_OPENS = r"Scopus\s{1,9}(?i:EXPORT DATE):.{0,40}+\s*+(?!@|TY  -)"
_SIGN = re.compile(rf"^{_OPENS}|^{_FULL_NAMES}: |^SOURCE: Scopus *$", re.M)
_LABELS = {
    "title": ("title",),
    "abstract": ("ABSTRACT",),
    "doi": ("DOI",),
    "pmid": ("PUBMED ID",),
    "keywords": ("AUTHOR KEYWORDS", "INDEX KEYWORDS"),
    "publication_types": ("DOCUMENT TYPE",),
    "language": ("LANGUAGE OF ORIGINAL DOCUMENT",),
    "url": ("link",),
    "issn": ("ISSN", "ISBN"),
    "identifiers": ("link", "EID"),
}
_FIELD = re.compile(r"([A-Z][A-Z /&]{2,40}(?: ?\d{1,3})?): ?")
# Labels whose text can go on in lines that look like a citation.
_LISTS = ("REFERENCES:", "AFFILIATIONS:", "ABSTRACT:", "FUNDING DETAILS", "FUNDING TEXT")
_YEAR = re.compile(r"\((\d{4})\) ?")
_AUTHOR_IDS = re.compile(r"[\d; ]+")
_CITED = re.compile(r"(?:, \d{1,5} p\.)?(?:[,.]? Cited \d+ times?\.?)?$")
_PAGES = re.compile(r", (?:pp?\. (\w{1,12})(?: ?[-–] ?(\w{1,12}))?|art\. no\. ([^\s,]{1,40}))")
# Without a volume, brackets with no number in them belong to the journal's name.
_VOLUME = re.compile(r"(?:, (\d[\w -]{0,20}?))?(?:,? \(((?(1)|(?=[^()]{0,20}\d))[^()]{1,40})\))?$")
_LAST_CITATION_LINE = 5


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(_records(source), "scopus-text", _interpret)


def _records(source: Source) -> Iterator[RawRecord | Skipped]:
    record, has_sources = RecordBuilder(), False
    for number, lines in paragraphs(source.lines()):
        if lines[0] == "Scopus":
            lines = lines[2:]
        cited = next((at for at, line in enumerate(lines[: _LAST_CITATION_LINE + 1]) if _YEAR.match(line)), 0)
        # A title can begin with a year too.
        cited += bool(cited and _YEAR.match("".join(lines[cited + 1 : cited + 2])))
        if cited and not any(line.startswith(_LISTS) for line in lines[:cited]):
            yield from record.finish()
            for label, text in _heading(lines[:cited]):
                record.add(number, label, text)
            record.add(number, "citation", lines[cited])
            lines = lines[cited + 1 :]
        elif lines and ("SOURCE" in record.tags or not record.tags):
            # No citation line, so the title is the last line before the links.
            yield from record.finish()
            links = next(
                (at for at, line in enumerate(lines) if line.startswith(("DOI:", "http"))), len(lines)
            )
            for label, text in _heading(lines[:links]) if len(lines) > 1 else ():
                record.add(number, label, text)
            lines = lines[links:]
        for line in lines:
            if found := _FIELD.match(line):
                record.add(number, found[1], line[found.end() :])
            elif line.startswith("http") and "link" not in record.tags:
                record.add(number, "link", line)
            else:
                record.continue_field(line)
        has_sources = has_sources or "SOURCE" in record.tags
    if record.tags and "SOURCE" not in record.tags and (has_sources or source.ends_inside_a_line()):
        source.warn_of_a_cut("its last record has no closing SOURCE line")
    yield from record.finish()


def _heading(lines: list[str]) -> Fields:
    """The title comes last. Any of the lines about the authors can be missing."""
    fields = []
    for line in lines[:-1]:
        if line.startswith(_FULL_NAMES):
            fields.append((_FULL_NAMES, line.partition(":")[2]))
        else:
            fields.append(("author ids" if _AUTHOR_IDS.fullmatch(line) else "authors", line))
    return [*fields, *(("title", line) for line in lines[-1:])]


def _interpret(fields: Fields) -> Values:
    values = by_tag(fields)
    meant = by_meaning(values, _LABELS)
    meant["keywords"] = split_on(";", ";".join(meant["keywords"]))
    meant["authors"] = split_on(";", re.sub(r" ?\(\d+\)", "", ";".join(values.get(_FULL_NAMES, ())))) or (
        split_authors("".join(values.get("authors", [])[-1:]))
    )
    citation = "".join(values.get("citation", ())).partition("\n")[0][:1000]
    if year := _YEAR.match(citation):
        cited = _CITED.sub("", citation[year.end() :]).rstrip(",. ")
        places = list(_PAGES.finditer(cited))
        cited = cited[: places[0].start()] if places else cited
        meant["year"] = [year[1]]
        for place in places[-1:]:
            meant["first_page"], meant["last_page"] = [place[1] or place[3]], [place[2] or ""]
        if volume := _VOLUME.search(cited):
            meant["journal"] = [cited[: volume.start()]]
            meant["volume"], meant["issue"] = ([part] for part in volume.groups(""))
    return meant


SCOPUS_TEXT = Format(
    "scopus-text", _SIGN, _read, r"\nSOURCE: Scopus", _OPENS, database="Scopus", counts_exactly=True
)
