"""Whether screening can stop, in figures and in plain words."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from picodesk.store import Route

from .._state.ledger import Ledger
from .._state.review import Review
from .._state.standing import KEPT, SCREENED, UNSCREENED, State
from .samples import SampleResult, samples

_COURSE_POINTS = 60


class Step(NamedTuple):
    """One screened group, at the place of its first decision and with its present verdict."""

    kept: bool
    in_windows: bool
    seconds: float


@dataclass(frozen=True)
class Advice:
    p: float
    recall_target: float
    confidence: float
    screened: int
    kept: int
    unscreened: int
    skipped: int
    bulk_excluded: int
    in_windows: int
    # The latest, unless it has been withdrawn.
    sample: SampleResult | None

    @property
    def met(self) -> bool:
        return (
            bool(self.screened) and not self.skipped and (not self.unscreened or self.p < 1 - self.confidence)
        )

    @property
    def headline(self) -> str:
        if self.screened and not self.unscreened:
            return "All screened"
        return "You can stop" if self.met else "Keep screening"

    @property
    def explanation(self) -> str:
        sentences = [self._finding()]
        if self.bulk_excluded:
            sentences.append(
                f"This says nothing about the {self.bulk_excluded:,} references excluded in bulk, unread."
            )
        return " ".join(sentences)

    def _finding(self) -> str:
        target = f"{self.recall_target * 100:g}% of the includes"
        confidence = f"{self.confidence * 100:g}% confidence"
        if self.screened and not self.unscreened:
            return "Every reference has been screened."
        if self.met:
            return f"With {confidence}, you have found at least {target} (p = {self.p:.3f})."
        if self.p < 1 - self.confidence:
            return f"The test is met, but decide the {self.skipped:,} skipped references first."
        if not self.in_windows:
            return "The test starts with the first decision from the To screen list since the latest import."
        finding = f"You cannot yet say with {confidence} that you have found {target} (p = {self.p:.2f})."
        fewest = math.ceil(round(self.recall_target / (1 - self.recall_target), 6))
        if self.kept < fewest:
            finding += (
                f" With fewer than {fewest} includes, missing a single one would miss the target, so the test"
                f" needs about {self.confidence * 100:g}% of the references screened."
            )
        return finding


def steps(ledger: Ledger) -> list[Step]:
    restart = max((source.restarts_after for source in ledger.sources), default=0)
    screened = [(s.first, s.state) for s in ledger.standings.values() if s.first and s.state in SCREENED]
    return [
        Step(
            state in KEPT,
            first.route == Route.QUEUE and not first.merged and first.id > restart,
            first.seconds,
        )
        for first, state in sorted(screened, key=lambda pair: pair[0].id)
    ]


def population(ledger: Ledger) -> int:
    return len(ledger.groups.unique) - ledger.counts[State.BULK]


def _p(ledger: Ledger, taken: list[Step], recall_target: float) -> float:
    from picodesk.ranking import stopping_p

    sequence = [step.kept for step in taken if step.in_windows]
    if not sequence:
        return 1.0
    kept = sum(step.kept for step in taken)
    return stopping_p(population(ledger), len(taken), kept, sequence, recall_target)


def advise(review: Review, recall_target: float | None = None, confidence: float | None = None) -> Advice:
    """By the review's own rule, unless another is given."""
    ledger, settings = review.ledger, review.settings
    taken, recall_target = steps(ledger), recall_target or settings.recall_target
    return Advice(
        p=_p(ledger, taken, recall_target),
        recall_target=recall_target,
        confidence=confidence or settings.confidence,
        screened=len(taken),
        kept=ledger.count(KEPT),
        unscreened=ledger.count(UNSCREENED),
        skipped=ledger.counts[State.SKIPPED],
        bulk_excluded=ledger.counts[State.BULK],
        in_windows=sum(step.in_windows for step in taken),
        sample=next((s.result for s in samples(review)[-1:] if not s.is_withdrawn), None),
    )


def course_of_test(review: Review) -> list[tuple[int, float]]:
    """The test's p at points along the way, as (screened, p)."""
    ledger, target = review.ledger, review.settings.recall_target
    taken = steps(ledger)
    stride = max(1, len(taken) // _COURSE_POINTS)
    return [(n, _p(ledger, taken[:n], target)) for n in [*range(stride, len(taken), stride), len(taken)] if n]
