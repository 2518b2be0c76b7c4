"""The screening now under way, decision by decision. In an update, that is of the new references alone."""

from collections import Counter
from typing import NamedTuple

from picodesk.store import Event, Route

from .._state.ledger import Ledger
from .._state.standing import KEPT, SCREENED, State
from .._state.update import UPDATE, left_unread, update_of


class Step(NamedTuple):
    """One screened group, at the place of its first decision and with its present verdict."""

    ref_id: int
    kept: bool
    in_windows: bool
    seconds: float


def _earlier(ledger: Ledger) -> frozenset[int]:
    return update.previous if (update := update_of(ledger)) else frozenset()


def in_play(ledger: Ledger, states: frozenset[State] | set[State]) -> set[int]:
    return ledger.in_state(states) - _earlier(ledger) - left_unread(ledger)


def steps(ledger: Ledger) -> list[Step]:
    restart = max((source.restarts_after for source in ledger.sources), default=0)
    standings = ((id_, ledger.standings[id_]) for id_ in in_play(ledger, SCREENED))
    screened = [(standing.first, id_, standing.state) for id_, standing in standings if standing.first]
    return [
        Step(
            id_,
            state in KEPT,
            first.route == Route.QUEUE and not first.merged and first.id > restart,
            first.seconds,
        )
        for first, id_, state in sorted(screened, key=lambda each: each[0].id)
    ]


def tally(ledger: Ledger) -> tuple[int, int, int]:
    """How many there are to read in all, how many are screened, and how many kept."""
    counts, total = ledger.counts, len(ledger.groups.unique)
    if update := update_of(ledger):
        standings, total = ledger.standings, len(update.new)
        counts = Counter(standings[id_].state for id_ in standings.keys() & update.new)
    screened, kept = (sum(counts[state] for state in states) for states in (SCREENED, KEPT))
    return total - counts[State.BULK], screened, kept


def population(ledger: Ledger) -> int:
    return tally(ledger)[0]


def events_of(ledger: Ledger, kind: str) -> list[Event]:
    """Without those of the review's previous version."""
    begun = max((event.action_id for event in ledger.events.of_kind(UPDATE)), default=0)
    return [event for event in ledger.events.of_kind(kind) if event.action_id > begun]
