"""EBSCOhost's XML, which it sends for an export of a whole search."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from .._common.values import Fields, names_medline
from .._contents import Entry, Skipped
from .._parsing import xml_records
from .._parsing.fields import Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source

_SIGN = re.compile(r"<rec (?:resultID|recordID)=")
_INLINE = frozenset({"i", "b", "sup", "sub", "br"})
_PATHS = {
    "title": ("artinfo/tig/atl", "bkinfo/btl", "dissinfo/disstl"),
    "abstract": ("artinfo/ab",),
    "authors": ("artinfo/aug/au", "bkinfo/aug/au"),
    "year": ("year", "pubinfo/dt"),
    "journal": ("jinfo/jtl", "bkinfo/btl"),
    "volume": ("pubinfo/vid",),
    "issue": ("pubinfo/iid",),
    "pages": ("artinfo/pages", "artinfo/ppf"),
    "doi": ("doi",),
    "pmid": ("pmid",),
    "keywords": ("artinfo/sug/subj", "artinfo/su", "artinfo/keyword"),
    "publication_types": ("artinfo/pubtype", "artinfo/doctype"),
    "language": ("language",),
    "url": ("plink", "displayInfo/pLink/url"),
    "issn": ("jinfo/issn", "issn", "bkinfo/isbn"),
    "accession": ("AN",),
}
_ATTRIBUTES = {
    "year": (".//pubinfo/dt", "year"),
    "AN": ("header", "uiTerm"),
    "DB": ("header", "longDbName"),
}


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(xml_records.flat_records(source, "rec", _fields), "ebsco-xml", _interpret)


def _fields(record: Element) -> Fields:
    fields = [
        (path.removeprefix("header/").removeprefix("controlInfo/"), text)
        for path, text in xml_records.flatten(record, _INLINE, ("type",))
    ]
    for tag, (path, attribute) in _ATTRIBUTES.items():
        fields += [(tag, text) for found in record.iterfind(path) if (text := found.get(attribute))]
    return fields


def _interpret(fields: Fields) -> Values:
    values = by_tag([(_untyped(path), text) for path, text in fields])
    meant = by_meaning(values, _PATHS)
    if meant["journal"][:1] == meant["title"][:1]:
        meant["journal"] = []
    if names_medline(values.get("DB", ())):
        meant["pmid"] += meant["accession"]
    return meant


def _untyped(path: str) -> str:
    """A type says which kind of number this is. On any other field it makes no difference."""
    name, _, kind = path.removesuffix("]").partition("[")
    return kind if name in ("artinfo/ui", "jinfo/jid") and kind else name


EBSCO_XML = Format("ebsco-xml", _SIGN, _read, "</rec>")
