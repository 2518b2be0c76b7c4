"""The shipped concepts, each with its names and the concepts under it."""

import gzip
import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from picodesk.domain import RESOURCES
from picodesk.text import singular, spellings

from ._spellings import Spellings

FILE = RESOURCES / "vocabulary" / "vocabulary.jsonl.gz"


class Concept(NamedTuple):
    # The first is the one to show.
    names: list[str]
    # With laboratory codes.
    brands: list[str]
    # These count only in capitals.
    abbreviations: list[str]
    # Kinds of it, members of it if it is a class of drugs, and products that contain it.
    narrower: list[int]
    # Each way of writing its names, in small letters, and its brands: with the number of that phrase.
    searched: dict[str, int]


def name_key(words: Sequence[str], spelled: Spellings) -> str:
    """The same for a name's plural, its other spelling, and its words spaced, hyphenated or joined."""
    if not words:
        return ""
    *first, last = map(spelled.us, words)
    return singular("".join(first) + last)


class Vocabulary:
    def __init__(self, path: Path) -> None:
        # One long JSON text would hold Python's lock, and so the window, for a tenth of a second.
        pairs, abbreviations, keys, numbers, *concepts = gzip.decompress(path.read_bytes()).split(b"\n")
        self.spellings = Spellings(json.loads(pairs))
        self._abbreviations: dict[str, list[int]] = json.loads(abbreviations)
        # In order. Beside each is the number of a concept with that name.
        self._keys: list[str] = json.loads(keys)
        self._numbers: list[int] = json.loads(numbers)
        # Each stays a line of JSON until it is asked for.
        self._concepts = concepts

    def __getitem__(self, number: int) -> Concept:
        return Concept(*json.loads(self._concepts[number].decode()))

    def key(self, words: Sequence[str]) -> str:
        return name_key(words, self.spellings)

    def named(self, words: Sequence[str]) -> list[int]:
        """The concepts of this name or brand. "Amphetamine" is a drug, though "Amphetamines" are a class."""
        key = self.key(words)
        start = end = bisect_left(self._keys, key)
        while self._keys[end : end + 1] == [key]:
            end += 1
        numbers = self._numbers[start:end]
        if len(numbers) < 2:
            return numbers
        return [n for n in numbers if list(words) in map(spellings, self[n].names)] or numbers

    def abbreviated(self, short: str) -> list[int]:
        """`short` is a `short_key`."""
        return self._abbreviations.get(short, [])

    def starts_a_name(self, letters: str) -> bool:
        at = bisect_left(self._keys, letters)
        return at < len(self._keys) and self._keys[at].startswith(letters)

    def under(self, numbers: Sequence[int]) -> Iterator[Concept]:
        """Every narrower concept, the nearest first."""
        seen, level = set(numbers), [self[number] for number in numbers]
        while level:
            fresh = [n for n in dict.fromkeys(n for each in level for n in each.narrower) if n not in seen]
            seen.update(fresh)
            level = [self[number] for number in fresh]
            yield from level

    @cached_property
    def broader(self) -> dict[int, list[int]]:
        """One step up from each concept."""
        above: dict[int, list[int]] = {}
        for number in range(len(self._concepts)):
            for narrower in self[number].narrower:
                above.setdefault(narrower, []).append(number)
        return above


@cache
def shipped() -> Vocabulary:
    return Vocabulary(FILE)
