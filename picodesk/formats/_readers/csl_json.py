"""CSL JSON, which Zotero, Pandoc and Crossref write."""

import re
from collections.abc import Iterator

from .._common.lists import split_on
from .._common.names import split_authors
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import Values, by_meaning, by_tag
from .._parsing.format import Format
from .._parsing.json_records import Json, json_entries, sign, text_of
from .._parsing.sources import Source

_SIGN = sign(
    r'"(?:date-parts|container-title)"\s*:|"type"\s*:\s*"(?:article-journal|paper-conference)"'
    r'|"author"\s*:\s*\[\s*\{\s*"(?:family|given|literal)"'
)
_PATHS = {
    "title": ("title", "original-title", "title-short"),
    "abstract": ("abstract",),
    "year": ("issued/date-parts", "issued/raw", "issued/edtf", "issued/literal", "issued", "year"),
    "journal": (
        "container-title",
        "event-title",
        "event",
        "container-title-short",
        "journalAbbreviation",
        "journal",
    ),
    "volume": ("volume",),
    "issue": ("issue",),
    "pages": ("page", "page-first"),
    "doi": ("DOI", "doi"),
    "pmid": ("PMID",),
    "keywords": ("keyword", "categories"),
    "language": ("language",),
    "url": ("URL",),
    "issn": ("ISSN", "ISBN"),
    "identifiers": ("PMCID",),
}
_TYPE_NAMES = {
    "article": "Preprint",
    "book": "Book",
    "chapter": "Book Chapter",
    "paper-conference": "Conference Paper",
    "report": "Report",
    "thesis": "Thesis",
}


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return json_entries(source, "csl-json", "items", _interpret)


def _interpret(item: Json, fields: Fields) -> Values:
    # Crossref's answer about one work.
    if isinstance(item.get("message"), dict):
        item, fields = item["message"], [(path.removeprefix("message/"), text) for path, text in fields]
    values = by_tag(fields)
    meant = by_meaning(values, _PATHS)
    authors = item.get("author")
    meant["authors"] = (
        list(map(_name, authors)) if isinstance(authors, list) else split_authors(text_of(authors))
    )
    meant["keywords"] = [
        term for text in meant["keywords"] for term in split_on(";" if ";" in text else ",", text)
    ]
    meant["publication_types"] = [_TYPE_NAMES.get(kind, "") for kind in values.get("type", ())]
    meant["pmid"] += re.findall(r"^PMID: (\d+)", "\n".join(values.get("note", ())), re.M)
    return meant


def _name(author: object) -> str:
    if not isinstance(author, dict):
        return text_of(author)

    def joined(*keys: str) -> str:
        return " ".join(filter(None, (text_of(author.get(key)) for key in keys)))

    halves = joined("non-dropping-particle", "family"), joined("given", "dropping-particle"), joined("suffix")
    return ", ".join(filter(None, halves)) or joined("literal", "name")


CSL_JSON = Format("csl-json", _SIGN, _read, r'"issued"\s*:')
