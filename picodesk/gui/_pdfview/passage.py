"""A stretch of a PDF's text, which may run over pages, and how it grows by words and sentences."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from picodesk.text import sentences

# A page, counted from 0, and an offset in its text.
Place = tuple[int, int]
_WORD = re.compile(r"\w+(?:[-'’.·]\w+)*|\S")


class Passage(NamedTuple):
    start: Place
    end: Place

    def on(self, page: int, length: int) -> tuple[int, int]:
        """Its offsets in a page of this length. They are equal if it does not touch the page."""
        if not self.start[0] <= page <= self.end[0]:
            return 0, 0
        return self.start[1] * (page == self.start[0]), self.end[1] if page == self.end[0] else length

    def text(self, texts: Mapping[int, str]) -> str:
        pages = ((page, texts.get(page, "")) for page in range(self.start[0], self.end[0] + 1))
        return "\n".join(text[slice(*self.on(page, len(text)))] for page, text in pages).strip()


def _units(text: str, by_sentence: bool) -> list[tuple[int, int]]:
    if by_sentence:
        return [(sentence.start, sentence.end) for sentence in sentences(text)]
    return [word.span() for word in _WORD.finditer(text)]


def widened(passage: Passage, texts: Mapping[int, str], *, by_sentence: bool) -> Passage:
    """To whole words or sentences."""
    (first, start), (last, end) = passage
    starts = [at for at, _ in _units(texts.get(first, ""), by_sentence) if at <= start]
    ends = [at for _, at in _units(texts.get(last, ""), by_sentence) if at >= end]
    return Passage((first, max(starts, default=start)), (last, min(ends, default=end)))


def moved(place: Place, texts: Mapping[int, str], step: int, *, by_sentence: bool) -> Place:
    """To the end of the next word or sentence or, if `step` is negative, to the start of the one before."""
    page, offset = place
    units = _units(texts.get(page, ""), by_sentence)
    if step > 0:
        beyond = (page + 1, 0) if page + 1 in texts else place
        return next(((page, end) for _, end in units if end > offset), beyond)
    before = (page - 1, len(texts[page - 1])) if page - 1 in texts else place
    return next(((page, start) for start, _ in reversed(units) if start < offset), before)
