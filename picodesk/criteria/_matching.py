"""What in a record matches each criterion: the same word, another name for it, or a kind of it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from picodesk.domain import Criteria, Reference, TextField
from picodesk.text import lemma_extents, stem
from picodesk.vocabulary import concept_mentions, concepts_in

from ._polarity import excluded_part, wanted_part
from ._words import telling_words


class Criterion(NamedTuple):
    # The name of its field in `Criteria`.
    part: str
    text: str

    @property
    def excludes(self) -> bool:
        return self.part == "exclusion"


class Match(NamedTuple):
    field: TextField
    start: int
    end: int


class _Sought(NamedTuple):
    stems: frozenset[str]
    concepts: frozenset[str]


def listed(criteria: Criteria) -> list[Criterion]:
    """All but the designs, in the order of a protocol."""
    parts = ("question", "population", "intervention", "comparator", "outcome")
    return [
        *(Criterion(part, text) for part in parts if (text := getattr(criteria, part))),
        *(Criterion("inclusion", text) for text in criteria.inclusion),
        *(Criterion("exclusion", text) for text in criteria.exclusion),
    ]


def _named_by(text: str) -> _Sought:
    concepts = (name for name in concepts_in(text) if telling_words(name))
    return _Sought(frozenset(map(stem, telling_words(text))), frozenset(concepts))


@lru_cache(maxsize=1)
def _sought(criteria: Criteria) -> tuple[dict[Criterion, _Sought], _Sought]:
    """What each criterion looks for, and all that is wanted. Nothing wanted counts for an exclusion."""
    sought = {c: _named_by(wanted_part(c.text)) for c in listed(criteria) if not c.excludes}
    wanted = _Sought(*(frozenset().union(*(each[at] for each in sought.values())) for at in (0, 1)))
    for text in criteria.exclusion:
        part = excluded_part(text)
        stems, concepts = _named_by(part)
        # "Headache" alone is not the cluster headache that is excluded.
        names = (telling_words(part[start:end]) for start, end, _ in concept_mentions(part))
        stems -= {stem(word) for words in names if len(words) > 1 for word in words}
        sought[Criterion("exclusion", text)] = _Sought(stems - wanted.stems, concepts - wanted.concepts)
    return sought, wanted


def matches(criteria: Criteria, reference: Reference) -> dict[Criterion, list[Match]]:
    sought, wanted = _sought(criteria)
    unwanted = {name for criterion, each in sought.items() if criterion.excludes for name in each.concepts}
    found: dict[Criterion, list[Match]] = {criterion: [] for criterion in sought}
    fields: tuple[TextField, ...] = ("title", "abstract") if sought else ()
    for field in fields:
        text = reference.text(field)
        words = [(stem(lemma), extent) for lemma, extent in lemma_extents(text)]
        mentions = [
            (
                names,
                next((name in unwanted for name in names if name in unwanted | wanted.concepts), None),
                at,
            )
            for *at, names in concept_mentions(text)
        ]
        for criterion, (stems, concepts) in sought.items():
            extents = [extent for word, extent in words if word in stems]
            # Migraine is a kind of headache, but where it is wanted it is not the kind that is excluded.
            extents += [
                (start, end)
                for names, is_unwanted, (start, end) in mentions
                if is_unwanted == criterion.excludes and not concepts.isdisjoint(names)
            ]
            found[criterion] += (Match(field, *extent) for extent in _joined(sorted(extents), text))
    return found


def _joined(extents: list[tuple[int, int]], text: str) -> Iterator[tuple[int, int]]:
    """Neighbouring words become one phrase."""
    if not extents:
        return
    first, last = extents[0]
    for start, end in extents[1:]:
        if text[last:start].strip(" -‐"):
            yield first, last
            first = start
        last = max(last, end)
    yield first, last
