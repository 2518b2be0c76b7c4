"""Why one record has its score."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from picodesk.domain import ELEMENT_NAMES, Explanation, WeightedTerm

from ._bags import words_of_pair
from ._features import Features
from ._model import Ranking

_TERMS_SHOWN = 8
_NEAREST_SHOWN = 3
_LEAST_LIKENESS = 0.05
_BLOCKS_OF_WORDS = frozenset({"Title", "Text", "Phrases", "Keywords", *ELEMENT_NAMES.values()})


def explain(features: Features, ranking: Ranking, row: int) -> Explanation:
    """The blocks add up to the score's log-odds, less the intercept that all records share.

    A term's weight is its sum over the blocks, and it is named with the block that gives it most.
    """
    words = list(features.words)
    blocks = []
    shares: dict[str, dict[str, float]] = defaultdict(dict)
    for name, weights in ranking.weights.items():
        values = features.blocks[name][[row]]
        blocks.append((name, float((values @ weights)[0])))
        if name not in _BLOCKS_OF_WORDS or isinstance(values, np.ndarray):
            continue
        for column, value in zip(values.indices.tolist(), values.data, strict=True):
            parts = words_of_pair(int(features.pairs[column])) if name == "Phrases" else (column,)
            shares[" ".join(words[part] for part in parts)][name] = float(value * weights[column])
    if ranking.design_odds is not None:
        blocks.append(("Wanted designs", float(ranking.design_odds[row])))
    terms = sorted((_summed(*item) for item in shares.items()), key=lambda term: -abs(term.weight))
    return Explanation(
        tuple(blocks),
        tuple(term for term in terms if term.weight > 0)[:_TERMS_SHOWN],
        tuple(term for term in terms if term.weight < 0)[:_TERMS_SHOWN],
    )


def nearest(features: Features, row: int, others: Sequence[int]) -> list[int]:
    """The few of `others` whose text is most like the row's, the nearest first."""
    text = features.blocks["Text"]
    likeness = text[np.array(others, dtype=int)] @ text[[row]].sum(axis=0)
    return [others[at] for at in np.argsort(-likeness)[:_NEAREST_SHOWN] if likeness[at] > _LEAST_LIKENESS]


def _summed(term: str, shares: dict[str, float]) -> WeightedTerm:
    total = sum(shares.values())
    return WeightedTerm(term, max(shares, key=lambda name: total * shares[name]), total)
