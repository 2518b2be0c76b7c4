"""EndNote's XML, which Mendeley and Zotero also write."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .._common.values import Fields, names_medline
from .._contents import Entry, Skipped
from .._parsing import xml_records
from .._parsing.fields import Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import one_a_line

_SIGN = re.compile(r"<records>\s{0,99}<record[\s>]")
_INLINE = frozenset({"style"})
_PATHS = {
    "title": ("titles/title", "titles/translated-title", "titles/short-title"),
    "abstract": ("abstract",),
    "authors": ("contributors/authors/author",),
    "year": ("dates/year", "dates/pub-dates/date"),
    "journal": ("titles/secondary-title", "periodical/full-title", "titles/alt-title", "periodical/abbr-1"),
    "volume": ("volume",),
    "issue": ("number", "issue"),
    "pages": ("pages",),
    "doi": ("electronic-resource-num",),
    "keywords": ("keywords/keyword",),
    "publication_types": ("work-type", "ref-type/name"),
    "language": ("language",),
    "url": ("urls/related-urls/url", "urls/web-urls/url"),
    "issn": ("isbn",),
    "accession": ("accession-num",),
    "identifiers": ("custom2",),
}


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(xml_records.flat_records(source, "record", _fields), "endnote-xml", _interpret)


def _fields(record: Element) -> Fields:
    kinds = [("ref-type/name", kind.get("name", "")) for kind in record.iterfind("ref-type[@name]")]
    return [*xml_records.flatten(record, _INLINE, ()), *kinds]


def _interpret(fields: Fields) -> Values:
    values = by_tag(fields)
    meant = by_meaning(values, _PATHS)
    meant["keywords"] = one_a_line(meant["keywords"])
    if names_medline([*values.get("remote-database-name", ()), *values.get("remote-database-provider", ())]):
        meant["pmid"] = meant["accession"]
    return meant


ENDNOTE_XML = Format(
    "endnote-xml",
    _SIGN,
    _read,
    "</record>",
    opens=r"(?:<\?xml[^>]{0,99}>\s*)?<xml>\s*<records>",
    closes="</records>",
)
