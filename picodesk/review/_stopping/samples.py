"""Random samples of the unread, and what each one shows for as long as its grounds hold."""

import random
from typing import NamedTuple

from picodesk.store import Event

from .._state.ledger import Ledger
from .._state.review import Review
from .._state.standing import KEPT, SCREENED, UNSCREENED
from .steps import events_of, in_play

SAMPLE = "sample"


class SampleResult(NamedTuple):
    drawn_from: int
    size: int
    screened: int
    found: int
    # The most includes left unread, at the review's confidence. None until the whole sample is screened.
    missed_at_most: int | None


class Sample(NamedTuple):
    result: SampleResult
    # A reference that it could not have drawn is now unread, so it gives no bound.
    is_withdrawn: bool


def draw_sample(review: Review, size: int) -> None:
    """It cannot be undone, so that the report gives every sample that was drawn."""
    unread = sorted(in_play(review.ledger, UNSCREENED))
    if ids := random.sample(unread, min(size, len(unread))):
        event = review.event(SAMPLE, {"ids": ids, "frame": unread, "drawn_from": len(unread)})
        review.commit(f"Draw a sample of {len(ids):,}", events=[event], undoable=False)


def in_latest_sample(ledger: Ledger) -> set[int]:
    return {id_ for event in events_of(ledger, SAMPLE)[-1:] for id_ in ledger.heads(event.data["ids"])}


def samples(review: Review) -> list[Sample]:
    """In the order drawn."""
    ledger = review.ledger
    events = [event for event in events_of(ledger, SAMPLE) if ledger.heads(event.data["ids"])]
    unread = in_play(ledger, UNSCREENED) if events else set()
    return [_sample(ledger, event, unread, review.settings.confidence) for event in events]


def _sample(ledger: Ledger, event: Event, unread: set[int], confidence: float) -> Sample:
    from picodesk.ranking import missed_upper_bound

    drawn, drawn_from = ledger.heads(event.data["ids"]), event.data["drawn_from"]
    states = [ledger.standing(id_).state for id_ in drawn]
    screened, found = sum(s in SCREENED for s in states), sum(s in KEPT for s in states)
    is_withdrawn = not unread <= ledger.heads(event.data["frame"]) or len(unread | drawn) > drawn_from
    bound = None
    if screened == len(drawn) and not is_withdrawn:
        bound = missed_upper_bound(drawn_from, screened, found, confidence)
    return Sample(SampleResult(drawn_from, len(drawn), screened, found, bound), is_withdrawn)
