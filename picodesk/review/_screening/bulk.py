"""Deciding on all that a search finds, unread."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from picodesk.domain import Progress, Verdict, no_progress
from picodesk.query import SPAN_FIELDS, And, Node, Not, Or, Text
from picodesk.store import Event, Route

from .._searching.matching import OWN_TEXT, parse_search
from .._searching.searching import answer
from .._state.ledger import Ledger
from .._state.notes import annotation
from .._state.records import pages
from .._state.review import Review
from .._state.standing import UNSCREENED, State
from .._state.typed import storable
from .annotating import annotation_events
from .deciding import label_of, new_decision

BULK_SEARCH = "bulk search"
# This share of the undecided references, from the top of the ranking, "ranks high".
_TOP_SHARE = 0.1


class BulkPreview(NamedTuple):
    undecided: int
    already_decided: int
    untagged: int
    without_abstract: int


class Risks(NamedTuple):
    """The undecided matches that it would be rash to exclude unread."""

    # They match only because words that the search rules out lie outside the span that it names.
    outside_span: set[int]
    ranked_high: set[int]

    @property
    def ids(self) -> set[int]:
        return self.outside_span | self.ranked_high


class BulkSearch(NamedTuple):
    query: str
    # As it was run, or empty if nothing was added to it.
    expanded: str
    # How many references it still keeps out of screening, and how many matches were left in.
    count: int  # type: ignore[assignment]
    spared: int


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


def risks_of_excluding(review: Review, ids: Sequence[int], query: str, *, synonyms: bool) -> Risks:
    undecided, typed = set(_undecided(review, ids)), parse_search(query)
    widened = _widened(typed, negated=False)
    safe = undecided if widened == typed else answer(review, widened, synonyms=synonyms).ids
    unscreened = review.ledger.in_state(UNSCREENED)
    ranking = [id_ for id_ in review.scores.by_id if id_ in unscreened]
    return Risks(undecided - safe, undecided.intersection(ranking[: math.ceil(len(ranking) * _TOP_SHARE)]))


def _widened(node: Node, *, negated: bool) -> Node:
    """With the words that must not be in a span ruled out of the whole text."""
    match node:
        case And(parts) | Or(parts):
            return type(node)(tuple(_widened(part, negated=negated) for part in parts))
        case Not(part):
            return Not(_widened(part, negated=not negated))
        case Text(fields) if negated and not set(fields).isdisjoint(SPAN_FIELDS):
            return Or((node, replace(node, fields=OWN_TEXT)))
    return node


def decide_in_bulk(
    review: Review,
    ids: Sequence[int],
    verdict: Verdict,
    query: str,
    *,
    expanded: str = "",
    spared: int = 0,
    reasons: Sequence[str] = (),
    tags: Sequence[str] = (),
    progress: Progress = no_progress,
) -> int:
    """Decides the undecided among `ids`, unread, as one action. Returns how many.

    `expanded` is the search as it was run with synonyms, and `spared` how many matches are not in `ids`.
    """
    route = Route.BULK if verdict is Verdict.EXCLUDE else Route.SEARCH
    query = storable(query, "A search")
    data = {"query": query, "expanded": storable(expanded, "A search with its synonyms"), "spared": spared}
    # To the microsecond, since only its time ties a decision to its search after a merge or an export.
    search = review.event(BULK_SEARCH, data, shared=True)._replace(time=datetime.now(UTC).isoformat())
    with review.long_action():
        undecided = _undecided(review, ids)
        if undecided:
            action = review.file.log.begin(label_of(verdict, undecided), undoable=True)
            for page in pages(undecided, 500, progress):
                decisions = [
                    new_decision(review, id_, verdict, route, reasons)._replace(query=query, time=search.time)
                    for id_ in page
                ]
                tagging = [event for id_ in page for event in _tagging(review, id_, tags)] if tags else []
                review.file.log.extend(action, decisions, events=tagging)
            if route == Route.BULK and (expanded or spared):
                review.file.log.extend(action, events=[search])
            review.file.log.reveal([action])
    return len(undecided)


def _tagging(review: Review, head: int, tags: Sequence[str]) -> list[Event]:
    present = annotation(review.ledger, head)
    return annotation_events(review, head, present.note, (*present.tags, *tags))


def bulk_runs(ledger: Ledger) -> dict[tuple[str, str], Event]:
    """Those that had synonyms or spared a match, by the query and time of their decisions."""
    return {(event.data["query"], event.time): event for event in ledger.events.of_kind(BULK_SEARCH)}


def bulk_searches(ledger: Ledger, without: frozenset[int] = frozenset()) -> list[BulkSearch]:
    """The exclusions that still keep references out of screening, other than `without`. Oldest first."""
    logged = bulk_runs(ledger)
    decisions = (ledger.standings[id_].deciding[0] for id_ in ledger.in_state({State.BULK}) - without)
    counts: Counter[tuple[str, str, int, str]] = Counter()
    for decision in sorted(decisions, key=lambda decision: decision.id):
        if event := logged.get((decision.query, decision.time)):
            counts[decision.query, event.data["expanded"], event.data["spared"], event.uuid] += 1
        else:
            counts[decision.query, "", 0, ""] += 1
    return [
        BulkSearch(query, expanded, count, spared) for (query, expanded, spared, _), count in counts.items()
    ]
