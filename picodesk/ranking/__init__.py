"""Features, the logistic model, explanations, predictive words and the stopping rules."""

from ._calibration import shipped_calibration as shipped_calibration
from ._evidence import Evidence as Evidence
from ._explain import explain
from ._explain import nearest as nearest
from ._features import Features
from ._model import Ranking, rank
from ._predictive import commonest_words as commonest_words
from ._predictive import predictive_words
from ._presets import PRESETS, Preset
from ._stopping import missed_upper_bound, stopping_p

__all__ = [
    "PRESETS",
    "Features",
    "Preset",
    "Ranking",
    "explain",
    "missed_upper_bound",
    "predictive_words",
    "rank",
    "stopping_p",
]
