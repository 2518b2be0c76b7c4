"""What orders the list before the decisions can: criteria, wanted designs and known includes."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from picodesk.criteria import telling_words, unwanted_parts, wanted_part
from picodesk.domain import ELEMENT_NAMES, Criteria, Element
from picodesk.text import content_lemmas

from ._bags import pair_of_words, unit_rows, weighted
from ._blocks import terms
from ._features import Features
from ._logistic import Weights

# In log-odds, for a perfect match before any include.
_WORDS = 4.0
_PHRASES = 2.8
_UNWANTED = 2.0
_SUBJECT = 0.3
_DESIGN = 2.0
# The criteria's subject is taken from this many of the records that match their words best.
_BEST_MATCHES = 10


def criteria_weights(features: Features, criteria: Criteria) -> Weights:
    """Empty unless the library has one of the criteria's words."""
    if criteria == Criteria():
        return {}
    elements = {Element.P: criteria.population, Element.I: criteria.intervention, Element.O: criteria.outcome}
    answers = [content_lemmas(wanted_part(text)) for text in (criteria.question, *elements.values())]
    rest = [telling_words(wanted_part(text)) for text in (criteria.comparator, *criteria.inclusion)]
    # Each answer has the same say, however long it is, and the other criteria have that much between them.
    queries = _queries(features, [*answers, [word for words in rest for word in words]])
    words = _unit(queries.sum(axis=0))
    weights = _wanted_weights(features, words, answers + rest) if words.any() else {}
    for element, query in zip(elements, queries[1:], strict=False):
        if query.any() and ELEMENT_NAMES[element] in features.scales:
            weights[ELEMENT_NAMES[element]] = _WORDS / 4 * query
    # What is ruled out only ever subtracts, and never by a word that is also wanted.
    ruled_out = [word for part in unwanted_parts(criteria) for word in telling_words(part)]
    unwanted = _unit(_queries(features, [ruled_out])[0] * (words == 0))
    for name, share in (("Text", 1.0), ("Title", 0.5)) if unwanted.any() else ():
        weights[name] = weights.get(name, 0) - share * _UNWANTED * unwanted
    return weights


def _wanted_weights(features: Features, words: np.ndarray, texts: Iterable[list[str]]) -> Weights:
    weights = {"Text": _WORDS * words, "Title": _WORDS / 2 * words}
    if "Phrases" in features.scales and len(features.pairs):
        weights["Phrases"] = _PHRASES * _unit(np.sqrt(_pair_counts(features, texts)))
    if "Subject" in features.scales:
        matches = features.blocks["Text"] @ words + features.blocks["Title"] @ words / 2
        best = matches >= np.sort(matches)[-_BEST_MATCHES:][0]
        weights["Subject"] = _SUBJECT * _unit(matches[best] @ features.blocks["Subject"][best])
    return weights


def _unit(vector: np.ndarray) -> np.ndarray:
    return unit_rows(vector[None])[0]


def _queries(features: Features, texts: Iterable[list[str]]) -> np.ndarray:
    return weighted(features.counts(texts), features.rarities).toarray()


def _pair_counts(features: Features, texts: Iterable[list[str]]) -> np.ndarray:
    columns = ([features.words.get(word, -1) for word in terms(text, features.preset)] for text in texts)
    pairs = [pair_of_words(*pair) for text in columns for pair in pairwise(text) if min(pair) >= 0]
    places = np.searchsorted(features.pairs, pairs).clip(max=len(features.pairs) - 1)
    return np.bincount(places[features.pairs[places] == pairs], minlength=len(features.pairs))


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
