"""Ovid's text with long labels: a field's name on one line, and its text indented below."""

import re
from collections.abc import Iterator

from .._common.column_names import column_key
from .._common.lists import split_on
from .._common.values import Fields, one_line
from .._contents import Entry, Skipped
from .._parsing.fields import Values, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import labelled_records, noting_a_cut, one_a_line
from .._vendors import ovid

_OPENS = r"<\d{1,9}\.? ?> *\n{1,3}[A-Z][A-Za-z /]{2,40}\n[ \t]"
_LABEL = re.compile(r"[A-Z][\w /&()',.#-]{1,60}(?<![. ])\s*")
# The tag that the same field has in Ovid's other formats. The databases differ in their labels.
_TAGS = {
    "Title": "TI",
    "Original Title": "OT",
    "Abstract": "AB",
    "Authors Full Name": "FA",
    "Author": "AU",
    "Authors": "AU",
    "Corporate Author": "CA",
    "Source": "SO",
    "Year of Publication": "YR",
    "Date of Publication": "DP",
    "Publication Date": "DP",
    "Journal Name": "JN",
    "Volume": "VO",
    "Issue/Part": "IP",
    "Pages": "PG",
    "DOI": "DO",
    "DOI Number": "DO",
    "Digital Object Identifier": "DO",
    "PMID": "PM",
    "PubMed ID": "PM",
    "MeSH Subject Headings": "MH",
    "Subject Headings": "SH",
    "Keyword": "KW",
    "Keywords": "KW",
    "Author Keywords": "KW",
    "Keyword Heading": "KF",
    "Key Concepts": "ID",
    "Publication Type": "PT",
    "Language": "LG",
    "URL": "UR",
    "ISSN": "IS",
    "ISSN Print": "IS",
    "ISSN Electronic": "ES",
    "ISBN": "IB",
    "Unique Identifier": "UI",
    "Accession Number": "AN",
    "Database": "DB",
    "Status": "ST",
    "Clinical Trial Number": "CN",
}
_BY_KEY = {column_key(label): tag for label, tag in _TAGS.items()}
# ".[Article]" and ". [Review] [45 refs]". A translated title is all in brackets, and stays.
_TITLE_NOTES = re.compile(r"(?<=[.?!])(?: ?\[[^\[\]]{1,40}\]){1,4}\.?$")
# Journals@Ovid numbers each author's institutions, and adds degrees, which a semicolon parts too.
_DEGREE = r"(?:PhD|PharmD|DrPH|MD|MBBS|[MB]Sc?|[MB]SN|MPH|MBA|RN|DNP|F[AR][A-Z]{2,4})\b"
_AFTER_A_NAME = re.compile(rf"(?<=[^\d,]) (?:\d|\*|\[Ed\]|{_DEGREE}).*")
_ONLY_DEGREES = re.compile(rf"(?:{_DEGREE}|[ ,*\d])++")
_BETWEEN_NAMES = r"[;\n]| {2}"
_ENDS_WITH_A_STOP = ("DO", "PM", "LG", "PT", "UI", "AN", "YR", "KW", "KF", "ID")


def _read(source: Source) -> Iterator[Entry | Skipped]:
    records = labelled_records(source.lines(), ovid.NUMBER_LINE, _LABEL, _TAGS)
    return entries(noting_a_cut(source, records), "ovid-labelled", _interpret)


def _interpret(fields: Fields) -> Values:
    values = by_tag([(_BY_KEY.get(column_key(label), label), text) for label, text in fields])
    titles = values.get("Chapter Title") or values.get("TI", [])
    values["TI"] = [_TITLE_NOTES.sub("", one_line(title)) for title in titles]
    for tag in ("FA", "AU"):
        if tag in values:
            values[tag] = _names("\n".join(values[tag]))
    for tag in values.keys() & _ENDS_WITH_A_STOP:
        values[tag] = [text.removesuffix(".") for text in one_a_line(values[tag])]
    values.setdefault("UR", []).extend(text for label, text in fields if label.startswith("Link to the Ovid"))
    if any(label.startswith(("NLM ", "Record Owner")) for label, _ in fields):
        values.setdefault("DB", []).append("MEDLINE")
    return ovid.interpret(values)


def _names(text: str) -> list[str]:
    names = split_on(_BETWEEN_NAMES, text)
    # Without a comma, MD is a pair of initials.
    return [
        _AFTER_A_NAME.sub("", name).rstrip(",") if "," in name else name.removesuffix(" [Ed]")
        for name in names
        if not _ONLY_DEGREES.fullmatch(name)
    ]


OVID_LABELLED = Format("ovid-labelled", re.compile(f"^{_OPENS}", re.M), _read, r"\n<\d", _OPENS)
