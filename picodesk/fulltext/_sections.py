"""Where an article's Methods, Results and other usual sections begin."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from picodesk.text import fold

from ._page_text import Line


class Section(StrEnum):
    INTRODUCTION = "Introduction"
    METHODS = "Methods"
    RESULTS = "Results"
    DISCUSSION = "Discussion"
    CONCLUSIONS = "Conclusions"
    REFERENCES = "References"


class Heading(NamedTuple):
    section: Section
    page: int
    top: float
    size: float
    # How many characters of the page come before it.
    offset: int


_STUDIED = "(?:materials?|patients?|subjects?|participants|(?:study|research)?design|data|population|animals)"
_METHODS = "method(?:s|ology)?"
# Matched against a whole line's letters, since headings are often letter-spaced.
_WORDINGS = {
    Section.INTRODUCTION: "introduction(?:andbackground)?|background",
    Section.METHODS: f"(?:{_STUDIED}{{1,2}}(?:and)?|online|research|star|study)?{_METHODS}"
    f"(?:(?:and)?(?:{_STUDIED}|analysis|procedures))?|experimental(?:procedures|section)",
    Section.RESULTS: "results?(?:and(?:discussion|analysis))?|findings",
    Section.DISCUSSION: "(?:general|overall)?discussion(?:andconclusions?)?|comment",
    Section.CONCLUSIONS: "conclusions?",
    Section.REFERENCES: "references?(?:list|cited)?|bibliography|literaturecited",
}
_HEADING = re.compile("|".join(f"(?P<{section}>{wording})" for section, wording in _WORDINGS.items()))
_NUMBERED = re.compile(r"\W*(?:\d{1,2}\b|[IVX]{1,4}\.)?[\W_]*(?P<words>[A-Z][^\d.,;)]{5,60})\.?")
# A structured abstract has the same headings as the article, but little text between them.
_LONGEST_ABSTRACT = 4500


def headings_on(page: int, lines: Iterable[Line]) -> list[Heading]:
    """Lines that read like a section's heading. `find_sections` chooses among them."""
    headings, offset = [], 0
    for line in lines:
        numbered = _NUMBERED.fullmatch(line.text)
        if numbered and (found := _HEADING.fullmatch(re.sub(r"\W", "", fold(numbered["words"])))):
            headings.append(Heading(Section(found.lastgroup or ""), page, line.top, line.size, offset))
        offset += len(line.text) + 1
    return headings


def find_sections(headings: Sequence[Heading], page_lengths: Sequence[int]) -> list[Heading]:
    """In order. An article that reports two studies has two Methods."""
    body = headings[_abstract_end(headings, page_lengths) :]
    # Smaller type with the same words heads a table's column or a paragraph.
    largest = {heading.section: heading.size for heading in sorted(body, key=lambda heading: heading.size)}
    kept = (heading for heading in body if heading.size >= 0.95 * largest[heading.section])
    return [next(repeats) for _, repeats in groupby(kept, key=lambda heading: heading.section)]


def _abstract_end(headings: Sequence[Heading], page_lengths: Sequence[int]) -> int:
    """How many of the first headings belong to the abstract."""
    sections = [heading.section for heading in headings]
    for at, last in enumerate(headings[:5]):
        if last.section in (Section.DISCUSSION, Section.CONCLUSIONS):
            length = sum(page_lengths[headings[0].page : last.page]) + last.offset - headings[0].offset
            article_follows = bool({Section.INTRODUCTION, Section.RESULTS} & set(sections[at:]))
            return at + 1 if article_follows and length < _LONGEST_ABSTRACT else 0
    return 0
