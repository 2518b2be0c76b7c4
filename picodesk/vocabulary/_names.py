"""Everything that a search for some concepts should also find."""

from collections.abc import Container, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from picodesk.text import spellings, stem

from ._abbreviations import short_key
from ._concepts import Concept, shipped
from ._forms import Spelled, respaced

MOST_NARROWER = 2000


class Kind(StrEnum):
    SPELLING = "spelling"
    OWN = "your own"
    SYNONYM = "synonym"
    BRAND = "brand"
    NARROWER = "narrower term"
    ABBREVIATION = "abbreviation"


class Name(NamedTuple):
    label: str
    words: Spelled
    kind: Kind


class Names(NamedTuple):
    # The nearest first.
    names: tuple[Name, ...] = ()
    # Each is a `short_key`.
    abbreviations: frozenset[str] = frozenset()
    # There are more than MOST_NARROWER concepts under these.
    is_cut: bool = False


@lru_cache(maxsize=256)
def names_of(numbers: tuple[int, ...]) -> Names:
    """A name that holds a shorter one is left out: "carcinoma" finds "basal cell carcinoma" anyway."""
    vocabulary = shipped()
    own = [vocabulary[number] for number in numbers]
    narrower = list(islice(vocabulary.under(numbers), MOST_NARROWER + 1))
    names = [name for concept in own for name in _names(concept, Kind.SYNONYM)]
    names += [name._replace(label=" ".join(w), words=w) for name in names for w in _joined(name.words)]
    names += [name for concept in narrower[:MOST_NARROWER] for name in _names(concept, Kind.NARROWER)]
    by_stems = {_stems(name.words): name for name in reversed(names)}
    kept = [name for stems, name in by_stems.items() if not holds_any(stems, by_stems)]
    return Names(
        tuple(form for name in reversed(kept) for form in _spellings(name)),
        frozenset(short_key(short) for concept in own + narrower for short in concept.abbreviations),
        len(narrower) > MOST_NARROWER,
    )


def _stems(words: Spelled) -> Spelled:
    """A lone "aging" or "running" is kept whole, since it does not stand for "age" or "ran"."""
    if len(words) == 1 and words[0].endswith(("ing", "ed")):
        return words
    return tuple(map(stem, words))


def holds_any(words: Spelled, shorter: Container[Spelled]) -> bool:
    return any(
        words[start : start + length] in shorter
        for length in range(1, len(words))
        for start in range(len(words) - length + 1)
    )


def _names(concept: Concept, kind: Kind) -> Iterator[Name]:
    for name in concept.names:
        yield Name(name.lower(), tuple(spellings(name)), kind)
    for brand in concept.brands:
        yield Name(brand, tuple(spellings(brand)), Kind.BRAND)


def _joined(words: Spelled) -> list[Spelled]:
    return [form for form in respaced(words) if len(form) < len(words)] if len(words) > 1 else []


def _spellings(name: Name) -> Iterator[Name]:
    yield name
    listed = shipped().spellings.listed
    if any(map(listed, name.words)):
        for words in islice(product(*((word, *listed(word)) for word in name.words)), 1, None):
            yield Name(" ".join(words), words, name.kind)
