"""Which words are picked out: search hits, the reviewer's own terms, and what moves the rank."""

from functools import lru_cache
from itertools import pairwise

from picodesk.domain import ELEMENT_NAMES, Element, Explanation, Record, TextField, WeightedTerm
from picodesk.query import Words, query_words, search_hits, term_hits
from picodesk.text import lemma_extents

from .._browser import Browser
from ..spanview import Mark, MarkKind


@lru_cache(maxsize=4)
def _phrases(terms: tuple[str, ...]) -> list[Words]:
    return [words for words in map(query_words, terms) if words]


def marks_for(browser: Browser, record: Record, field: TextField) -> list[Mark]:
    session, text, marks = browser.session, record.reference.text(field), []
    if session.preferences.get("view/terms", True):
        settings = session.review.settings
        for terms, kind in (
            (settings.include_terms, MarkKind.INCLUDE_TERM),
            (settings.exclude_terms, MarkKind.EXCLUDE_TERM),
        ):
            marks += [Mark(start, end, kind) for start, end in term_hits(_phrases(terms), text)]
    if tree := browser.listing.tree:
        hits = search_hits(tree, record.reference, record.spans, field)
        marks += [Mark(start, end, MarkKind.HIT) for start, end in hits]
    return marks


def rank_marks(explanation: Explanation, record: Record, field: TextField) -> list[Mark]:
    """The text is read as the ranker reads it, so the phrase "quality life" marks "quality of life"."""
    words = list(lemma_extents(record.reference.text(field)))
    places = [(lemma, *extent) for lemma, extent in words]
    places += [
        (f"{first} {second}", start, end) for (first, (start, _)), (second, (_, end)) in pairwise(words)
    ]
    terms = {term.term: term for term in (*explanation.terms_for, *explanation.terms_against)}
    return [
        Mark(start, end, MarkKind.FOR if terms[found].weight > 0 else MarkKind.AGAINST)
        for found, start, end in places
        if found in terms and _counts_there(terms[found], record, field, start)
    ]


def _counts_there(term: WeightedTerm, record: Record, field: TextField, at: int) -> bool:
    """A word that counts as an outcome is marked only inside outcomes."""
    if term.block == "Title":
        return field == "title"
    for element in Element:
        if term.block == ELEMENT_NAMES[element]:
            return any(
                s.field == field and s.element is element and s.start <= at < s.end for s in record.spans
            )
    return True
