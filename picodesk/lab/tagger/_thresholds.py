"""The probability at which a word joins a span, chosen on development data."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from picodesk.domain import Element
from picodesk.tagger import Batch, Model, ParallelNetwork, by_length, labelled_places, target_rows

from ._corpus import Document
from ._examples import examples
from ._scores import mean_f1, token_scores

# The main corpus's development abstracts, then each expert corpus's.
Development = Sequence[Sequence[Document]]
CANDIDATES = np.arange(0.15, 0.76, 0.01)
# The crowd marks more words than experts do, so beside expert corpora its recall counts less (F0.5).
# Not so for populations: one that is missed drops the study from a search.
_CROWD_BETAS = (1.0, 0.5, 0.5)
# 0 would leave rare types all but unused, and 1 would treat all types as equally common.
_RARITY_POWER = 0.3


class Words(NamedTuple):
    """A corpus's words × elements: what a network says, what the labels say, and whether there is a label."""

    said: np.ndarray
    wanted: np.ndarray
    known: np.ndarray


def read_words(model: Model, documents: Sequence[Document], say: Callable[[Batch], np.ndarray]) -> Words:
    """`say` gives passages × positions × elements, and may have further axes."""
    labelled = examples(model, documents)
    parts = []
    for group in by_length([len(passage.words) for passage, _ in labelled], 8192):
        batch, labels = model.batch([labelled[at][0] for at in group]), [labelled[at][1] for at in group]
        mask = batch.mask.cpu().numpy()
        wanted = target_rows(labels, mask.shape[1]).swapaxes(0, 1)[mask, : len(Element)] > 0
        parts.append((say(batch)[mask], wanted, labelled_places(labels, mask.shape[1]).swapaxes(0, 1)[mask]))
    return Words(*map(np.concatenate, zip(*parts, strict=True)))


def f1_curve(corpora: Sequence[Words], column: int) -> np.ndarray:
    """An element's token F1 at each candidate. The first corpus counts as much as all the others together."""
    curves: list[np.ndarray] = []
    for said, wanted, known in corpora:
        judged = known[:, column]
        every, right = np.sort(said[judged, column]), np.sort(said[judged & wanted[:, column], column])
        found, hits = (
            len(values) - np.searchsorted(values, CANDIDATES, "right") for values in (every, right)
        )
        if len(right) or not curves:
            weight = _CROWD_BETAS[column] ** 2 if len(corpora) > 1 and not curves else 1
            curves.append((1 + weight) * hits / np.maximum(found + weight * len(right), 1))
    return (curves[0] + np.mean(curves[1:] or curves, axis=0)) / 2


def fit_thresholds(model: Model, development: Development) -> float:
    """Set each element's threshold for the best token F1, and return the mean F1."""
    network = model.network
    if not isinstance(network, ParallelNetwork):
        spans = model.tag([(document.title, document.abstract) for document in development[0]])
        return mean_f1(token_scores(list(zip(development[0], spans, strict=True))))
    corpora = [
        read_words(model, documents, lambda batch: network.probabilities(batch)[0])
        for documents in development
        if documents
    ]
    curves = [f1_curve(corpora, column) for column in range(len(Element))]
    # The curve is flat and noisy near its top, so take the middle of the top rather than its peak.
    best = [round(float(CANDIDATES[curve >= curve.max() - 0.005].mean()), 2) for curve in curves]
    network.settings = replace(network.settings, thresholds=tuple(best))
    return float(np.mean([np.interp(at, CANDIDATES, curve) for at, curve in zip(best, curves, strict=True)]))


def type_weights(documents: Sequence[Document]) -> dict[str, float]:
    """Weights that favour the rarer types of interventions and outcomes. The rarest has 1."""
    weights = {}
    for element in (Element.I, Element.O):
        counts = Counter(m.type for d in documents for m in d.marks if m.type and m.element is element)
        for name, count in sorted(counts.items()):
            weights[f"{element}:{name}"] = round((min(counts.values()) / count) ** _RARITY_POWER, 2)
    return weights
