"""OpenAlex's works, as its service gives them. Its CSV is an ordinary table."""

from collections.abc import Iterator

from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import Values, by_meaning, by_tag
from .._parsing.format import Format
from .._parsing.json_records import Json, json_entries, sign
from .._parsing.sources import Source
from .._vendors.openalex import abstract_from_index

_PATHS = {
    "title": ("title", "display_name"),
    "abstract": ("abstract",),
    "authors": ("authorships/author/display_name", "authorships/raw_author_name"),
    "year": ("publication_year", "publication_date"),
    "journal": ("primary_location/source/display_name", "primary_location/raw_source_name"),
    "volume": ("biblio/volume",),
    "issue": ("biblio/issue",),
    "first_page": ("biblio/first_page",),
    "last_page": ("biblio/last_page",),
    "doi": ("doi", "ids/doi"),
    "keywords": ("mesh/descriptor_name", "keywords/display_name"),
    "publication_types": ("type",),
    "language": ("language",),
    "url": ("primary_location/landing_page_url", "ids/pmid", "id"),
    "issn": ("primary_location/source/issn",),
}
_INDEX = "abstract_inverted_index"


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return json_entries(source, "openalex-json", "results", _interpret, (_INDEX,))


def _interpret(work: Json, fields: Fields) -> Values:
    return by_meaning(by_tag(fields), _PATHS) | {"other_abstract": [abstract_from_index(work.get(_INDEX))]}


OPENALEX_JSON = Format(
    "openalex-json",
    sign(r'"(?:authorships|abstract_inverted_index)"\s*:|"id"\s*:\s*"https://openalex\.org/W'),
    _read,
    '"authorships"',
    database="OpenAlex",
)
