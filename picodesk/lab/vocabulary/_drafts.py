"""Concepts while they are being put together, and the file that they become."""

import gzip
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from picodesk.domain import replacing
from picodesk.text import STOP_WORDS, spellings, stem
from picodesk.vocabulary import (
    Concept,
    Spellings,
    is_abbreviation,
    name_key,
    phrases_beside,
    respaced,
    short_key,
)

# Longer names are chemical formulas.
_MOST_WORDS = 9
_LONGEST = 70
# "PCA" has too many meanings to be added on MeSH's word alone.
_SHORTEST_ABBREVIATION = 4


@dataclass(eq=False)
class Draft:
    names: list[str] = field(default_factory=list)
    brands: list[str] = field(default_factory=list)
    abbreviations: list[str] = field(default_factory=list)
    narrower: list["Draft"] = field(default_factory=list)
    # Terms that lead here when they are typed, but are never added to a search.
    ways_in: list[str] = field(default_factory=list)

    def add(self, term: str, *, is_brand: bool = False) -> None:
        if len(term) > _LONGEST or len(spellings(term)) > _MOST_WORDS:
            return
        if is_brand:
            self.brands.append(term)
        elif not _is_short_form(term):
            self.names.append(term)
        elif len(short_key(term).replace(" ", "")) >= _SHORTEST_ABBREVIATION:
            self.abbreviations.append(term)
        else:
            self.ways_in.append(term)

    def terms(self) -> list[str]:
        return self.names + self.brands + self.abbreviations + self.ways_in


def _is_short_form(term: str) -> bool:
    return term.isalnum() and is_abbreviation(term) and len(term) <= 7


def write(drafts: Sequence[Draft], pairs: Sequence[Sequence[str]], path: Path) -> tuple[int, int]:
    """Returns how many concepts and names there are. The same drafts give the same bytes."""
    spelled = Spellings(pairs)
    numbers = {draft: number for number, draft in enumerate(d for d in drafts if d.names)}
    concepts, keys, shorts = [], set(), set()
    for draft, number in numbers.items():
        narrower = sorted({numbers[each] for each in draft.narrower if each in numbers} - {number})
        names = _distinct(draft.names, spelled)
        brands = _distinct(names + draft.brands, spelled)[len(names) :]
        abbreviations = list({short_key(short): short for short in draft.abbreviations}.values())
        concepts.append(Concept(names, brands, abbreviations, narrower, {}))
        for term in draft.terms():
            if term in draft.abbreviations or (_is_short_form(term) and term not in draft.brands):
                shorts.add((short_key(term), number))
            elif len(key := name_key(spellings(term), spelled)) > 2 and key not in STOP_WORDS:
                keys.add((key, number))
    by_short: dict[str, list[int]] = {}
    for short, number in sorted(shorts):
        by_short.setdefault(short, []).append(number)
    stems = {
        label: " ".join(map(stem, spellings(label))) for c in concepts for label in _searched(c, spelled)
    }
    phrases = {phrase: number for number, phrase in enumerate(sorted(set(stems.values())))}
    for concept in concepts:
        concept.searched.update({label: phrases[stems[label]] for label in _searched(concept, spelled)})
    _write_lines(phrases_beside(path), phrases)
    in_order = sorted(keys)
    lines = [pairs, by_short, [key for key, _ in in_order], [number for _, number in in_order], *concepts]
    _write_lines(path, (json.dumps(line, separators=(",", ":"), ensure_ascii=False) for line in lines))
    return len(concepts), len(keys) + len(shorts)


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    with replacing(path) as draft_file:
        draft_file.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def _searched(concept: Concept, spelled: Spellings) -> list[str]:
    """Each name, also as the British spell it, and with two words joined if it has no more."""
    labels = []
    for name in concept.names:
        words = tuple(spellings(name))
        _, *others = product(*((word, *spelled.listed(word)) for word in words))
        joined = (
            form for each in (words, *others) if len(each) == 2 for form in respaced(each) if len(form) == 1
        )
        labels += [name.lower(), *map(" ".join, (*others, *joined))]
    return [label for label in labels + concept.brands if spellings(label)]


def _distinct(names: Iterable[str], spelled: Spellings) -> list[str]:
    """One for each way of cutting a name into words. A search finds plurals and other spellings itself."""
    first: dict[tuple[str, int], str] = {}
    for name in names:
        words = spellings(name)
        first.setdefault((name_key(words, spelled), len(words)), name)
    return list(first.values())
