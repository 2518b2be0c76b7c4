"""The commonest things that spans name: for the facet panel, and for completing a search."""

from array import array
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import NamedTuple, cast

from picodesk.domain import Element
from picodesk.query import SPAN_FIELDS, Text, fields_named, phrase_query
from picodesk.text import fold

from .._state.review import Review
from .._state.standing import KEPT, SCREENED
from .matching import parse_search

_PAGE = 500
_READ_BEFORE_COMPLETING = 1000
_COMPLETED_FROM = 30_000
_FIELD_NUMBERS = {field: number for number, field in enumerate(SPAN_FIELDS)}


class Facet(NamedTuple):
    element: Element
    text: str
    query: str
    references: int
    screened: int = 0
    included: int = 0


class Facets:
    """Keeps every mention in memory, and reads only what has been tagged since. For one thread."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self._mentions = _Mentions()
        self._last_entry = 0
        self._commonest: dict[str, list[int]] = {}
        self._commonest_among: tuple[int, ...] = ()

    def catch_up(self, at_most: int | None = None) -> bool:
        """Reads the latest taggings. Returns whether there may be more."""
        read = 0
        while at_most is None or read < at_most:
            limit = _PAGE if at_most is None else min(_PAGE, at_most - read)
            page = self._review.file.index.tagged_since(self._last_entry, limit)
            for tagged in page:
                self._mentions.replace(tagged.ref_id, tagged.terms)
                self._last_entry = tagged.entry
                self._commonest.clear()
            if len(page) < limit:
                return False
            read += limit
        return True

    def of(self, ids: Collection[int], each: int = 8) -> list[Facet]:
        """For P, I and O in turn, the commonest terms among these references."""
        self.catch_up()
        ledger, wanted = self._review.ledger, set(ids)
        screened, kept = ledger.in_state(SCREENED), ledger.in_state(KEPT)
        commonest = self._mentions.commonest(wanted, list(Element), each)
        return [
            facet._replace(screened=len(found & screened), included=len(found & kept))
            for terms in commonest
            for facet, found in self._counted("", terms, wanted)
        ]

    def completions(self, element: str, typed: str, limit: int = 8) -> list[Facet]:
        """Terms in which a word starts as typed. `element` is any name of a PICO field, or empty for all."""
        field = next(iter(fields_named(element)), element)
        if element and field not in SPAN_FIELDS:
            return []
        self.catch_up(_READ_BEFORE_COMPLETING)
        unique = self._review.ledger.groups.unique
        if unique is not self._commonest_among:
            self._commonest, self._commonest_among = {}, unique
        if field not in self._commonest:
            [self._commonest[field]] = self._mentions.commonest(unique, [field], _COMPLETED_FROM)
        start, texts = " " + " ".join(fold(typed).split()).strip('"“”*'), self._mentions.texts
        fitting = (term for term in self._commonest[field] if start in " " + fold(texts[term]))
        return [facet for facet, _ in self._counted(field, islice(fitting, limit), set(unique))]

    def _counted(self, field: str, terms: Iterable[int], ids: set[int]) -> list[tuple[Facet, set[int]]]:
        """Counted by searching, so that a count is what a click on it finds."""
        counted = []
        for term in terms:
            element, text = self._mentions.elements[term], self._mentions.texts[term]
            query = phrase_query(field or element, text)
            if found := self._review.file.index.matching(cast(Text, parse_search(query)), ids):
                counted.append((Facet(Element(element), text, query, len(found)), found))
        return sorted(counted, key=lambda pair: -pair[0].references)


class _Mentions:
    """Which reference names which term in which field, as columns. A term is one element's, in any type."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.elements: list[str] = []
        self._numbers: dict[str, int] = {}
        # Each tagging of a reference gets a new slot, so old mentions simply lapse.
        self._slots: dict[int, int] = {}
        self._sizes, self._terms, self._fields = array("i"), array("i"), array("b")

    def replace(self, ref_id: int, terms: Mapping[str, str]) -> None:
        for key, text in terms.items():
            field, _, stems = key.partition(":")
            number = self._numbers.setdefault(key[0] + stems, len(self.texts))
            if number == len(self.texts):
                self.texts.append(text)
                self.elements.append(key[0])
            self._terms.append(number)
            self._fields.append(_FIELD_NUMBERS[field])
        self._slots[ref_id] = len(self._sizes)
        self._sizes.append(len(terms))

    def commonest(self, ids: Iterable[int], fields: Iterable[str], limit: int) -> list[list[int]]:
        """The terms of each field, with those of its fine types, by falling count."""
        import numpy as np

        is_wanted = np.zeros(len(self._sizes), dtype=bool)
        is_wanted[[self._slots[id_] for id_ in ids if id_ in self._slots]] = True
        is_wanted = np.repeat(is_wanted, self._sizes)
        terms, field_numbers = np.array(self._terms)[is_wanted], np.array(self._fields)[is_wanted]
        ranked = []
        for field in fields:
            is_inside = np.array([name.startswith(field) for name in SPAN_FIELDS])
            counts = np.bincount(terms[is_inside[field_numbers]])
            present = np.flatnonzero(counts)
            ranked.append(present[np.argsort(-counts[present], kind="stable")[:limit]].tolist())
        return ranked
