"""CNKI's names for its fields, which its text and its XML share."""

from .._common.lists import SEPARATOR, split_on
from .._common.values import Fields
from .._parsing.fields import Values, by_meaning, by_tag

_TAGS = {
    "title": ("Title",),
    "abstract": ("Summary",),
    "authors": ("Author", "FirstDuty"),
    "year": ("Year", "PubTime"),
    "journal": ("Source",),
    "volume": ("Roll", "Volume"),
    "issue": ("Period",),
    "pages": ("Page",),
    "doi": ("DOI",),
    "keywords": ("Keyword",),
    "url": ("Link", "URL"),
    "issn": ("ISSN",),
}


def interpret(fields: Fields) -> Values:
    meant = by_meaning(by_tag(fields), _TAGS)
    for meaning in ("authors", "keywords"):
        meant[meaning] = split_on(SEPARATOR, "\n".join(meant[meaning]))
    return meant
