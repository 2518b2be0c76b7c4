"""Sentences and section headings, as offsets into the text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import sentencex


class Sentence(NamedTuple):
    start: int
    end: int
    is_heading: bool = False


_HEADING_WORDS = """
abstract aim analysis animal application approach assessment background case classification clinical
collection comparison conclusion context criteria data design disclosure discussion dissemination
eligibility end endpoint ethics evidence experimental exposure extraction financial finding funding goal
highlight hypothesis impact implication importance information interpretation intervention introduction key
level limitation main material measure measurement method methodology number object objective other outcome
participant patient point population practice primary principal procedure purpose question rationale
recommendation registration relevance research result sample search secondary selection setting significance
source statement strategy study subject summary synthesis trial type unlabelled
"""
# These seldom open a sentence before a capital letter, so they need no colon to be a heading.
_SURE_WORDS = "aim background conclusion finding interpretation introduction method objective purpose result"
_WORD = rf"(?:{'|'.join(_HEADING_WORDS.split())})(?:s|\(s\))?"
_SURE = rf"(?:{'|'.join(_SURE_WORDS.split())})s?"
_JOINER = r"(?:,? (?:and|or|of|of the|&) |, | ?/ ?| )"
_HEADING = re.compile(
    r"(?=[A-Z])(?:^|(?<=[.?!])|(?<=[.?!)] )|(?<=[.?!]  ))(?:"
    # Any capitals before a colon; known words before a colon or alone; known capitals; the surest words.
    r"[A-Z]{5,20}(?:[ ,/&'’-]{1,3}[A-Z]{1,20}){0,6} ?:"
    rf"|(?i:{_WORD}(?:{_JOINER}{_WORD}){{0,5}})(?: ?:|\.?$)"
    rf"|{_WORD.upper()}(?:{_JOINER.upper()}{_WORD.upper()}){{0,5}}"
    r"(?:\.(?= )|(?= (?![A-Z]{2,} [A-Z]{2,} [A-Z]{2})))"
    rf"|(?i:(?:{_WORD} and )?{_SURE}(?: and {_WORD})?)(?:\.| [-–—])?(?= [A-Z0-9])"
    r")"
)
_LINE = re.compile(r"\S(?:[^\n\r\u2028\u2029]*\S)?")
# The splitter's time is not linear in every text, so it reads a long paragraph in pieces.
_PIECE = re.compile(r".{1,4000}\Z|.{1,4000}[.?!] |.{1,4000}\s|.{1,4000}", re.DOTALL)
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def sentences(text: str, headings: bool = True) -> list[Sentence]:
    """In order, without the space around them. None crosses a line break or a heading."""
    found: list[Sentence] = []
    for line in _LINE.finditer(text):
        start = line.start()
        for heading in _HEADING.finditer(line[0]) if headings else ():
            found += _split(text, start, line.start() + heading.start())
            start = line.start() + heading.end()
            found.append(Sentence(line.start() + heading.start(), start, is_heading=True))
        found += _split(text, start, line.end())
    return found


def _split(text: str, start: int, end: int) -> Iterator[Sentence]:
    for piece in _PIECE.finditer(text, start, end):
        boundaries = sentencex.get_sentence_boundaries("en", _SURROGATE.sub("\ufffd", piece[0]))
        starts = sorted({0, *(boundary["start_index"] for boundary in boundaries)})
        for first, last in zip(starts, [*starts[1:], None], strict=True):
            sentence = piece[0][first:last]
            if bare := sentence.strip():
                at = piece.start() + first + len(sentence) - len(sentence.lstrip())
                yield Sentence(at, at + len(bare))
