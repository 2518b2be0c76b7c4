"""PubMed's "Abstract (text)": paragraphs without labels, in a fixed order."""

import re
from collections.abc import Iterator

from .._common.names import GROUP, split_authors
from .._common.values import Fields, one_line
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import RecordBuilder, paragraphs, unwrap
from .._vendors.pubmed import BEFORE_THE_DATE, VOLUME_ISSUE_PAGES

# The citation, and after a blank line the title. A summary is one paragraph that ends with the PMID.
_SIGN = re.compile(
    # A single record has no number.
    r"\A\s{0,99}(?:\d{1,6}[.:] |(?=[A-Z][^\n,\t;]{1,99}\. (?:1[89]|20)\d\d[ ;:.]))"
    r"(?:(?![^\n]*PMID:)[^\n]{1,999}\n){1,9}\n(?=[\s\S]{0,100000}?\nPMID: \d)"
)
_NUMBER = re.compile(r"(\d{1,6})[.:] ")
_RETRACTED = "RETRACTED ARTICLE"
_LONGEST_GROUP = 200
_LABELS = {
    "language": r"\[Article in ",
    "affiliations": r"Author information:",
    "collaborators": r"Collaborators:",
    "notices": r"(?:Comment|Erratum|Update|Retraction|(?:Corrected|Retracted) and republished|Republished"
    r"|Expression of concern|Dataset (?:described|use reported)|Summary for patients|Original report|Reprint)"
    r" (?:in|on|for|of|from):?(?:\n|$)|RETRACTED ARTICLE",
    "copyright": r"©|Copyright\b|\([cC]\) ?\d{4}|Published by |This article is protected by copyright",
    "conflicts": r"Conflict of interest statement:",
    "other abstract": r"Publisher: |Plain Language Summary: ",
    "book": r"In: ",
    "numbers": r"(?:DOI|PMCID|PMID): ",
}
_LABEL = re.compile("|".join(f"({pattern})" for pattern in _LABELS.values()))
_PUBLISHED = re.compile(r"\A[^\n]{0,99}: [\s\S]{0,199};\s\d{4}\b")
_NUMBERS = re.compile(_LABELS["numbers"])
_PMID = re.compile(r"^PMID: (\d+)", re.M)
_AFFILIATION_MARK = re.compile(r"\((?:\d{1,4}|#)\)")
_AUTHORS = re.compile(r"[^,;:.]{1,60} [^\W\d_a-z]{1,4}(?: Jr| Sr| \d\w\w)?(?:[,;(]|\.$)|\[No authors listed")


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(_records(source), "pubmed-abstracts", _interpret)


def _records(source: Source) -> Iterator[RawRecord | Skipped]:
    record = RecordBuilder()
    # An abstract can have numbered paragraphs, so a record begins only after the last one's PMID.
    is_closed, count = True, 0
    for number, lines in _paragraphs(source):
        text = "\n".join(lines)
        found = _NUMBER.match(text)
        is_next = found and (
            int(found[1]) == count + 1 or "conflicts" not in record.tags or _is_citation(text)
        )
        if is_closed and (is_next or not record.tags):
            yield from record.finish()
            count, text, is_closed = int(found[1]) if found else 0, text[found.end() if found else 0 :], False
        if text.startswith(_RETRACTED) and not record.tags:
            record.add(number, "notices", _RETRACTED)
            text = text.removeprefix(_RETRACTED).strip()
        if text:
            record.add(number, _label(text, record.tags, is_closed), text)
        is_closed = is_closed or bool(_PMID.search(text))
    if not is_closed:
        source.warn_of_a_cut("its last record has no closing PMID")
    yield from record.finish()


def _paragraphs(source: Source) -> Iterator[tuple[int, list[str]]]:
    """No blank line parts a publisher's abstract from the numbers that close its record."""
    for number, lines in paragraphs(source.lines()):
        end = len(lines)
        while end and _PMID.match(lines[-1]) and _NUMBERS.match(lines[end - 1]):
            end -= 1
        yield from ((number + at, part) for at, part in ((0, lines[:end]), (end, lines[end:])) if part)


def _is_citation(text: str) -> bool:
    return BEFORE_THE_DATE.search(one_line(text) + ".") is not None


def _label(text: str, earlier: set[str], is_closed: bool) -> str:
    if earlier <= {"notices"}:
        return "citation" if _is_citation(text) else "title"
    found = _LABEL.match(text)
    label = list(_LABELS)[(found.lastindex or 1) - 1] if found else ""
    if "title" not in earlier and label not in ("notices", "numbers"):
        return "title"
    if label or is_closed:
        return label or "conflicts"
    if earlier.isdisjoint(("authors", "abstract", "affiliations")):
        line = one_line(text)
        # Even an article with no authors says so here.
        is_a_name = GROUP.search(line) or (
            "citation" in earlier and len(line) < _LONGEST_GROUP and ":" not in line
        )
        if _AUTHORS.match(line) or _AFFILIATION_MARK.search(line[-8:]) or (is_a_name and ". " not in line):
            return "authors"
    # A book has its publisher where an article has its journal.
    return "book" if earlier.isdisjoint(("citation", "book")) and _PUBLISHED.search(text) else "abstract"


def _interpret(fields: Fields) -> Values:
    values = by_tag(fields)

    def line(label: str) -> str:
        return one_line(" ".join(values.get(label, ())))

    citation = line("citation")
    journal, *dated = BEFORE_THE_DATE.split(f"{citation}.", maxsplit=1)
    meant = {
        "title": [line("title")],
        "abstract": list(map(unwrap, values.get("abstract", ()))),
        "other_abstract": [
            text.partition(": ")[2].replace("\n", " ") for text in values.get("other abstract", ())
        ],
        "authors": split_authors(_AFFILIATION_MARK.sub("", line("authors")).removesuffix(".")),
        "journal": [journal if dated else line("book").removeprefix("In: ").partition(". ")[0]],
        "year": dated or [line("book").rpartition("; ")[2]],
        "doi": [line("numbers"), *re.findall(r"doi: (\S+)", citation)],
        "pmid": _PMID.findall("\n".join(values.get("numbers", ()))),
        "identifiers": [line("numbers")],
        "publication_types": ["Retracted Publication"] * (_RETRACTED in values.get("notices", ())),
        "language": re.findall(r"Article in (\w+)", line("language")),
    }
    if dated and (found := VOLUME_ISSUE_PAGES.match(dated[0])):
        meant["volume"], meant["issue"], meant["pages"] = ([part] for part in found.groups(""))
    return meant


PUBMED_ABSTRACTS = Format(
    "pubmed-abstracts",
    _SIGN,
    _read,
    r"\nPMID: \d+(?: +\[[\w -]+\])? *\n",
    database="PubMed",
    counts_exactly=True,
)
