"""The commonest things that spans name: for the facet panel, and for completing a search."""

from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Set
from itertools import islice
from typing import NamedTuple, cast

from picodesk.domain import Element
from picodesk.query import SPAN_FIELDS, Text, fields_named, phrase_query
from picodesk.text import fold

from .._state.review import Review
from .._state.standing import KEPT, SCREENED
from .matching import parse_search
from .searching import answer
from .thesaurus import Meaning, Thesaurus

_PAGE = 500
# This many times as many terms as there are rows are grouped into concepts.
_GROUPED = 6
_CONCEPTS_KEPT = 300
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
    # With synonyms, the other names that the count includes, the commonest first.
    also: tuple[str, ...] = ()


class Facets:
    """Keeps every mention in memory, and reads only what has been tagged since. For one thread."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self._mentions = _Mentions()
        self._last_entry = 0
        self._commonest: dict[str, dict[int, int]] = {}
        self._commonest_among: tuple[int, ...] = ()
        # What each concept's search finds in the whole library, and what that depends on.
        self._concepts: dict[str, tuple[set[int], tuple[str, ...]]] = {}
        self._concepts_given: object = None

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

    def of(self, ids: Collection[int], each: int = 8, *, synonyms: bool = False) -> list[Facet]:
        """For P, I and O in turn, the commonest terms, or with `synonyms` concepts, of these references."""
        self.catch_up()
        ledger, wanted = self._review.ledger, set(ids)
        screened, kept = ledger.in_state(SCREENED), ledger.in_state(KEPT)
        commonest = self._mentions.commonest(wanted, list(Element), each * (_GROUPED if synonyms else 1))
        return [
            facet._replace(screened=len(found & screened), included=len(found & kept))
            for counts in commonest
            for facet, found in self._counted("", counts, wanted, each, synonyms)
        ]

    def completions(self, element: str, typed: str, limit: int = 8, *, synonyms: bool = False) -> list[Facet]:
        """Terms in which a word starts as typed. `element` is any name of a PICO field, or empty for all."""
        field = next(iter(fields_named(element)), element)
        if element and field not in SPAN_FIELDS:
            return []
        self.catch_up(_READ_BEFORE_COMPLETING)
        groups = self._review.ledger.groups
        unique = groups.unique
        if unique is not self._commonest_among:
            self._commonest, self._commonest_among = {}, unique
        if field not in self._commonest:
            [self._commonest[field]] = self._mentions.commonest(unique, [field], _COMPLETED_FROM)
        start, texts = " " + " ".join(fold(typed).split()).strip('"“”*'), self._mentions.texts
        fitting = (pair for pair in self._commonest[field].items() if start in " " + fold(texts[pair[0]]))
        counts = dict(islice(fitting, limit * (_GROUPED if synonyms else 1)))
        return [facet for facet, _ in self._counted(field, counts, groups.unique_set, limit, synonyms)]

    def _counted(
        self, field: str, counts: Mapping[int, int], ids: Set[int], limit: int, synonyms: bool
    ) -> list[tuple[Facet, set[int]]]:
        """Counted by searching, so that a count is what a click on it finds."""
        counted = []
        for term in islice(self._by_concept(counts) if synonyms else counts, limit):
            element, text = self._mentions.elements[term], self._mentions.texts[term]
            query = phrase_query(field or element, text)
            found, also = self._found(query, ids, synonyms)
            if found:
                counted.append((Facet(Element(element), text, query, len(found), also=also), found))
        return sorted(counted, key=lambda pair: -pair[0].references)

    def _by_concept(self, counts: Mapping[int, int]) -> list[int]:
        """The commonest term of each concept, by the mentions of all its terms."""
        thesaurus = Thesaurus(self._review)
        leaders: dict[tuple[str, Meaning], int] = {}
        totals: Counter[int] = Counter()
        for term, count in counts.items():
            meaning = thesaurus.meaning(self._mentions.texts[term])
            totals[leaders.setdefault((self._mentions.elements[term], meaning), term)] += count
        return [term for term, _ in totals.most_common()]

    def _found(self, query: str, ids: Set[int], synonyms: bool) -> tuple[set[int], tuple[str, ...]]:
        tree = parse_search(query)
        if not synonyms:
            return self._review.file.index.matching(cast(Text, tree), ids), ()
        review = self._review
        given = review.ledger.groups.unique, review.settings, review.file.index.mentions.latest()
        if given != self._concepts_given or len(self._concepts) > _CONCEPTS_KEPT:
            self._concepts, self._concepts_given = {}, given
        if query not in self._concepts:
            search = answer(review, tree, synonyms=True)
            also = (each.label for term in search.terms for each in term.added if not each.is_dropped)
            self._concepts[query] = search.ids, tuple(also)
        found, others = self._concepts[query]
        return found & ids, others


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

    def commonest(self, ids: Iterable[int], fields: Iterable[str], limit: int) -> list[dict[int, int]]:
        """The terms of each field, with those of its fine types, and their falling counts."""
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
            best = present[np.argsort(-counts[present], kind="stable")[:limit]]
            ranked.append(dict(zip(best.tolist(), counts[best].tolist(), strict=True)))
        return ranked
