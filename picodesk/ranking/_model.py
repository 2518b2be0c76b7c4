"""Decisions in, scores out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from scipy.special import expit

from picodesk.domain import Criteria, Verdict

from ._features import Features
from ._logistic import Weights, fit
from ._warm_start import criteria_weights, likeness_weights, wanted_design_odds

_NO_CRITERIA = Criteria()
# The criteria keep half of their say after this many includes.
_HALF_FADED_AT = 5
# A typical title keeps half of its say after this many decisions.
_TYPICALITY_HALF_FADED_AT = 400


@dataclass(frozen=True, eq=False)
class Ranking:
    """A score's log-odds are `intercept`, each block's row times its weights, and any `design_odds`."""

    scores: np.ndarray
    mode: Literal["random", "criteria", "model"]
    weights: Mapping[str, np.ndarray]
    intercept: float = 0.0
    design_odds: np.ndarray | None = None
    # By row, the log-odds that an include or a Maybe owes to having been learnt from.
    own_say: Mapping[int, float] = field(default_factory=dict)


def rank(
    features: Features, verdicts: Mapping[int, Verdict], *, criteria: Criteria = _NO_CRITERIA, seed: int = 0
) -> Ranking:
    """Scores every row. `seed` breaks ties, and sets the order while there is nothing to go on."""
    preset = features.preset
    worth = preset.worth
    rows = np.array(sorted(verdicts), dtype=int)
    kept = np.array([worth[verdicts[row]] for row in rows.tolist()])
    mode: Literal["criteria", "model"] = "model" if kept.any() and not kept.all() else "criteria"
    weights: Weights = {}
    own_say: dict[int, float] = {}
    intercept = 0.0
    if mode == "model":
        weights, intercept, own_say = fit(features, rows, kept)
        # Not learnt: the excludes read so far were ranked high, so they would teach that typical is bad.
        if preset.typicality and "Typical title" in features.blocks:
            left = _TYPICALITY_HALF_FADED_AT / (_TYPICALITY_HALF_FADED_AT + len(rows))
            weights["Typical title"] = np.array([left * preset.typicality], dtype=np.float32)
    elif kept.any():
        weights = likeness_weights(features, rows)

    say = _HALF_FADED_AT / (_HALF_FADED_AT + float(kept.sum()))
    for name, asked in criteria_weights(features, criteria).items():
        weights[name] = weights.get(name, 0) + say * asked
    design_odds = wanted_design_odds(features, criteria.designs, say)

    noise = np.random.default_rng(seed).random(len(features))
    if not weights and design_odds is None:
        return Ranking(noise, "random", {})
    odds = intercept + 1e-9 * noise + (0 if design_odds is None else design_odds)
    for name, part in weights.items():
        odds += features.blocks[name] @ part
    return Ranking(expit(odds), mode, weights, intercept, design_odds, own_say)
