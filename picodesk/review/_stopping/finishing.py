"""Declaring the first stage finished. That holds only while every verdict is what it was."""

import hashlib
import math
from dataclasses import asdict, replace
from datetime import date
from typing import NamedTuple

from picodesk.domain import Left, Outlook

from .._state.ledger import Ledger
from .._state.review import Review
from .advice import STRICT, Advice, advise
from .steps import events_of

FINISH = "finish"


class Finish(NamedTuple):
    date: str
    # The rule that ended the screening, whatever the settings have become.
    recall_target: float
    confidence: float
    has_lapsed: bool
    rule: str
    outlook: Outlook


def finish(review: Review, advice: Advice | None = None) -> None:
    """`advice` only saves working it out again, and is ignored unless it is up to date."""
    ledger, settings = review.ledger, review.settings
    grounds = ledger.revision, settings.recall_target, settings.confidence
    if not advice or (advice.revision, advice.recall_target, advice.confidence) != grounds:
        advice = advise(review)
    data = {
        "date": date.today().isoformat(),
        "recall_target": settings.recall_target,
        "confidence": settings.confidence,
        "rule": settings.stopping_rule,
        # The strict test can be run again from the log. This rests on scores, which are not kept for good.
        "outlook": asdict(advice.outlook),
        "counts": _counts(ledger),
        "verdicts": _digest(ledger),
    }
    review.commit("Finish screening", events=[review.event(FINISH, data)], undoable=False)


def latest_finish(review: Review) -> Finish | None:
    for event in events_of(review.ledger, FINISH)[-1:]:
        data = event.data
        if data["counts"] != _counts(review.ledger):
            holds = False
        elif "verdicts" in data:
            holds = data["verdicts"] == _digest(review.ledger)
        else:
            # A finish from format 1 has no digest, but a changed verdict shows in the test's result.
            now = advise(review, data["recall_target"], data["confidence"])
            holds = math.isclose(now.p, data["p"], abs_tol=1e-9)
        seen = data.get("outlook", {})
        outlook = Outlook(**{**seen, "left": Left(*seen["left"]) if seen.get("left") else None})
        rule = data.get("rule", STRICT)
        return Finish(data["date"], data["recall_target"], data["confidence"], not holds, rule, outlook)
    return None


def standing_advice(review: Review) -> Advice:
    """While a finish holds, the advice on which screening ended. Otherwise the present advice."""
    latest = latest_finish(review)
    if not latest or latest.has_lapsed:
        return advise(review)
    advice = advise(review, latest.recall_target, latest.confidence)
    return replace(advice, rule=latest.rule, outlook=latest.outlook, to_read=None)


def finished_on(review: Review) -> str:
    """The date, unless screening has gone on since."""
    latest = latest_finish(review)
    return latest.date if latest and not latest.has_lapsed else ""


def _counts(ledger: Ledger) -> dict[str, int]:
    return {str(state): count for state, count in ledger.counts.items() if count}


def _digest(ledger: Ledger) -> str:
    states = [(id_, ledger.standing(id_).state.value) for id_ in ledger.groups.unique]
    return hashlib.sha256(repr(states).encode()).hexdigest()
