"""The JSON of Publish or Perish, which saves searches of Google Scholar. Its CSV is an ordinary table."""

from collections.abc import Iterator

from .._common.values import Fields, whole_number
from .._contents import Entry, Skipped
from .._parsing.fields import Values, by_meaning, by_tag
from .._parsing.format import Format
from .._parsing.json_records import Json, json_entries, sign
from .._parsing.sources import Source

_KEYS = {
    "title": ("title",),
    "abstract": ("abstract",),
    "authors": ("authors", "authors/name"),
    "year": ("year",),
    "journal": ("source",),
    "volume": ("volume",),
    "issue": ("issue",),
    "first_page": ("startpage",),
    "last_page": ("endpage",),
    "doi": ("doi",),
    "publication_types": ("type",),
    "url": ("article_url", "fulltext_url"),
    "issn": ("issn",),
}


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return json_entries(source, "pop-json", "", _interpret)


def _interpret(result: Json, fields: Fields) -> Values:
    # A number that is not known is 0.
    return by_meaning(by_tag([(key, text) for key, text in fields if whole_number(text) != "0"]), _KEYS)


PUBLISH_OR_PERISH = Format("pop-json", sign(r'"(?:article_url|startpage|ecc)"\s*:'), _read, r'"rank"\s*:')
