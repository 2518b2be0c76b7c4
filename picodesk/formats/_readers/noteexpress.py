"""NoteExpress' text, which CNKI, Wanfang and VIP write."""

import re
from collections.abc import Iterator

from .._common.lists import SEPARATOR, split_on
from .._common.markup import without_markup
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import noting_a_cut, tagged_records

_TAGS = {
    "title": ("Title", "Translated Title"),
    "abstract": ("Abstract",),
    "other_abstract": ("Translated Abstract",),
    "authors": ("Author",),
    "year": ("Year", "Date"),
    "journal": ("Journal", "Source", "Secondary Title", "Tertiary Title"),
    "volume": ("Volume",),
    "issue": ("Issue",),
    "pages": ("Pages",),
    "doi": ("DOI",),
    "keywords": ("Keywords",),
    "publication_types": ("Reference Type",),
    "language": ("Language",),
    "url": ("URL",),
    "issn": ("ISBN/ISSN", "ISSN"),
}
_FIELD = re.compile(r" ?\{([A-Z][\w /,.()-]{1,40})\} ?[:：]")
_OPENS = r"\{Reference Type\} ?[:：]"


def _read(source: Source) -> Iterator[Entry | Skipped]:
    records = tagged_records(source.lines(), _FIELD, lambda tag, tags, after_blank: tag == "Reference Type")
    return entries(noting_a_cut(source, records), "noteexpress", _interpret)


def _interpret(fields: Fields) -> Values:
    meant = by_meaning(by_tag(fields), _TAGS)
    for meaning in ("authors", "keywords"):
        meant[meaning] = split_on(SEPARATOR, without_markup("\n".join(meant[meaning])))
    return meant


NOTEEXPRESS = Format("noteexpress", re.compile(f"^ ?{_OPENS}", re.M), _read, rf"\n ?{_OPENS}", _OPENS)
