"""Deciding on all that a search finds, unread."""

from collections.abc import Sequence
from typing import NamedTuple

from picodesk.domain import Progress, Verdict, no_progress
from picodesk.store import Route

from .._state.records import pages
from .._state.review import Review
from .._state.standing import UNSCREENED
from .._state.typed import storable
from .deciding import label_of, new_decision


class BulkPreview(NamedTuple):
    undecided: int
    already_decided: int
    untagged: int
    without_abstract: int


def _undecided(review: Review, ids: Sequence[int]) -> list[int]:
    return sorted(review.ledger.heads(ids) & review.ledger.in_state(UNSCREENED))


def preview_bulk(review: Review, ids: Sequence[int]) -> BulkPreview:
    undecided = _undecided(review, ids)
    return BulkPreview(
        undecided=len(undecided),
        already_decided=len(ids) - len(undecided),
        untagged=len(set(undecided) - review.file.derived.done("spans")),
        without_abstract=sum(not review.ledger.outlines[id_].has_abstract for id_ in undecided),
    )


def decide_in_bulk(
    review: Review, ids: Sequence[int], verdict: Verdict, query: str, *, progress: Progress = no_progress
) -> int:
    """Decides the undecided among `ids`, unread, as one action. Returns how many."""
    route = Route.BULK if verdict is Verdict.EXCLUDE else Route.SEARCH
    query = storable(query, "A search")
    with review.long_action():
        undecided = _undecided(review, ids)
        if undecided:
            action = review.file.log.begin(label_of(verdict, undecided), undoable=True)
            for page in pages(undecided, 500, progress):
                decisions = [new_decision(review, id_, verdict, route)._replace(query=query) for id_ in page]
                review.file.log.extend(action, decisions)
            review.file.log.reveal([action])
    return len(undecided)
