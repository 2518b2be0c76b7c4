"""CNKI's E-Study and custom text, whose labels are in English and Chinese: "Title-题名: "."""

import re
from collections.abc import Iterator

from .._common.lists import SEPARATOR, split_on
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import noting_a_cut, tagged_records

# By the English half of the label, since the Chinese half differs with the kind of work.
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
_LABEL = r"DataType|DOI(?:-DOI)?|[A-Z][A-Za-z]{1,20}-[㐀-鿿][^\s:：]{0,20}"
_FIELD = re.compile(rf"({_LABEL})[:：]")
_OPENS = r"DataType: ?\d{1,2}\s{1,9}Title-|(?:SrcDatabase-来源库|Title-题名)[:：]"


def _read(source: Source) -> Iterator[Entry | Skipped]:
    records = tagged_records(source.lines(), _FIELD, _begins_record)
    return entries(noting_a_cut(source, records), "cnki-text", _interpret)


def _begins_record(tag: str, tags: set[str], after_blank: bool) -> bool:
    """E-Study has no blank lines, and the custom text no DataType."""
    if "DataType" in tags:
        return tag == "DataType"
    return tag == "DataType" or (tag in tags and tag.startswith(("SrcDatabase-", "Title-")))


def _interpret(fields: Fields) -> Values:
    # PageCount is the pages in the custom text, and their number in E-Study.
    english = [("Page" if tag.endswith("页码") else tag.partition("-")[0], text) for tag, text in fields]
    meant = by_meaning(by_tag(english), _TAGS)
    for meaning in ("authors", "keywords"):
        meant[meaning] = split_on(SEPARATOR, "\n".join(meant[meaning]))
    return meant


CNKI_TEXT = Format(
    "cnki-text", re.compile(f"^(?:{_OPENS})", re.M), _read, r"\nTitle-", _OPENS, database="CNKI"
)
