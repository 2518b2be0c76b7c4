"""L2 logistic regression over scaled blocks of features."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn import config_context
from sklearn.linear_model import LogisticRegression

from ._blocks import Block
from ._features import Features

# For each block, a weight for each of its columns, with the block's scale taken in.
Weights = dict[str, np.ndarray]


class Fit(NamedTuple):
    weights: Weights
    intercept: float
    # The log-odds that each kept row owes to its own decision: its dual weight times its length squared.
    own_say: dict[int, float]


def fit(features: Features, rows: np.ndarray, kept: np.ndarray) -> Fit:
    """`kept` is 0 for an exclude, and otherwise the include's weight."""
    preset, scales = features.preset, features.scales
    known = sparse.hstack([_scaled(features.blocks[name][rows], scales[name]) for name in scales], "csr")
    # The dual solver is far quicker while decisions are fewer than features.
    model = LogisticRegression(
        C=preset.cost,
        solver="liblinear",
        dual=True,
        intercept_scaling=preset.intercept_scale,
        tol=0.1,
        max_iter=1000,
        random_state=0,
    )
    say = preset.sample_weights(kept)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        model.fit(known, kept > 0, sample_weight=say)
    ends = np.cumsum([features.blocks[name].shape[1] for name in scales])
    parts = np.split(model.coef_[0].astype(np.float32), ends[:-1])
    found, intercept = known[kept > 0], model.intercept_[0]
    duals = preset.cost * say[kept > 0] * expit(-(found @ model.coef_[0] + intercept))
    return Fit(
        {name: part * scales[name] for name, part in zip(scales, parts, strict=True)},
        intercept,
        dict(zip(rows[kept > 0].tolist(), (duals * found.power(2).sum(axis=1)).tolist(), strict=True)),
    )


def _scaled(block: Block, scale: float) -> sparse.csr_array:
    """Alters a sparse `block`. scipy would search a dense one for zeros, which takes as long as the fit."""
    if not isinstance(block, np.ndarray):
        block.data *= scale
        return block
    height, width = block.shape
    columns = np.tile(np.arange(width, dtype=np.int32), height)
    ends = width * np.arange(height + 1, dtype=np.int32)
    return sparse.csr_array((scale * block.ravel(), columns, ends), shape=block.shape)
