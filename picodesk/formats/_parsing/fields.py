"""From a record's own fields to a Reference. A format only says which of its tags mean what."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from picodesk.domain import Reference

from .._common.characters import safe
from .._common.column_names import is_label
from .._common.limits import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG
from .._common.lists import split_exactly
from .._common.names import tidy_names
from .._common.values import (
    Fields,
    doi_links,
    find_doi,
    find_pmid,
    find_year,
    is_placeholder,
    known_identifiers,
    plain_line,
    plain_paragraphs,
    standard_numbers,
    whole_number,
)
from .._contents import Entry, Skipped
from .markers import take_markers
from .screening import Marks

# Values by tag, or by meaning. The meanings are Reference's fields, with "first_page", "last_page", "issn",
# "accession", "group_authors", "other_title" and "other_abstract" (which stand in for a missing one),
# "registration" (a register entry's own number) and "listed_identifiers" (what `list_identifiers` wrote).
Values = dict[str, list[str]]

# These take the values of all their tags; the other meanings take those of the first tag that has any.
_FROM_ALL_TAGS = frozenset(
    {
        "title",
        "abstract",
        "keywords",
        "publication_types",
        "identifiers",
        "issn",
        "year",
        "doi",
        "pmid",
        "url",
    }
)
# What R, pandas and Excel write in place of a value.
_NO_VALUE = frozenset({"NA", "N/A", "n/a", "nan", "NaN", "#N/A", "#NAME?", "#VALUE!", "#REF!", "#DIV/0!"})
_NO_TITLE = re.compile(
    r"\W{0,3}(?:(?:title )?not available|no title(?: available)?|untitled|in process citation)\W{0,3}", re.I
)


@dataclass(frozen=True, slots=True)
class RawRecord:
    line: int
    fields: Fields


def by_tag(fields: Fields) -> Values:
    values: Values = {}
    for tag, value in fields:
        if value:
            values.setdefault(tag, []).append(value)
    return values


def by_meaning(values: Values, tags_of: Mapping[str, Iterable[str]]) -> Values:
    meant: Values = {}
    for meaning, tags in tags_of.items():
        found = meant[meaning] = []
        for tag in tags:
            if tag in values:
                found += values[tag]
                if meaning not in _FROM_ALL_TAGS:
                    break
    return meant


def entries(
    records: Iterable[RawRecord | Skipped], format: str, interpret: Callable[[Fields], Values]
) -> Iterator[Entry | Skipped]:
    for record in records:
        yield record if isinstance(record, Skipped) else make_entry(record, format, interpret, Marks())


def make_entry(
    record: RawRecord, format: str, interpret: Callable[[Fields], Values], marks: Marks
) -> Entry | Skipped:
    fields = record.fields
    whole = " ".join([value for _, value in fields])
    if len(whole) > MAX_RECORD_CHARACTERS:
        return Skipped(record.line, RECORD_TOO_LONG)
    if not whole.replace("\n", " ").isprintable():
        fields = [(tag, safe(value).strip()) for tag, value in fields]
        whole = safe(whole)
    fields = take_markers(fields, whole, marks)
    reference = _reference(interpret(fields), fields, format)
    known = reference.title or reference.abstract or reference.doi or reference.pmid or reference.authors
    # An empty row of a labelled collection still counts in a simulation.
    labelled = any(cell and is_label(name) for name, cell in marks.labels.items())
    if not (known or reference.url or reference.journal or labelled):
        return Skipped(record.line, "the record has no title, abstract, author, journal, DOI, PMID or link")
    return marks.entry(reference)


def _reference(meant: Values, original: Fields, format: str) -> Reference:
    def first(meaning: str) -> str:
        text = plain_line(values[0]) if (values := meant.get(meaning)) else ""
        return "" if text in _NO_VALUE else text

    def every(meaning: str) -> list[str]:
        return [text for text in map(plain_line, meant.get(meaning, ())) if text and text not in _NO_VALUE]

    urls = [url for value in meant.get("url", ()) for url in value.split() if "://" in url]
    listed = [
        item.partition(":") for value in meant.get("listed_identifiers", ()) for item in split_exactly(value)
    ]
    identifiers = [(scheme, value) for scheme, _, value in listed if value and scheme != "pmid"] or [
        *standard_numbers(meant.get("issn", ())),
        *known_identifiers([*meant.get("identifiers", ()), *meant.get("accession", ())]),
    ]
    pmids = [value for scheme, _, value in listed if scheme == "pmid"]
    pmid = find_pmid([*pmids, *meant.get("pmid", ())], urls)
    if not listed and (accession := whole_number(first("accession"))) not in (
        "",
        pmid,
        *(value for _, value in identifiers),
    ):
        identifiers.append(("accession", accession))
    if number := first("registration"):
        identifiers += [("registration", number)]
    authors = [name for written in every("authors") for name in tidy_names(written)]
    known = set(authors)
    others = (_abstract([text]) for text in meant.get("other_abstract", ()))
    return Reference(
        title=next((t for t in (*every("title"), *every("other_title")) if not _NO_TITLE.fullmatch(t)), ""),
        abstract=_abstract(meant.get("abstract", [])) or next(filter(None, others), ""),
        authors=(*authors, *(group for group in every("group_authors") if group not in known)),
        year=find_year(meant.get("year", ())),
        journal=first("journal"),
        volume=whole_number(first("volume")).replace("–", "-"),
        issue=whole_number(first("issue")).replace("–", "-"),
        pages=_pages(first("pages") or first("first_page"), first("last_page")),
        doi=find_doi([*meant.get("doi", ()), *doi_links(urls)]),
        pmid=pmid,
        keywords=tuple(dict.fromkeys(every("keywords"))),
        publication_types=tuple(dict.fromkeys(every("publication_types"))),
        language="; ".join(every("language")),
        url=urls[0].rstrip(";") if urls else "",
        identifiers=tuple(dict.fromkeys(identifiers)),
        original=tuple(original),
        original_format=format,
    )


def _abstract(values: list[str]) -> str:
    parts = dict.fromkeys(map(plain_paragraphs, values))
    return "\n".join(part.removeprefix("Abstract\n") for part in parts if not is_placeholder(part))


def _pages(start: str, end: str) -> str:
    start = start.replace("–", "-").replace("‐", "-").replace("--", "-").strip("- ").removesuffix(".0")
    end = end.removesuffix(".0")
    return f"{start}-{end}" if start and end and end != start and "-" not in start else start or end
