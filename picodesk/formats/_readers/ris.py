"""RIS in, in every vendor's dialect."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from string import ascii_uppercase, digits

from .._common.lists import split_on
from .._common.ris_terms import IDENTIFIERS_NOTE, TYPE_NAMES
from .._common.values import Fields, names_medline, plain_line
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import RecordBuilder, one_a_line, unwrap

_TAGS = {
    "title": ("TI", "T1", "CT", "BT", "ST", "TT"),
    "abstract": ("AB", "N2"),
    "authors": ("AU", "A1"),
    "year": ("PY", "Y1", "DA", "YR"),
    "journal": ("JF", "T2", "JO", "JA", "J2", "J1", "SO"),
    "volume": ("VL",),
    "issue": ("IS",),
    "first_page": ("SP", "C7"),
    "last_page": ("EP",),
    "doi": ("DO", "DOI", "DI", "L3"),
    "pmid": ("PM", "PMID"),
    "keywords": ("KW", "K1", "MH"),
    "language": ("LA",),
    "url": ("UR", "L2"),
    "issn": ("SN",),
    "accession": ("AN",),
    "identifiers": ("C2", "C3", "U2"),
}
_FIELD = re.compile(r"([ \t]{0,20})([A-Z][A-Z0-9]|DOI|PMID)([ \t\xa0]{0,4})[-–—](?:\s|$|(?<=  -))")
_SIGN = re.compile(r"^[ \t]{0,20}TY[ \t\xa0]{0,4}[-–—](?:\s|(?<=  -))|^ER  -[ \t]*$", re.M)
# Mistyped, these are still tags. Others must be spaced like their TY: "CI - 1.2" is a wrapped line.
_UNMISTAKABLE = frozenset({"TY", "ER", "TI", "T1", "AB", "N2", "AU", "PY", "KW", "DO", "DOI", "PMID"})
# Nine lines in ten begin with one of these, and need no closer look.
_ORDINARY_STARTS = {
    f"{tag}  - ": tag
    for tag in map("".join, product(ascii_uppercase, ascii_uppercase + digits))
    if tag not in ("TY", "ER", "EF")
}
_BETWEEN_RECORDS = re.compile(r"Record #\d+ of \d+|Provider: |Content: text/|Link to the Ovid |<\d+\. ?>")
_NUMBER_LINE = re.compile(r"\d+\.\s*")
_NOTED_PMID = re.compile(r"(?:^PMID: ?|PMID: NLM|^PUBMED )(\d+)", re.M)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(_records(source.lines()), "ris", _interpret)


def _records(lines: Iterable[str]) -> Iterator[RawRecord | Skipped]:
    record = RecordBuilder()
    spacing = ("", "  ")
    # A number alone is Ovid's count if a TY follows, and otherwise the end of a wrapped sentence.
    held = ""
    for number, line in enumerate(lines, 1):
        if (tag := _ORDINARY_STARTS.get(line[:6])) and not held:
            record.add(number, tag, line[6:])
            continue
        found = _FIELD.match(line)
        if found and found[2] == "ER" and (rest := line[found.end() :].strip().lstrip("\ufeff")):
            # Either the seam of two files joined end to end, or a wrapped line about oestrogen receptors.
            found, line = (_FIELD.match(rest), rest) if rest.startswith("TY  -") else (None, line)
        if found and found[3] != "  " and found.group(1, 3) != spacing and found[2] not in _UNMISTAKABLE:
            found = None
        if held and line.strip():
            if not (found and found[2] == "TY"):
                record.continue_field(held)
            held = ""
        if not found:
            if _NUMBER_LINE.fullmatch(line):
                held = line
            elif not _BETWEEN_RECORDS.match(line):
                record.continue_field(line)
        elif found[2] == "ER":
            yield from record.finish()
        elif found[2] != "EF":
            if found[2] == "TY":
                spacing = (found[1], found[3])
                if not record.tags.isdisjoint(("TY", "TI", "T1")):
                    yield from record.finish()
            record.add(number, found[2], line[found.end() :])
    yield from record.finish()


def _interpret(fields: Fields) -> Values:
    values = by_tag(fields)
    meant = by_meaning(values, _TAGS)
    meant["abstract"] = [unwrap(text) for text in meant["abstract"]]
    meant["authors"] = [
        name for line in one_a_line(meant["authors"]) for name in plain_line(line).split("; ")
    ]
    meant["keywords"] = one_a_line(meant["keywords"])
    if len(meant["keywords"]) == 1:
        meant["keywords"] = meant["keywords"][0].split("; ")
    # M3 is the type of work, except that Ovid, which has PT, puts a subject there, and old EndNote the DOI.
    types = values.get("PT") or values.get("M3", [])
    meant["doi"] += values.get("M3", ())
    meant["publication_types"] = [
        name for text in types if "10." not in text for name in split_on("[;\n]", text)
    ]
    if not meant["publication_types"]:
        meant["publication_types"] = [TYPE_NAMES[code] for code in values.get("TY", ()) if code in TYPE_NAMES]
    notes = one_a_line(values.get("N1", ()))
    meant["listed_identifiers"] = [
        n.removeprefix(IDENTIFIERS_NOTE) for n in notes if n.startswith(IDENTIFIERS_NOTE)
    ]
    meant["pmid"] += _vendor_pmids(values)
    return meant


def _vendor_pmids(values: Values) -> list[str]:
    """Each vendor has its own tag for the PMID, in which the others keep other numbers."""
    names = [*values.get("DB", ()), *values.get("DP", ())]
    links = " ".join([*values.get("L2", ()), *values.get("UR", ())])
    noted = _NOTED_PMID.findall(
        "\n".join(text for tag in ("C3", "N1", "AN", "M2") for text in values.get(tag, ()))
    )
    if "Scopus" in names:
        return values.get("C2", noted)
    if "embase.com" in links or any("embase" in name.lower() for name in names):
        return values.get("C5", noted)
    if names_medline(names) and "proquest" not in links:
        return [*values.get("AN", ()), *noted]
    return noted


RIS = Format("ris", _SIGN, _read, b"\nTY  -")
