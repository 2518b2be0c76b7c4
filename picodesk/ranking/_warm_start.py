"""What orders the list before the decisions can: criteria, wanted designs and known includes."""

from collections.abc import Sequence

import numpy as np

from picodesk.domain import ELEMENT_NAMES, Criteria, Element
from picodesk.text import content_lemmas

from ._bags import unit_rows, weighted
from ._features import Features
from ._logistic import Weights

# In log-odds, for a perfect match before any include.
_WORDS = 4.0
_SUBJECT = 0.3
_DESIGN = 2.0
# The criteria's subject is taken from this many of the records that match their words best.
_BEST_MATCHES = 10


def criteria_weights(features: Features, criteria: Criteria) -> Weights:
    """Empty unless the library has one of the criteria's words."""
    parts = {Element.P: criteria.population, Element.I: criteria.intervention, Element.O: criteria.outcome}
    texts = [text for text in (criteria.question, *parts.values()) if text]
    if not texts:
        return {}
    # Each answer has the same say, however long it is.
    words = unit_rows(np.sum([_query(features, text) for text in texts], axis=0, keepdims=True))[0]
    if not words.any():
        return {}
    weights = {"Text": _WORDS * words, "Title": _WORDS / 2 * words}
    for element, text in parts.items():
        if text and ELEMENT_NAMES[element] in features.scales:
            weights[ELEMENT_NAMES[element]] = _WORDS / 4 * _query(features, text)
    if "Subject" in features.scales:
        matches = features.blocks["Text"] @ words + features.blocks["Title"] @ words / 2
        best = matches >= np.sort(matches)[-_BEST_MATCHES:][0]
        subject = unit_rows((matches[best] @ features.blocks["Subject"][best])[None])[0]
        weights["Subject"] = _SUBJECT * subject
    return weights


def _query(features: Features, text: str) -> np.ndarray:
    return weighted(features.counts([content_lemmas(text)]), features.rarities).toarray()[0]


def likeness_weights(features: Features, rows: np.ndarray) -> Weights:
    """Scores a record by its mean similarity to `rows`, for when there is no exclude to learn against."""
    return {
        name: _WORDS * scale**2 * features.blocks[name][rows].mean(axis=0)
        for name, scale in features.scales.items()
        # Sharing a year, a journal, a style or a lack of abstract makes no record relevant.
        if name not in ("Year", "Journal", "Style", "Record")
    }


def wanted_design_odds(features: Features, designs: Sequence[str], say: float) -> np.ndarray | None:
    """By the likeliest of the wanted designs. A record not yet classified counts as an average one."""
    chances = [features.designs[design] for design in designs if design in features.designs]
    if not chances:
        return None
    likeliest = np.fmax.reduce(chances)
    return say * _DESIGN * np.nan_to_num(likeliest - np.nanmean(likeliest))
