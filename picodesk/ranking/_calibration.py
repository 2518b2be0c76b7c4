"""The calibrated rule: a forecast of the includes left, learnt on simulated reviews, and a threshold."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy.special import betainc
from scipy.stats import nbinom

from picodesk.domain import RESOURCES, Left, Outlook, UserError, replacing

from ._evidence import SIGNS, Evidence

CALIBRATION_FILE = RESOURCES / "ranking" / "calibration.json"
RANGE = (0.05, 0.95)
# A deep miss leaves twice the share that the target allows, and has to be this many times rarer.
DEEP_MISS_RARER = 5


class Forecaster(NamedTuple):
    """The includes left are negative binomial. The log of their mean is linear in the signs."""

    weights: Sequence[float]
    size: float

    def mean(self, signs: np.ndarray) -> np.ndarray:
        return np.exp(signs @ self.weights)

    def quantile(self, signs: np.ndarray, share: float) -> np.ndarray:
        return nbinom.ppf(share, self.size, self.size / (self.size + self.mean(signs)))

    def risk(self, signs: np.ndarray, found: np.ndarray | int, recall: float) -> np.ndarray:
        """The chance of a miss on stopping now, or a multiple of that of a deep miss if that is more."""
        success = self.size / (self.size + self.mean(signs))
        miss, deep = (
            1 - betainc(self.size, np.floor(found / target + 1e-9) - found + 1, success)
            for target in (recall, 2 * recall - 1)
        )
        return np.maximum(miss, DEEP_MISS_RARER * deep)


class Rule(NamedTuple):
    recall: float
    confidence: float
    # Screening can stop once the risk is below this.
    threshold: float
    # Of `distance`, for the share of the unread that will be read before then.
    reading_weights: Sequence[float]


def distance(signs: np.ndarray, risk: np.ndarray, threshold: float) -> np.ndarray:
    """How far the risk is above the threshold, alone and times each sign. At the threshold, all are zero."""
    return np.sqrt(np.log(np.maximum(risk / threshold, 1)))[..., None] * signs


@dataclass(frozen=True)
class Calibration:
    forecaster: Forecaster
    rules: Sequence[Rule]
    # The tagger, the collections and the runs.
    made_with: Mapping[str, object]

    def outlook(self, evidence: Evidence, recall: float, confidence: float) -> Outlook:
        rule = next(
            (rule for rule in self.rules if (rule.recall, rule.confidence) == (recall, confidence)), None
        )
        doubt = evidence.doubt() if rule else "The rule has not been checked at this target and confidence."
        if not evidence.has_enough_to_forecast():
            return Outlook(doubt=doubt)
        signs, unread = evidence.signs(), evidence.unread
        left = Left(*(min(unread, int(self.forecaster.quantile(signs, share))) for share in (0.5, *RANGE)))
        if doubt or not rule:
            return Outlook(left, doubt)
        # Maybes count as left but not as found, so that saying Maybe freely brings no stop sooner.
        risk = self.forecaster.risk(signs, int(evidence.included.sum()), recall)
        too_early_by = evidence.too_early_by()
        if risk < rule.threshold and not too_early_by:
            return Outlook(left, can_stop=True, to_read=0)
        share = float(distance(signs, risk, rule.threshold) @ rule.reading_weights)
        return Outlook(
            left, to_read=min(unread, max(1, left.likely, too_early_by, math.ceil(share * unread)))
        )

    def save(self, path: Path) -> None:
        saved = {
            "weights": dict(zip(SIGNS, self.forecaster.weights, strict=True)),
            "size": self.forecaster.size,
            "rules": [rule._asdict() for rule in self.rules],
            "made_with": self.made_with,
        }
        with replacing(path) as draft:
            draft.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            saved = json.loads(path.read_bytes())
            forecaster = Forecaster([saved["weights"][sign] for sign in SIGNS], saved["size"])
            return cls(forecaster, [Rule(**rule) for rule in saved["rules"]], saved["made_with"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise UserError(f"Cannot read the stopping rule in {path}. Install PicoDesk again.") from error


@cache
def shipped_calibration() -> Calibration:
    return Calibration.load(CALIBRATION_FILE)
