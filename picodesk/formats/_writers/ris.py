"""RIS out, as EndNote, Zotero, Covidence and ASReview read it."""

import re
from collections.abc import Iterable
from pathlib import Path

from picodesk.domain import Record, Reference

from .._common.characters import safe
from .._common.lists import list_identifiers
from .._common.ris_terms import IDENTIFIERS_NOTE, TYPE_NAMES
from .._common.values import Fields, find_doi, one_line, plain_line
from .originals import further_fields
from .screening import our_keywords, our_note

_TAG = re.compile(r"(?!ER|EF)[A-Z][A-Z0-9]")
_READS_AS_A_FIELD = re.compile(r"\n(?=[A-Z][A-Z0-9]{1,3}\s{0,4}[-–—]|ER\b)")
# Written afresh from the reference, since other programs take only one of each, or only one spelling.
_REWRITTEN = frozenset({"TY", "TI", "T1", "AB", "N2", "AU", "A1", "PY", "KW", "DO"})


def write(path: Path, records: Iterable[Record]) -> None:
    with path.open("w", encoding="utf-8", newline="\r\n") as file:
        for record in records:
            file.write("".join(_line(tag, value) for tag, value in _fields(record) if value) + "ER  - \n\n")


def _line(tag: str, value: str) -> str:
    value = safe(value)
    if "\n" in value:
        value = _READS_AS_A_FIELD.sub(" ", "\n".join(filter(None, map(str.strip, value.split("\n")))))
    return f"{tag}  - {value}\n"


def _fields(record: Record) -> Fields:
    reference = record.reference
    kept, noted = _original(reference)
    present = {tag for tag, _ in kept}
    identifiers = [*([("pmid", reference.pmid)] if reference.pmid else []), *reference.identifiers]
    return [
        ("TY", _type(reference)),
        ("TI", one_line(reference.title)),
        *(("AU", one_line(author)) for author in reference.authors),
        ("PY", f"{reference.year:04}" if reference.year else ""),
        ("AB", reference.abstract),
        ("DO", reference.doi or ""),
        *((tag, value) for tag, value in _details(reference, present) if tag not in present),
        *(("KW", one_line(keyword)) for keyword in (*reference.keywords, *our_keywords(record))),
        *kept,
        # Zotero files M2 under Extra, where it looks for a PMID.
        ("M2", f"PMID: {reference.pmid}" if reference.pmid and not _notes_pmid(kept) else ""),
        ("N1", (identifiers and IDENTIFIERS_NOTE + list_identifiers(identifiers)) or ""),
        ("N1", "\n".join(f"Original {tag}: {one_line(value)}" for tag, value in noted)),
        ("N1", our_note(record)),
    ]


def _notes_pmid(fields: Fields) -> bool:
    return any(tag == "M2" and "PMID:" in value for tag, value in fields)


def _details(reference: Reference, present: set[str]) -> Fields:
    first, _, last = reference.pages.partition("-")
    return [
        # Where the journal is there under another tag, T2 may hold a series or nothing.
        ("T2", "" if present & {"JF", "JO"} else reference.journal),
        ("VL", reference.volume),
        ("IS", reference.issue),
        ("SP", first),
        ("EP", "" if "SP" in present else last),
        ("M3", "" if "PT" in present else "; ".join(reference.publication_types)),
        ("LA", reference.language),
        ("UR", reference.url),
        ("AN", reference.pmid or reference.registration),
        ("SN", "; ".join(value for scheme, value in reference.identifiers if scheme in ("issn", "isbn"))),
    ]


def _original(reference: Reference) -> tuple[Fields, Fields]:
    """The original fields that keep their tags, and those that RIS has room for only in a note."""
    further = further_fields(reference)
    if reference.original_format != "ris":
        return [], further
    kept = [
        (tag, "\n".join(line for line in value.split("\n") if not line.startswith(IDENTIFIERS_NOTE)))
        for tag, value in reference.original
        if value and tag not in _REWRITTEN and _TAG.fullmatch(tag)
    ]
    displaced = [(tag, value) for tag, value in further if tag in _REWRITTEN or not _TAG.fullmatch(tag)]
    return kept, [(tag, value) for tag, value in displaced if not _is_rewritten_whole(reference, tag, value)]


def _is_rewritten_whole(reference: Reference, tag: str, value: str) -> bool:
    if tag in ("AB", "N2"):
        return plain_line(value) in one_line(reference.abstract)
    if tag == "DO":
        return reference.doi is not None and find_doi([value]) == reference.doi and len(value.split()) == 1
    if tag in ("KW", "AU", "A1"):
        return set(map(plain_line, re.split("\n|; ", value))) <= {*reference.keywords, *reference.authors}
    return (tag, value) in (("TY", _type(reference)), ("PY", str(reference.year)))


def _type(reference: Reference) -> str:
    if reference.original_format == "ris":
        return next((code.split()[0] for tag, code in reference.original if tag == "TY" and code), "JOUR")
    types = {name.lower().replace("section", "chapter") for name in reference.publication_types}
    return next((code for code, name in TYPE_NAMES.items() if name.lower() in types), "JOUR")
