"""Applies corrections.toml."""

import re
from typing import Any

from picodesk.text import STOP_WORDS, singular, spellings

from ._drafts import Draft

_SHORTEST_BRAND = 4
_BESIDE_NUMBERS = STOP_WORDS | {"alpha", "beta", "ci", "mg", "ml", "mm", "sd"}


def _plain(text: str) -> str:
    return " ".join(map(singular, spellings(text)))


class _Concepts:
    def __init__(self, drafts: list[Draft]) -> None:
        self._drafts = drafts
        self._by_name = {_plain(name): draft for draft in reversed(drafts) for name in draft.names}

    def __getitem__(self, name: str) -> Draft:
        """A new one, if none has the name."""
        if _plain(name) not in self._by_name:
            self._drafts.append(self._by_name.setdefault(_plain(name), Draft([name])))
        return self._by_name[_plain(name)]

    def join(self, kept: Draft, other: Draft) -> None:
        if other is kept:
            return
        kept.names += other.names
        kept.brands += other.brands
        kept.abbreviations += other.abbreviations
        kept.ways_in += other.ways_in
        kept.narrower += other.narrower
        self._by_name.update(dict.fromkeys(map(_plain, other.names), kept))
        self._drafts.remove(other)
        for draft in self._drafts:
            if other in draft.narrower:
                draft.narrower[draft.narrower.index(other)] = kept


def _is_distinctive(brand: str) -> bool:
    """The laboratory code "AT 10" would be found in "at 10 weeks", and "P-23" in a page number."""
    words = [word for word in spellings(brand) if word not in _BESIDE_NUMBERS and len(word) > 1]
    return len(brand) >= _SHORTEST_BRAND and any(word.isalpha() or len(word) > 3 for word in words)


def correct(drafts: list[Draft], corrections: dict[str, Any]) -> None:
    concepts = _Concepts(drafts)
    for name, others in corrections["synonyms"].items():
        for other in others:
            if other.isupper():
                concepts[name].abbreviations.append(other)
            else:
                concepts.join(concepts[name], concepts[other])
    for name, ending in corrections["endings"].items():
        # Perhaps with its salt.
        fits = re.compile(rf"[a-z]+(?:{ending})(?: [a-z]+(?:ate|ide|ium|il))?", re.IGNORECASE).fullmatch
        concepts[name].narrower += [draft for draft in drafts if draft.names and fits(draft.names[0])]
    for name, others in corrections["narrower"].items():
        concepts[name].narrower += [concepts[other] for other in others]
    for name, others in corrections["not_narrower"].items():
        unwanted = {concepts[other] for other in others}
        concepts[name].narrower = [each for each in concepts[name].narrower if each not in unwanted]
    for name in corrections["too_general"]:
        concepts[name].narrower = []
    typed_only = set(map(_plain, corrections["typed_only"]))
    unsafe = typed_only.union(map(_plain, corrections["misleading"]))
    for draft in drafts:
        draft.ways_in += [term for term in draft.names + draft.brands if _plain(term) in typed_only]
        draft.names = [name for name in draft.names if _plain(name) not in unsafe]
        draft.brands = [b for b in draft.brands if _plain(b) not in unsafe and _is_distinctive(b)]
