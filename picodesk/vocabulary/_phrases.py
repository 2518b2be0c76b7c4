"""Every name that a search may add, as numbered stems, so that the index can note them as it reads."""

import gzip
import zlib
from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

from ._concepts import FILE


def phrases_beside(vocabulary: Path) -> Path:
    return vocabulary.with_name("phrases.txt.gz")


@cache
def phrases_version() -> int:
    """Changes with the phrases, and so with their numbers."""
    return zlib.crc32(phrases_beside(FILE).read_bytes())


@cache
def _phrases() -> list[str]:
    """In order. A phrase's place is its number."""
    return gzip.decompress(phrases_beside(FILE).read_bytes()).decode().split("\n")


def phrases_in(stems: Sequence[str]) -> Iterator[int]:
    """Wherever they stand, also inside one another."""
    count = len(stems)
    for after, (phrase, number, followers) in enumerate(map(_looked_up, stems), 1):
        if number is not None:
            yield number
        while after < count and stems[after] in followers:
            phrase, number, followers = _looked_up(f"{phrase} {stems[after]}")
            after += 1
            if number is not None:
                yield number


@lru_cache(maxsize=30_000)
def _looked_up(phrase: str) -> tuple[str, int | None, Container[str]]:
    """With its number, and the words that follow it in longer phrases."""
    phrases = _phrases()
    # "!" is the next character after a space.
    start, end = bisect_left(phrases, phrase), bisect_left(phrases, f"{phrase}!")
    followers = {longer[len(phrase) + 1 :].partition(" ")[0] for longer in phrases[start:end]}
    return phrase, start if "" in followers else None, followers - {""} or ()
