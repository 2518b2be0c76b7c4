"""Runs a search as typed or with synonyms, and says what was done."""

from typing import NamedTuple

from picodesk.query import Node, Text, leaves, printed
from picodesk.vocabulary import Kind, shipped

from .._state.review import Review
from .expanding import Expander, Term
from .matching import catch_up_with_corrections, highlight_terms, matching, parse_search
from .suggesting import did_you_mean


class Search(NamedTuple):
    ids: set[int]
    # As it was run.
    tree: Node
    # Those that have other names in this library.
    terms: tuple[Term, ...] = ()
    # A sentence for each limit that cut the other names short.
    cuts: tuple[str, ...] = ()
    # The search with its spelling mended, if any of its words seems to be misspelt.
    suggestion: str = ""

    @property
    def expanded(self) -> str:
        """The search as it was run, for the record. Empty if nothing was added to it."""
        added = [each for term in self.terms for each in term.added if not each.is_dropped]
        if not added and not self.cuts:
            return ""
        lines = [printed(self.tree)]
        if any(isinstance(leaf, Text) and leaf.only is not None for leaf in leaves(self.tree)):
            shorts = sorted({each.label for each in added if each.kind is Kind.ABBREVIATION})
            lines.append(f"Counted only in records where they had the meaning sought: {', '.join(shorts)}.")
        return "\n".join([*lines, *self.cuts])


def run_search(review: Review, query: str, *, synonyms: bool = False) -> Search:
    typed = parse_search(query)
    search = answer(review, typed, synonyms=synonyms)
    understood = {word for term in search.terms if term.added for word in term.text.split()}
    return search._replace(suggestion=did_you_mean(review, query, typed, understood))


def answer(review: Review, typed: Node, *, synonyms: bool) -> Search:
    if not synonyms:
        return Search(matching(review, typed), typed)
    catch_up_with_corrections(review, typed)
    expander = Expander(review)
    tree = expander.expand(typed)
    ids = matching(review, tree, expander.known)
    return Search(ids, tree, tuple(expander.terms.values()), tuple(expander.cuts))


def highlights_with_synonyms(review: Review) -> list[Node]:
    """The reviewer's terms for including, and those for excluding."""
    terms = (highlight_terms(review.settings, which) for which in ("include-term", "exclude-term"))
    return [Expander(review).expand(tree) for tree in terms]


def load_synonyms(review: Review) -> None:
    """So that the first search need not wait for it."""
    shipped()
    review.file.index.mentions.latest()
