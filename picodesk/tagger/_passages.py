"""A title and abstract as runs of words, short enough for a network to read at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from picodesk.domain import Element, TextField
from picodesk.text import Extent, sentences, tokens

_LONGEST_SENTENCE = 256
_ZEROS = str.maketrans("123456789", "0" * 9)


class TokenSpan(NamedTuple):
    """Counts a passage's words, end exclusive."""

    start: int
    end: int
    element: Element
    type: str | None = None


@dataclass(frozen=True, slots=True)
class Labels:
    spans: list[TokenSpan]
    # Top-level spans whose fine types nobody recorded.
    untyped: list[TokenSpan]
    # Stretches in which nobody looked for that element.
    unread: Sequence[TokenSpan] = ()
    # Whose rules the spans follow: 0 for the main corpus, then each expert corpus in turn.
    guideline: int = 0


@dataclass(slots=True)
class Passage:
    words: list[str] = field(default_factory=list)
    # Each word's place in the title, for the first `title_length` words, or else in the abstract.
    extents: list[Extent] = field(default_factory=list)
    title_length: int = 0
    # Ranges of words. A span lies within one, and headings lie between them.
    sentences: list[Extent] = field(default_factory=list)

    def field_at(self, position: int) -> TextField:
        return "title" if position < self.title_length else "abstract"


def zero_digits(text: str) -> str:
    return text.translate(_ZEROS)


def passages(title: str, abstract: str, longest: int) -> list[Passage]:
    """Whole sentences, joined while they fit in `longest` words."""
    found: list[Passage] = []
    for is_title, text in ((True, title), (False, abstract)):
        for words, extents, is_heading in _sentences(text, is_title):
            if not found or len(found[-1].words) + len(words) > longest:
                found.append(Passage())
            passage = found[-1]
            if not is_heading:
                passage.sentences.append((len(passage.words), len(passage.words) + len(words)))
            passage.words += words
            passage.extents += extents
            passage.title_length += len(words) * is_title
    return [passage for passage in found if passage.sentences]


def _sentences(text: str, is_title: bool) -> Iterator[tuple[list[str], list[Extent], bool]]:
    zeroed = zero_digits(text)
    for start, end, is_heading in sentences(text, headings=not is_title):
        extents = tokens(text, start, end)
        if is_heading:
            # However a database prints its headings, the network sees them as in the training corpus.
            extents = [(first, last) for first, last in extents if text[first:last] not in ":.-–—"]
        words = [zeroed[first:last] for first, last in extents]
        if is_heading:
            words = [word.upper() for word in words]
        elif text[start:end].isupper():
            # Otherwise each word would look like an abbreviation.
            words = [word.lower() for word in words]
        for first in range(0, len(words), _LONGEST_SENTENCE):
            last = first + _LONGEST_SENTENCE
            yield words[first:last], extents[first:last], is_heading
