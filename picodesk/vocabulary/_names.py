"""Everything that a search for some concepts should also find."""

from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ._abbreviations import short_key
from ._concepts import shipped

MOST_NARROWER = 2000


class Kind(StrEnum):
    SPELLING = "spelling"
    OWN = "your own"
    SYNONYM = "synonym"
    BRAND = "brand"
    NARROWER = "narrower term"
    ABBREVIATION = "abbreviation"


class Names(NamedTuple):
    # Each name with its phrase's number, the nearest first.
    own: tuple[tuple[str, int], ...] = ()
    narrower: tuple[tuple[str, int], ...] = ()
    # Each is a `short_key`.
    abbreviations: frozenset[str] = frozenset()
    # There are more than MOST_NARROWER concepts under these.
    is_cut: bool = False


@lru_cache(maxsize=256)
def names_of(numbers: tuple[int, ...]) -> Names:
    vocabulary = shipped()
    own = [vocabulary[number] for number in numbers]
    narrower = list(islice(vocabulary.under(numbers), MOST_NARROWER + 1))
    is_cut, narrower = len(narrower) > MOST_NARROWER, narrower[:MOST_NARROWER]
    return Names(
        tuple(pair for concept in own for pair in concept.searched.items()),
        tuple(pair for concept in narrower for pair in concept.searched.items()),
        frozenset(short_key(short) for concept in own + narrower for short in concept.abbreviations),
        is_cut,
    )
