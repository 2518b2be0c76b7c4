"""Spans as a reader would draw them: no stray mark or conjunction at an edge, and brackets in pairs."""

import re
from collections.abc import Iterable, Iterator, Sequence

from picodesk.domain import Span

from ._passages import Passage, TokenSpan

_CLOSER_OF = {"(": ")", "[": "]", "{": "}"}
_CLOSERS = frozenset(_CLOSER_OF.values())
_LINKS = {"and", "or", "but", "versus", "vs", "nor", "than", "of", "into", "were", "was", "is", "are"}
_NEVER_FIRST = _LINKS | {"'s", "’s"}
_NEVER_LAST = (
    _LINKS
    | {"the", "an", "a", "who", "which", "that", "had", "either", "as"}
    | {"with", "without", "in", "to", "for", "by", "at", "on", "from", "during", "after", "between"}
)
# Marks that are part of what they touch: "50%", "HER2+".
_SUFFIXES = frozenset("%+°")
# Alone, these name nothing: a decimal, a route, a unit or a qualifier.
_SCRAP = re.compile(
    r"0+\.0+%?|oral|intravenous|subcutaneous|topical|mg|n|no|whom|total|type|onset|acute|chronic|stable|standard"
)


def tidy_spans(passage: Passage, found: Iterable[TokenSpan]) -> list[Span]:
    """With offsets in code points. Each fine span lies within a top-level span of its element."""
    spans = set(found)
    outer = _merged(piece for span in spans if span.type is None for piece in _tidy(passage, span))
    outer = [s for s in outer if not _SCRAP.fullmatch("".join(passage.words[s.start : s.end]).lower())]
    inner = {
        piece
        for start, end, element, fine_type in spans
        if fine_type is not None
        for parent in outer
        if parent.element is element and parent.start < end and start < parent.end
        for piece in _tidy(
            passage, TokenSpan(max(start, parent.start), min(end, parent.end), element, fine_type)
        )
    }
    return [
        Span(passage.field_at(start), passage.extents[start][0], passage.extents[end - 1][1], element, kind)
        for start, end, element, kind in sorted(
            [*outer, *_merged(inner)], key=lambda s: (s.start, -s.end, s.type or "", s.element)
        )
    ]


def _merged(spans: Iterable[TokenSpan]) -> list[TokenSpan]:
    """Overlapping spans with one label become one."""
    merged: list[TokenSpan] = []
    for span in sorted(spans, key=lambda s: (s.element, s.type or "", s.start)):
        if merged and merged[-1][2:] == span[2:] and span.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged


def _tidy(passage: Passage, span: TokenSpan) -> Iterator[TokenSpan]:
    words, (start, end, *_) = passage.words, span
    if passage.field_at(start) == passage.field_at(min(end, len(words) - 1)):
        unpaired = _unpaired(words, start, end)
        if unpaired and end < len(words) and _CLOSER_OF.get(words[unpaired[-1]]) == words[end]:
            end += any(first <= start and end < last for first, last in passage.sentences)
    for cut in [*_unpaired(words, start, end), end]:
        first, last = _trimmed(passage, start, cut)
        if first < last:
            if (first, last) != (start, cut) and _unpaired(words, first, last):
                yield from _tidy(passage, span._replace(start=first, end=last))
            else:
                yield span._replace(start=first, end=last)
        start = cut + 1


def _unpaired(words: Sequence[str], start: int, end: int) -> list[int]:
    opened: list[int] = []
    stray = []
    for position in range(start, end):
        if words[position] in _CLOSER_OF:
            opened.append(position)
        elif words[position] in _CLOSERS:
            if opened and _CLOSER_OF[words[opened[-1]]] == words[position]:
                opened.pop()
            else:
                stray.append(position)
    return sorted(stray + opened)


def _trimmed(passage: Passage, start: int, end: int) -> tuple[int, int]:
    words, extents = passage.words, passage.extents
    while start < end and (not words[start][0].isalnum() or words[start] in _NEVER_FIRST):
        start += 1
    while start < end:
        word = words[end - 1]
        touches = end - 1 > start and extents[end - 2][1] == extents[end - 1][0]
        if word in _CLOSERS or (word in _SUFFIXES and touches) or word in ("'s", "’s"):
            break
        if word[0].isalnum() and word not in _NEVER_LAST:
            break
        end -= 1
    while start < end and _joins(passage, start - 1):
        start -= 2
    while start < end and _joins(passage, end):
        end += 2
    return start, end


def _joins(passage: Passage, at: int) -> bool:
    """Whether this is the full stop of "H. pylori" or "b.i.d", where no span should begin or end."""
    words = passage.words
    return (
        0 < at < len(words) - 1
        and words[at] == "."
        and len(words[at - 1]) == 1
        and words[at - 1].isalpha()
        and words[at + 1][0].isalpha()
        and words[at + 1].islower()
        and words[at + 1] not in _NEVER_LAST
        and any(first < at < last - 1 for first, last in passage.sentences)
    )
