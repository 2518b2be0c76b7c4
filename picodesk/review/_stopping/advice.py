"""Whether screening can stop, in figures and in plain words."""

import math
from bisect import bisect_left
from dataclasses import dataclass, field
from statistics import fmean

from picodesk.domain import Outlook

from .._state.review import Review
from .._state.standing import UNSCREENED, State
from .._state.update import update_of
from .outlook import outlook_of
from .samples import SampleResult, samples
from .steps import Step, in_play, population, steps

CALIBRATED, STRICT = "calibrated", "strict"
_COURSE_POINTS = 60
# Reviewers speed up, so the time left goes by their latest decisions.
_PACE_FROM_LATEST, _PACE_FROM_AT_LEAST = 200, 10
_READING_LEFT_STEPS = 200


@dataclass(frozen=True)
class Advice:
    # Of the strict test.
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
    rule: str = STRICT
    outlook: Outlook = field(default_factory=Outlook)
    # How many more references it will probably take to meet the rule in force, and how long each takes.
    to_read: int | None = None
    seconds_each: float | None = None
    # In an update, every count is of the new references alone.
    is_update: bool = False
    revision: int = 0

    @property
    def is_calibrated(self) -> bool:
        """Whether the calibrated rule is in force: chosen, and with no cause for doubt."""
        return self.rule == CALIBRATED and not self.outlook.doubt

    @property
    def passes_strict_test(self) -> bool:
        return self.p < 1 - self.confidence

    @property
    def _passes(self) -> bool:
        return self.passes_strict_test or (self.is_calibrated and self.outlook.can_stop)

    @property
    def met(self) -> bool:
        return bool(self.screened) and not self.skipped and (not self.unscreened or self._passes)

    @property
    def headline(self) -> str:
        if self.screened and not self.unscreened:
            return "All screened"
        return "You can stop" if self.met else "Keep screening"

    @property
    def explanation(self) -> str:
        sentences = [self._finding()]
        # At the very start every review is in doubt, and neither rule is near.
        is_under_way = self.unscreened and (self.outlook.left or self.screened >= self.unscreened)
        if self.rule == CALIBRATED and self.outlook.doubt and is_under_way:
            sentences.append(f"The strict test stands in for the calibrated rule. {self.outlook.doubt}")
        if self.bulk_excluded:
            sentences.append(
                f"This says nothing about the {self.bulk_excluded:,} references excluded in bulk, unread."
            )
        return " ".join(sentences)

    def _finding(self) -> str:
        new = "new " * self.is_update
        target = f"{self.recall_target * 100:g}% of the {new}includes"
        confidence = f"{self.confidence * 100:g}% confidence"
        if self.screened and not self.unscreened:
            return f"Every {new}reference has been screened."
        if self.met and self.passes_strict_test:
            return f"With {confidence}, you have found at least {target} (p = {self.p:.3f})."
        if self.met:
            return f"Judging by simulated reviews, you have found at least {target}, with {confidence}."
        if self._passes:
            return f"The rule is met, but decide the {self.skipped:,} skipped references first."
        if not self.in_windows:
            return "The test starts with the first decision from the To screen list since the latest import."
        finding = f"You cannot yet say with {confidence} that you have found {target}."
        fewest = math.ceil(round(self.recall_target / (1 - self.recall_target), 6))
        if self.kept < fewest:
            finding += f" With fewer than {fewest} includes, missing a single one would miss the target"
            needed = f", so the test needs about {self.confidence * 100:g}% of the references screened."
            finding += "." if self.is_calibrated else needed
        return finding


def _p(taken: list[Step], unread: int, recall_target: float, to_come: tuple[int, int] = (0, 0)) -> float:
    """`to_come` supposes so many more includes, and then so many more excludes."""
    from picodesk.ranking import stopping_p

    sequence = [step.kept for step in taken if step.in_windows] + [True] * to_come[0] + [False] * to_come[1]
    if not sequence:
        return 1.0
    kept = sum(step.kept for step in taken) + to_come[0]
    return stopping_p(len(taken) + unread, len(taken) + sum(to_come), kept, sequence, recall_target)


def _to_pass_strict_test(taken: list[Step], unread: int, left: int, recall: float, confidence: float) -> int:
    """At the least, since it supposes that the includes left come next."""
    more = range(0, unread - left, max(1, unread // _READING_LEFT_STEPS))
    at = bisect_left(more, True, key=lambda count: _p(taken, unread, recall, (left, count)) < 1 - confidence)
    return left + more[at] if at < len(more) else unread


def advise(review: Review, recall_target: float | None = None, confidence: float | None = None) -> Advice:
    """By the review's own target and confidence, unless others are given."""
    ledger, settings = review.ledger, review.settings
    recall_target, confidence = recall_target or settings.recall_target, confidence or settings.confidence
    taken, unread = steps(ledger), in_play(ledger, UNSCREENED)
    outlook = outlook_of(review, taken, unread, recall_target, confidence) if unread else Outlook()
    to_read = outlook.to_read if settings.stopping_rule == CALIBRATED else None
    if to_read is None and outlook.left:
        to_read = _to_pass_strict_test(taken, len(unread), outlook.left.likely, recall_target, confidence)
    timed = [step.seconds for step in taken if step.seconds > 0][-_PACE_FROM_LATEST:]
    return Advice(
        p=_p(taken, len(unread), recall_target),
        recall_target=recall_target,
        confidence=confidence,
        screened=len(taken),
        kept=sum(step.kept for step in taken),
        unscreened=len(unread),
        skipped=len(in_play(ledger, {State.SKIPPED})),
        bulk_excluded=len(in_play(ledger, {State.BULK})),
        in_windows=sum(step.in_windows for step in taken),
        sample=next((s.result for s in samples(review)[-1:] if not s.is_withdrawn), None),
        rule=settings.stopping_rule,
        outlook=outlook,
        to_read=to_read,
        seconds_each=fmean(timed) if len(timed) >= _PACE_FROM_AT_LEAST else None,
        is_update=update_of(ledger) is not None,
        revision=ledger.revision,
    )


def course_of_test(review: Review) -> list[tuple[int, float]]:
    """The strict test's p at points along the way, as (screened, p)."""
    taken, total, target = steps(review.ledger), population(review.ledger), review.settings.recall_target
    stride = max(1, len(taken) // _COURSE_POINTS)
    return [
        (n, _p(taken[:n], total - n, target)) for n in [*range(stride, len(taken), stride), len(taken)] if n
    ]
