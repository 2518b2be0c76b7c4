"""RefWorks' tagged text, which CNKI, Wanfang and ProQuest also write."""

import re
from collections.abc import Iterator

from .._common.lists import SEPARATOR, split_on
from .._common.markup import without_markup
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import noting_a_cut, tagged_records, unwrap

_TAGS = {
    "title": ("T1", "OT", "ST"),
    "abstract": ("AB",),
    "authors": ("A1",),
    "year": ("YR", "FD"),
    "journal": ("JF", "JO", "T2"),
    "volume": ("VO",),
    "issue": ("IS",),
    "first_page": ("SP",),
    "last_page": ("OP",),
    "doi": ("DO",),
    "pmid": ("PMID",),
    "keywords": ("K1",),
    "publication_types": ("RT",),
    "language": ("LA",),
    "url": ("UL", "LK"),
    "issn": ("SN",),
    "accession": ("AN",),
    "identifiers": ("PMCID",),
}
# Only the format's own tags, since a wrapped line can begin with any two capitals. CNKI writes "vo".
_TAG = (
    r"RT|SR|ID|A[1-6]|T[1-3]|J[FO]|YR|FD|VO|vo|IS|[SO]P|K1|AB|NO|ED|P[BP]|SN|AV|AD|AN|LA|CL|SF|OT|LK|DO|CN|D[BS]"
    r"|IP|RD|ST|U\d\d?|UL|SL|LL|CR|WT|WV|WP|OL|PMID|PMCID|ER(?=\s*$)"
)
_FIELD = re.compile(rf"({_TAG})(?:\s|$)")
_OPENS = rf"RT [^\s-].{{0,60}}\n{{1,2}}(?:{_TAG}) "


def _read(source: Source) -> Iterator[Entry | Skipped]:
    records = tagged_records(
        source.lines(), _FIELD, lambda tag, tags, after_blank: tag == "RT" and (after_blank or "T1" in tags)
    )
    return entries(noting_a_cut(source, records), "refworks", _interpret)


def _interpret(fields: Fields) -> Values:
    values = by_tag([(tag.upper(), text) for tag, text in fields])
    meant = by_meaning(values, _TAGS)
    meant["pmid"] += re.findall(r"\bPMID: (\d+)", " ".join(values.get("NO", ())))
    meant["doi"] += [note for note in values.get("NO", ()) if note[:4].lower() == "doi:"]
    meant["abstract"] = list(map(unwrap, meant["abstract"]))
    for meaning in ("authors", "keywords"):
        meant[meaning] = split_on(SEPARATOR, without_markup("\n".join(meant[meaning])))
    return meant


REFWORKS = Format("refworks", re.compile(f"^{_OPENS}", re.M), _read, r"\nRT ", _OPENS)
