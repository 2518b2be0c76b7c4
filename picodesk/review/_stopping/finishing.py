"""Declaring the first stage finished. That holds only while every verdict is what it was."""

import hashlib
import math
from datetime import date
from typing import NamedTuple

from .._state.ledger import Ledger
from .._state.review import Review
from .advice import Advice, advise

FINISH = "finish"


class Finish(NamedTuple):
    date: str
    # The rule that ended the screening, whatever the settings have become.
    recall_target: float
    confidence: float
    has_lapsed: bool


def finish(review: Review, advice: Advice | None = None) -> None:
    """`advice` is not kept: whether the rule was met is worked out whenever it is asked."""
    ledger, settings = review.ledger, review.settings
    data = {
        "date": date.today().isoformat(),
        "recall_target": settings.recall_target,
        "confidence": settings.confidence,
        "counts": _counts(ledger),
        "verdicts": _digest(ledger),
    }
    review.commit("Finish screening", events=[review.event(FINISH, data)], undoable=False)


def latest_finish(review: Review) -> Finish | None:
    for event in review.ledger.events.of_kind(FINISH)[-1:]:
        data = event.data
        if data["counts"] != _counts(review.ledger):
            holds = False
        elif "verdicts" in data:
            holds = data["verdicts"] == _digest(review.ledger)
        else:
            # A finish from format 1 has no digest, but a changed verdict shows in the test's result.
            now = advise(review, data["recall_target"], data["confidence"])
            holds = math.isclose(now.p, data["p"], abs_tol=1e-9)
        return Finish(data["date"], data["recall_target"], data["confidence"], not holds)
    return None


def finished_on(review: Review) -> str:
    """The date, unless screening has gone on since."""
    latest = latest_finish(review)
    return latest.date if latest and not latest.has_lapsed else ""


def _counts(ledger: Ledger) -> dict[str, int]:
    return {str(state): count for state, count in ledger.counts.items() if count}


def _digest(ledger: Ledger) -> str:
    states = [(id_, ledger.standing(id_).state.value) for id_ in ledger.groups.unique]
    return hashlib.sha256(repr(states).encode()).hexdigest()
