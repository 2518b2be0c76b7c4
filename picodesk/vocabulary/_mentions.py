"""Finds the concepts that a text names."""

import re
from collections.abc import Iterator
from functools import lru_cache

from picodesk.text import SEARCH_WORD, STOP_WORDS, spelling, spellings

from ._concepts import shipped

# No name runs across these.
_BREAK = re.compile(r"[.;:,!?]\s|[\n()\[\]]")


def concept_name(term: str) -> str:
    """One name for every form of a concept: "Imigran" gives "Sumatriptan". Empty if the term names none."""
    numbers = shipped().named(spellings(term))
    return _names(numbers[0], broader=False)[0] if numbers else ""


def concepts_in(text: str, *, broader: bool = False) -> list[str]:
    """A name for each mention, in order. With `broader`, each is followed by every concept above it."""
    return [
        name
        for clause in _BREAK.split(text)
        for _, _, number in _mentioned(spellings(clause))
        for name in _names(number, broader=broader)
    ]


def concept_mentions(text: str) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Each mention's start and end, and the names of its concept and of every concept above it."""
    breaks = [0, *(at for found in _BREAK.finditer(text) for at in found.span()), len(text)]
    for start, end in zip(breaks[::2], breaks[1::2], strict=True):
        words = list(SEARCH_WORD.finditer(text, start, end))
        for first, after, number in _mentioned([spelling(word[1]) for word in words]):
            yield words[first].start(), words[after - 1].end(), _names(number, broader=True)


def _mentioned(words: list[str]) -> Iterator[tuple[int, int, int]]:
    """The longest name at each place: its first word, the word after it, and its concept."""
    at = 0
    while at < len(words):
        found, after, goes_on, end = None, at + 1, words[at] not in STOP_WORDS, at
        while goes_on and end < len(words):
            end += 1
            number, goes_on = _looked_up(tuple(words[at:end]))
            if number is not None:
                found, after = number, end
        if found is not None:
            yield at, after, found
        at = after


@lru_cache(maxsize=200_000)
def _looked_up(words: tuple[str, ...]) -> tuple[int | None, bool]:
    """The concept of this name, and whether a longer name starts this way."""
    vocabulary = shipped()
    # Joined, "stat in" would be a name. But "vitamin A" and "type I" end with stop words.
    numbers = vocabulary.named(words) if words[-1] not in STOP_WORDS - {"a", "i"} else []
    return next(iter(numbers), None), vocabulary.starts_a_name("".join(map(vocabulary.spellings.us, words)))


@lru_cache(maxsize=50_000)
def _names(number: int, *, broader: bool) -> tuple[str, ...]:
    vocabulary, numbers = shipped(), [number]
    for each in numbers if broader else ():
        numbers += [above for above in vocabulary.broader.get(each, ()) if above not in numbers]
    return tuple(vocabulary[each].names[0] for each in numbers)
