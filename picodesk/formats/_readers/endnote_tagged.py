"""EndNote's tagged text (.enw)."""

import re
from collections.abc import Iterator

from .._common.lists import split_on, split_terms
from .._common.values import Fields, names_medline
from .._contents import Entry, Skipped
from .._parsing.fields import Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import noting_a_cut, tagged_records, unwrap

_SIGN = re.compile(r"^%[0TA] .{1,2000}\n+%[A-Z0-9] ", re.M)
_FIELD = re.compile(r"(%[!-~])(?:\s|$)")
_TAGS = {
    "title": ("%T", "%Q", "%!"),
    "abstract": ("%X",),
    "authors": ("%A",),
    "year": ("%D", "%8"),
    "journal": ("%J", "%B"),
    "volume": ("%V",),
    "issue": ("%N",),
    "pages": ("%P",),
    "doi": ("%R",),
    "keywords": ("%K",),
    "publication_types": ("%9", "%0"),
    "language": ("%G",),
    "url": ("%U",),
    "issn": ("%@",),
    "accession": ("%M",),
    "identifiers": ("%2",),
}


def _read(source: Source) -> Iterator[Entry | Skipped]:
    records = tagged_records(source.lines(), _FIELD, _begins_record)
    return entries(noting_a_cut(source, records), "enw", _interpret)


def _begins_record(tag: str, tags: set[str], after_blank: bool) -> bool:
    """Some files have no %0, and some a blank line inside a field, so neither alone will do."""
    if after_blank and "%T" in tags and tag in ("%0", "%A"):
        return tag == "%0" or tag in tags
    return tag in ("%0", "%T") and tag in tags


def _interpret(fields: Fields) -> Values:
    values = by_tag(fields)
    meant = by_meaning(values, _TAGS)
    meant["abstract"] = [unwrap(text) for text in meant["abstract"]]
    meant["authors"] = split_on("\n| %A ", "\n".join(meant["authors"]))
    keywords = meant["keywords"]
    meant["keywords"] = (
        split_terms(keywords[0]) if len(keywords) == 1 else split_on("[;\n]", "\n".join(keywords))
    )
    if names_medline([*values.get("%~", ()), *values.get("%W", ())]):
        meant["pmid"] = meant["accession"]
    return meant


ENDNOTE_TAGGED = Format("enw", _SIGN, _read, r"\n%T ", opens=r"%0 [A-Z].{0,40}\n%[A-Z] ")
