"""Frozen word vectors, with a guess from its spelling for a word that has none."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from picodesk.text import fold

from ._passages import zero_digits

WORD_LENGTH = 18
# Printable ASCII stands for itself; 0 pads, and the other control codes are free for marks.
ALPHABET_SIZE = 128
_WORD_START, _WORD_END, _OTHER_LETTER, _OTHER_MARK = 1, 2, 3, 4
# Vectors are kept as bytes, in steps of this share of a standard deviation.
_STEP = 1 / 32
_LONGEST_AFFIX, _SHORTEST_AFFIX = 12, 3
_MOST_RELATIVES = 64


class Entry(NamedTuple):
    key: str
    known: bool
    vector: np.ndarray
    characters: bytes


def standardised(vectors: np.ndarray) -> np.ndarray:
    """Centred, and each row scaled to a mean square of one."""
    centred = vectors - vectors.mean(0)
    return centred / np.maximum(np.sqrt((centred**2).mean(1, keepdims=True)), 1e-9)


class Lexicon:
    def __init__(self, words: Sequence[str], table: np.ndarray) -> None:
        if table.ndim != 2 or len(words) != len(table):
            raise ValueError("the words and their vectors differ in number")
        self.words = list(words)
        self.table = table
        self.width: int = table.shape[1]
        self._rows = {word: row for row, word in enumerate(words)}
        self._forwards = sorted(words)
        self._backwards = sorted(word[::-1] for word in words)
        self._cached_entry = lru_cache(maxsize=10_000)(self._entry)

    @classmethod
    def from_vectors(cls, words: Sequence[str], vectors: np.ndarray) -> Self:
        """Of words that differ only in case, accents or digits, the first is kept."""
        rows: dict[str, int] = {}
        for row, word in enumerate(words):
            rows.setdefault(zero_digits(fold(word)), row)
        steps = standardised(vectors[list(rows.values())]) / _STEP
        return cls(list(rows), steps.round().clip(-127, 127).astype(np.int8))

    def entry(self, word: str) -> Entry:
        return self._cached_entry(word if len(word) <= 80 else word[:40] + word[-40:])

    def _entry(self, word: str) -> Entry:
        key = fold(word)
        known = key in self._rows
        parts = [key] if known else key.split("-")
        vector = sum(map(self._vector, parts)) * (_STEP / len(parts))
        return Entry(key, known, np.asarray(vector, np.float32), _characters(word))

    def _vector(self, word: str) -> np.ndarray:
        if word in self._rows:
            return self.table[self._rows[word]].astype(np.float32)
        # Endings tell a drug's class (-olol, -mab), and beginnings a word's stem.
        same_start = _relatives(self._forwards, word)
        same_end = [relative[::-1] for relative in _relatives(self._backwards, word[::-1])]
        vector = np.zeros(self.width, np.float32)
        for relatives in filter(None, (same_start, same_end)):
            vector += self.table[[self._rows[relative] for relative in relatives]].mean(0) / 2
        return vector


def _relatives(ordered: list[str], word: str) -> list[str]:
    """An even sample of the words that share the longest beginning with this one."""
    for length in range(min(len(word), _LONGEST_AFFIX), _SHORTEST_AFFIX - 1, -1):
        first = bisect_left(ordered, word[:length])
        last = bisect_left(ordered, word[:length] + "\U0010ffff", first)
        if last > first:
            return ordered[first : last : (last - first) // _MOST_RELATIVES + 1]
    return []


def _characters(word: str) -> bytes:
    if len(word) > WORD_LENGTH - 2:
        word = word[:7] + word[9 - WORD_LENGTH :]
    codes = [ord(c) if " " < c <= "~" else _OTHER_LETTER if c.isalpha() else _OTHER_MARK for c in word]
    return bytes([_WORD_START, *codes, _WORD_END]).ljust(WORD_LENGTH, b"\0")
