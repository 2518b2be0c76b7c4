"""CNKI's E-Study and custom text, whose labels are in English and Chinese: "Title-题名: "."""

import re
from collections.abc import Iterator

from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import Values, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import noting_a_cut, tagged_records
from .._vendors import cnki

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
    """By the English half of each label, since the Chinese half differs with the kind of work."""
    # PageCount is the pages in the custom text, and their number in E-Study.
    renamed = {} if "DataType" in dict(fields) else {"PageCount-页码": "Page"}
    return cnki.interpret([(renamed.get(tag, tag.partition("-")[0]), text) for tag, text in fields])


CNKI_TEXT = Format(
    "cnki-text",
    re.compile(f"^(?:{_OPENS})", re.M),
    _read,
    r"\nTitle-",
    _OPENS,
    database="CNKI",
    counts_exactly=True,
)
