"""The two ways of simulating a reviewer in Brockmeier et al. (2019), through the window's own ranker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from picodesk.domain import Criteria, Verdict
from picodesk.ranking import Evidence, Features, rank, shipped_calibration

BATCH = 25


@dataclass(frozen=True)
class Script:
    """What a simulated reviewer answers, and whatever happens beside the ranked list. Numbers are rows."""

    truth: Sequence[Verdict]
    criteria: Criteria = field(default_factory=Criteria)
    # Not in this review at all.
    absent: Sequence[int] = ()
    # Screened for the previous version of the review.
    previous: Sequence[int] = ()
    # Once `after` records have been read, these are decided from a search, and those arrive by an import.
    after: int = 0
    searched: Sequence[int] = ()
    imported: Sequence[int] = ()

    @property
    def is_kept(self) -> np.ndarray:
        return np.array([verdict != Verdict.EXCLUDE for verdict in self.truth])

    @property
    def is_included(self) -> np.ndarray:
        return np.array([verdict == Verdict.INCLUDE for verdict in self.truth])


class Moment(NamedTuple):
    """Just after a rerank."""

    read: list[int]
    # Best first.
    unread: np.ndarray
    # None until the model has learnt from an include, and while an import is still to come.
    evidence: Evidence | None


class Run(NamedTuple):
    order: list[int]
    # How many records had been read when the calibrated rule first advised stopping, if it did.
    calibrated_stop: int | None = None


def moments(features: Features, script: Script, seed: int) -> Iterator[Moment]:
    """The best batch, a refit, and so on, until nothing is unread."""
    truth, is_kept, is_included = script.truth, script.is_kept, script.is_included
    verdicts = {row: truth[row] for row in script.previous}
    unread = np.setdiff1d(np.arange(len(truth)), [*script.absent, *script.previous, *script.imported])
    read: list[int] = []
    in_order: list[bool] = []
    has_happened = not len(script.searched) and not len(script.imported)
    while len(unread) or not has_happened:
        if not has_happened and (len(read) >= script.after or not len(unread)):
            has_happened, searched = True, np.intersect1d(script.searched, unread).tolist()
            in_order = [was and not len(script.imported) for was in in_order] + [False] * len(searched)
            read = read + searched
            unread = np.union1d(np.setdiff1d(unread, searched), script.imported).astype(int)
        verdicts |= {row: truth[row] for row in read[len(verdicts) - len(script.previous) :]}
        ranking = rank(features, verdicts, criteria=script.criteria, seed=seed)
        unread, evidence = unread[np.argsort(-ranking.scores[unread])], None
        if ranking.mode == "model" and has_happened and len(unread):
            rows = np.array([*read, *unread.tolist()])
            evidence = Evidence(
                kept=is_kept[read],
                included=is_included[read],
                in_order=np.array(in_order, dtype=bool),
                own_say=np.array([ranking.own_say.get(row, 0.0) for row in read]),
                scores=ranking.scores[rows],
                has_abstract=features.has_abstract[rows],
            )
        yield Moment(read, unread, evidence)
        batch, unread = unread[:BATCH].tolist(), unread[BATCH:]
        read, in_order = read + batch, in_order + [True] * len(batch)


def feedback(features: Features, script: Script, rule: tuple[float, float] | None, seed: int) -> Run:
    """`rule` is the recall target and confidence of the calibrated rule, if it is to be applied."""
    is_kept, stop = script.is_kept, None
    for read, unread, evidence in moments(features, script, seed):
        if rule and stop is None and evidence and shipped_calibration().outlook(evidence, *rule).can_stop:
            stop = len(read)
        # Only excludes are left, and no order of theirs changes any other measure.
        if not is_kept[unread].any() and (stop or not rule):
            break
    return Run([*read, *unread.tolist()], stop)


def two_fold(features: Features, script: Script, rule: tuple[float, float] | None, seed: int) -> Run:
    """Half of the includes and half of the excludes train the model. The other rows, best first."""
    generator = np.random.default_rng(seed)
    excluded = ~script.is_kept
    halves = [
        np.array_split(generator.permutation(np.flatnonzero(kind)), 2) for kind in (excluded, ~excluded)
    ]
    training, unread = (np.concatenate(half) for half in zip(*halves, strict=True))
    verdicts = {row: script.truth[row] for row in training.tolist()}
    scores = rank(features, verdicts, criteria=script.criteria, seed=seed).scores
    return Run(unread[np.argsort(-scores[unread])].tolist())


PROTOCOLS = {"feedback": feedback, "two-fold": two_fold}
