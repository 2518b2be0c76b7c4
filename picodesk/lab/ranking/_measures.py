"""How good an order of screening was. `found` says, in that order, which records were includes."""

import math

import numpy as np

from picodesk.ranking import stopping_p

from ._protocols import BATCH


def measure(found: np.ndarray) -> dict[str, float]:
    """Shares from 0 to 1."""
    places = np.flatnonzero(found) + 1
    includes, records = len(places), len(found)
    counted = np.arange(1, includes + 1)
    return {
        "wss95": 0.95 - int(places[math.ceil(95 * includes / 100) - 1]) / records,
        "loss": int((places - counted).sum()) / (includes * (records - includes)),
        "average_precision": float(np.mean(counted / places)),
        **{f"recall_at_{share}": float(np.mean(100 * places <= share * records)) for share in (10, 20, 50)},
    }


def strict_stop(found: np.ndarray, target: float, confidence: float) -> int:
    """The records read by the end of the first batch at which the strict test allows a stop, or all."""
    totals = np.cumsum(found)
    return next(
        (
            screened
            for screened in range(BATCH, len(found), BATCH)
            if stopping_p(len(found), screened, int(totals[screened - 1]), found[:screened].tolist(), target)
            < 1 - confidence
        ),
        len(found),
    )


def measure_stop(found: np.ndarray, stop: int, target: float) -> dict[str, float]:
    recall = float(found[:stop].sum() / found.sum())
    return {
        "stopped_at": stop,
        "recall_at_stop": recall,
        "target_met": float(recall >= target),
        "work_saved": 1 - stop / len(found),
    }
