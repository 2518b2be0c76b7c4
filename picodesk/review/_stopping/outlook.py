"""A review's decisions and scores, put before the calibrated rule."""

from collections.abc import Collection, Sequence

import numpy as np

from picodesk.domain import Outlook
from picodesk.store import Ranked

from .._state.review import Review
from .._state.standing import SCREENED, State
from .steps import Step

# The list is reranked after at most 100 decisions, and the reviewer may go on while that is done.
_MOST_DECISIONS_SINCE_RANKING = 150


def outlook_of(
    review: Review, taken: Sequence[Step], unread: Collection[int], recall: float, confidence: float
) -> Outlook:
    from picodesk.ranking import Evidence, shipped_calibration

    ledger, scores = review.ledger, review.scores
    ids = [*(step.ref_id for step in taken), *unread]
    if scores.mode != "model" or not any(step.kept for step in taken):
        return Outlook(doubt="The ranking has not yet learnt from an include and an exclude.")
    is_stale = abs(ledger.count(SCREENED) - scores.decided) > _MOST_DECISIONS_SINCE_RANKING
    ranked = Ranked.of(scores.by_id)
    if is_stale or not scores.own_say or not ranked.has_all(np.array(ids)):
        return Outlook(doubt="The ranking has not taken in the latest references and decisions.")
    evidence = Evidence(
        scores=ranked.scores_of(np.array(ids)),
        has_abstract=np.array([ledger.outlines[id_].has_abstract for id_ in ids]),
        kept=np.array([step.kept for step in taken]),
        included=np.array([ledger.standings[step.ref_id].state is State.INCLUDE for step in taken]),
        in_order=np.array([step.in_windows for step in taken]),
        own_say=np.array([scores.own_say.get(step.ref_id, 0.0) for step in taken]),
    )
    return shipped_calibration().outlook(evidence, recall, confidence)
