"""Which words are picked out: search hits, the reviewer's own terms, and what moves the rank."""

from itertools import pairwise

from picodesk.domain import ELEMENT_NAMES, Element, Explanation, Record, TextField, WeightedTerm
from picodesk.query import search_hits
from picodesk.text import lemma_extents

from .._browser import Browser
from .._highlights import highlight_trees
from ..spanview import Mark, MarkKind


def marks_for(browser: Browser, record: Record, field: TextField) -> list[Mark]:
    trees = [(browser.listing.tree, MarkKind.HIT)]
    if browser.session.preferences.get("view/terms", True):
        kinds = (MarkKind.INCLUDE_TERM, MarkKind.EXCLUDE_TERM)
        trees[:0] = zip(highlight_trees(browser.session), kinds, strict=True)
    head = record.duplicate_of or record.id
    return [
        Mark(start, end, kind)
        for tree, kind in trees
        if tree
        for start, end in search_hits(tree, record.reference, record.spans, field, head)
    ]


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
