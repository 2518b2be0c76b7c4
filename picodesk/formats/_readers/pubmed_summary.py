"""PubMed's "Summary (text)": numbered citations in prose, without abstracts."""

import re
from collections.abc import Iterable, Iterator

from .._common.lists import split_on
from .._common.names import GROUP
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._vendors.pubmed import BEFORE_THE_DATE, VOLUME_ISSUE_PAGES

_SIGN = re.compile(r"\A\s{0,99}\d{1,6}: (?=[\s\S]{0,20000}?PMID:\s\d)")
_NUMBER = re.compile(r"\d{1,6}: ")
# The authors end at the first full stop, unless that is inside a name such as "St. John A".
_AUTHORS_END = re.compile(r"(?<!\bSt)\. ")
_NAME = re.compile(r"[^,;:]{1,60} [^\W\d_a-z]{1,4}(?: Jr| Sr| \d\w\w)?(?:[,;]|$)")
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")
_LATER_NOTICES = re.compile(
    r" (?:Erratum|Update|Retraction|Comment|Corrected and republished) (?:in|of|for|on):"
)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    source.warnings.append(
        f"{source.name} is PubMed's Summary (text), which has no abstracts. "
        "Export the search again: Save, format PubMed."
    )
    return entries(_records(source.lines()), "pubmed-summary", _interpret)


def _records(lines: Iterable[str]) -> Iterator[RawRecord | Skipped]:
    cited: list[str] = []
    start, may_begin = 0, True
    for number, line in enumerate(map(str.strip, lines), 1):
        if may_begin and (found := _NUMBER.match(line)):
            if cited:
                yield _record(start, cited)
            start, cited = number, [line[found.end() :]]
        elif line:
            cited.append(line)
        may_begin = not line or "PMID" in "".join(cited[-2:])
    if cited:
        yield _record(start, cited)


def _record(line: int, lines: list[str]) -> RawRecord | Skipped:
    # PubMed also wraps after a hyphen, inside a word or a DOI.
    text = "".join(part if part.endswith("-") and part[-2:] != " -" else f"{part} " for part in lines).strip()
    return (
        RawRecord(line, [("citation", text)])
        if "PMID:" in text
        else Skipped(line, "the citation has no PMID")
    )


def _interpret(fields: Fields) -> Values:
    whole = "".join(value for _, value in fields)
    cited = _LATER_NOTICES.split(whole)[0]
    meant = {
        "pmid": re.findall(r"PMID: (\d+)", whole)[-1:],
        "identifiers": re.findall(r"PMCID: (\w+)", whole),
    }
    meant["doi"] = re.findall(r"doi: (\S+)", cited)
    names, *rest = _AUTHORS_END.split(cited, maxsplit=1)
    # A title can stand first, with only the journal between it and the date.
    if (
        rest
        and (_NAME.match(names) or GROUP.search(names))
        and _SENTENCE_END.search(BEFORE_THE_DATE.split(rest[0])[0])
    ):
        meant["authors"], cited = split_on("[,;]", names), rest[0]
    before, *after = BEFORE_THE_DATE.split(cited, maxsplit=1)
    *sentences, journal = _SENTENCE_END.split(before)
    if after and sentences:
        meant["title"], meant["journal"] = [" ".join(sentences).removesuffix(".")], [journal]
    else:
        meant["title"] = [_SENTENCE_END.split(before)[0].removesuffix(".")]
    meant["year"] = after
    if after and (found := VOLUME_ISSUE_PAGES.match(after[0])):
        meant["volume"], meant["issue"], meant["pages"] = ([part] for part in found.groups(""))
    return meant


PUBMED_SUMMARY = Format("pubmed-summary", _SIGN, _read, r"PMID:\s", database="PubMed", is_general=True)
