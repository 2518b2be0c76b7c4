"""RIS in, in every vendor's dialect."""

import re
from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase, digits

from .._common.lists import split_on
from .._common.ris_terms import IDENTIFIERS_NOTE, TYPE_NAMES
from .._common.values import Fields, names_medline, plain_line
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import RecordBuilder, Strays, one_a_line, unwrap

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
# Papers whose venue Scopus and others put under other tags.
_IN_A_VOLUME = frozenset({"CONF", "CPAPER", "CHAP"})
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
# Any of these makes a record.
_TELLING = frozenset({"TI", "T1", "AB", "N2", "AU", "A1", "DO"})
_BETWEEN_RECORDS = re.compile(
    r"Record #(\d{1,9}) of (\d{1,9})|Provider: |Content: text/|Link to the (?:Ovid|External) |<\d+\. ?>"
)
_DOUBTFUL_LINE = re.compile(r"(?:\d+\.|ER)\s*")
_PROPER_END = re.compile(r"^ER {1,2}-", re.M)
_NOTED_PMID = re.compile(r"(?:^PMID: ?|PMID: NLM|^PUBMED )(\d+)", re.M)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(_Splitter(source).records(), "ris", _interpret)


class _Splitter:
    """Finds the records, though ER may be missing or bare, and TY may come late or twice."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._record = RecordBuilder()
        self._strays = Strays()
        # The last record waits, since Ovid can put more of its fields after its ER.
        self._waiting: list[RawRecord | Skipped] = []
        self._has_seen_an_end = False
        self._spacing = ("", "  ")
        # The last "Record #n of N".
        self._counted = (0, 0)

    def records(self) -> Iterator[RawRecord | Skipped]:
        record = self._record
        # A number alone is Ovid's count, and a bare ER an end, only if a new record follows. Otherwise
        # each is a wrapped line.
        held: list[str] = []
        ends_are_bare = not _PROPER_END.search(self._source.head) and self._source.tail().split()[-1:] == [
            "ER"
        ]
        for number, line in enumerate(self._source.lines(), 1):
            if (tag := _ORDINARY_STARTS.get(line[:6])) and not held:
                record.add(number, tag, line[6:])
                continue
            found, line = self._field(line)
            if not found and _DOUBTFUL_LINE.fullmatch(line):
                held.append(line.strip())
                continue
            if held and line.strip():
                is_between = found[2] in ("TY", record.first_tag) if found else _BETWEEN_RECORDS.match(line)
                if not (is_between or (found and "ER" in held and ends_are_bare)):
                    record.continue_field("\n".join(held))
                elif "ER" in held:
                    yield from self._end()
                held = []
            if not found:
                self._add_text(number, line)
            elif found[2] == "ER":
                yield from self._end()
            elif found[2] != "EF":
                if found[2] == "TY":
                    self._spacing = (found[1], found[3])
                    yield from self._begin()
                record.add(number, found[2], line[found.end() :])
        yield from self._end() if "ER" in held else ()
        yield from self._last()

    def _field(self, line: str) -> tuple[re.Match[str] | None, str]:
        found = _FIELD.match(line)
        if found and found[2] == "ER" and (rest := line[found.end() :].strip().lstrip("\ufeff")):
            # Either the seam of two files joined end to end, or a wrapped line about oestrogen receptors.
            return (_FIELD.match(rest), rest) if rest.startswith("TY  -") else (None, line)
        if (
            found
            and found[3] != "  "
            and found.group(1, 3) != self._spacing
            and found[2] not in _UNMISTAKABLE
        ):
            return None, line
        return found, line

    def _add_text(self, number: int, line: str) -> None:
        if between := _BETWEEN_RECORDS.match(line):
            self._counted = (int(between[1]), int(between[2])) if between[1] else self._counted
        elif self._record.tags:
            self._record.continue_field(line)
        elif self._waiting:
            self._strays.add(number, line)

    def _begin(self) -> Iterator[RawRecord | Skipped]:
        if self._is_left_over():
            self._hand_back()
        elif "TY" in self._record.tags and not self._record.tags.isdisjoint(_TELLING):
            yield from self._finish()

    def _end(self) -> Iterator[RawRecord | Skipped]:
        self._has_seen_an_end = True
        return self._finish()

    def _finish(self) -> Iterator[RawRecord | Skipped]:
        if self._record.tags:
            yield from self._waiting
            self._waiting = list(self._record.finish())

    def _is_left_over(self) -> bool:
        """Whether what came since ER starts no record, in a file whose records begin with TY."""
        tags = self._record.tags
        if not (tags and self._waiting and isinstance(last := self._waiting[0], RawRecord)):
            return False
        return last.fields[0][0] == "TY" and "TY" not in tags and tags.isdisjoint(_TELLING)

    def _hand_back(self) -> None:
        for last, more in zip(self._waiting, self._record.finish(), strict=True):
            if isinstance(last, RawRecord) and isinstance(more, RawRecord):
                last.fields.extend(more.fields)

    def _last(self) -> Iterator[RawRecord | Skipped]:
        if self._is_left_over():
            self._hand_back()
        if self._record.tags and (
            self._has_seen_an_end or not self._waiting or self._source.ends_inside_a_line()
        ):
            self._source.warn_of_a_cut("its last record has no closing ER line")
        elif self._counted[0] < self._counted[1]:
            self._source.warn_of_a_cut("it stops at record {} of {}".format(*self._counted))
        self._strays.report(self._source)
        yield from self._finish()
        yield from self._waiting


def _interpret(fields: Fields) -> Values:
    values = by_tag(fields)
    meant = by_meaning(values, _TAGS)
    meant["abstract"] = [unwrap(text) for text in meant["abstract"]]
    meant["authors"] = [
        name for line in one_a_line(meant["authors"]) for name in plain_line(line).split("; ")
    ]
    meant["keywords"] = one_a_line(meant["keywords"])
    if len(meant["keywords"]) == 1:
        meant["keywords"] = split_on("; |；|;(?=[^ -~]|;|$)", meant["keywords"][0])
    # M3 is the type of work, except that Ovid, which has PT, puts a subject there, and old EndNote the DOI.
    types = values.get("PT") or values.get("M3", [])
    meant["doi"] += values.get("M3", ())
    meant["publication_types"] = [
        name for text in types if "10." not in text for name in split_on("[;\n]", text)
    ]
    if not meant["publication_types"]:
        meant["publication_types"] = [TYPE_NAMES[code] for code in values.get("TY", ()) if code in TYPE_NAMES]
    if not meant["journal"] and not _IN_A_VOLUME.isdisjoint(values.get("TY", ())):
        meant["journal"] = [name for tag in ("C3", "BT", "T3") for name in values.get(tag, ())]
    # A title in its own language: EndNote has it in OP, where RefWorks has a page, and Ovid in T2.
    meant["other_title"] = [text for text in values.get("OP", ()) if " " in text and not text[0].isdigit()]
    meant["other_title"] += values.get("T2", ()) if "JF" in values and meant["title"] else ()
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


RIS = Format(
    "ris",
    _SIGN,
    _read,
    r"\n ?TY ?+ ?-(?![^\n]*\nTY)",
    opens=r"TY {1,2}- {1,2}[A-Z]",
    closes=r"\nER {0,2}(?:-|\n)",
)
