"""CNKI's names for its fields, which its text and its XML share."""

from .._common.lists import SEPARATOR, split_on
from .._common.values import Fields
from .._parsing.fields import Values, by_meaning, by_tag

_TAGS = {
    "title": ("title",),
    "abstract": ("summary",),
    "authors": ("author", "firstduty"),
    "year": ("year", "pubtime"),
    "journal": ("source",),
    "volume": ("roll", "volume"),
    "issue": ("period",),
    "pages": ("page",),
    "doi": ("doi",),
    "keywords": ("keyword",),
    "url": ("link", "url"),
    "issn": ("issn",),
}


def interpret(fields: Fields) -> Values:
    meant = by_meaning(by_tag([(tag.lower(), text) for tag, text in fields]), _TAGS)
    for meaning in ("authors", "keywords"):
        meant[meaning] = split_on(SEPARATOR, "\n".join(meant[meaning]))
    return meant
