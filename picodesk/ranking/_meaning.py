"""Word vectors learnt from the library itself, and each record's nearest neighbours under them."""

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from ._bags import Texts, centred, document_frequencies, unit_rows

_WIDTH = 100
_WINDOW = 5
_FEWEST_RECORDS_OF_A_WORD = 3
_NEIGHBOURS = 10
_OWN_SHARE = 0.5
_REGIONS = 64
_REGIONS_SCALE = 0.85
_SHARPNESS = 3
_LEAST_STRENGTH = 1e-5
# These bound the time and memory that a large library takes.
_MOST_WORDS = 20_000
_MOST_TEXTS = 10_000
_LARGEST_SEARCH = 5_000
_LANDMARKS = 500


def subjects(texts: Texts, bags: sparse.csr_array) -> np.ndarray:
    """Each record's mean word vector, drawn towards those of its neighbours, beside its region."""
    columns, vectors = _word_vectors(texts, document_frequencies(bags))
    own = centred(bags[:, columns] @ vectors)
    regions = _regions(own)
    around = np.zeros_like(own)
    for rows in _nearest_neighbours(own).T:
        around += own[rows]
    drawn = centred(_OWN_SHARE * own + (1 - _OWN_SHARE) * centred(around))
    return unit_rows(np.hstack([drawn, _REGIONS_SCALE * regions]))


def _regions(own: np.ndarray) -> np.ndarray:
    """Kernel principal components, so that a linear model can favour several separate subjects."""
    filled = np.flatnonzero(own.any(axis=1))
    regions = np.zeros((len(own), _REGIONS), dtype=np.float32)
    if len(filled) > 1:
        landmarks = own[np.random.default_rng(0).permutation(filled)[:_LANDMARKS]]
        nearness = own[filled] @ landmarks.T
        # In place, since this is the largest matrix that a large library needs.
        nearness -= 1
        nearness *= _SHARPNESS
        np.exp(nearness, out=nearness)
        nearness -= nearness.mean(axis=0)
        nearness -= nearness.mean(axis=1, keepdims=True)
        factors = _factors(nearness, min(_REGIONS, len(filled)), passes=2)
        del nearness
        regions[filled, : factors.shape[1]] = factors
    return centred(regions)


def _word_vectors(texts: Texts, frequencies: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The columns of the commoner words, and their vectors: a factored matrix of positive PMI."""
    commonest = np.argsort(-frequencies, kind="stable")[:_MOST_WORDS]
    columns = np.sort(commonest[frequencies[commonest] >= _FEWEST_RECORDS_OF_A_WORD])
    together = _co_occurrences(texts, columns, len(frequencies))
    if not together.nnz:
        return columns, np.zeros((len(columns), 1), dtype=np.float32)
    totals = together.sum(axis=1)
    # Flattening the contexts' frequencies keeps rare ones from dominating (Levy, Goldberg and Dagan 2015).
    contexts = totals**0.75 / (totals**0.75).sum()
    together.data /= np.repeat(totals, np.diff(together.indptr))
    together.data /= contexts[together.indices]
    np.log(together.data.clip(min=1, out=together.data), out=together.data)
    together.eliminate_zeros()
    return columns, unit_rows(_factors(together, min(_WIDTH, len(columns)), passes=3))


def _factors(matrix: np.ndarray | sparse.csr_array, width: int, passes: int) -> np.ndarray:
    left, strengths, _ = randomized_svd(matrix, width, n_iter=passes, random_state=0)
    # Past the matrix's rank there is only rounding error, which differs with a row's place in the file.
    strengths[strengths < _LEAST_STRENGTH * strengths[0]] = 0
    return left * np.sqrt(strengths)


def _co_occurrences(texts: Texts, columns: np.ndarray, words: int) -> sparse.csr_array:
    places = np.full(words + 1, -1, dtype=np.int32)
    places[columns] = np.arange(len(columns))
    sample = np.random.default_rng(0).permutation(len(texts))[:_MOST_TEXTS]
    gap = np.full(_WINDOW, words)
    stream = places[np.concatenate([gap, *(part for row in sample for part in (texts[row], gap))])]
    counts = sparse.csr_array((len(columns), len(columns)), dtype=np.float32)
    for distance in range(1, _WINDOW + 1):
        first, second = stream[:-distance], stream[distance:]
        both = (first >= 0) & (second >= 0)
        nearness = np.full(both.sum(), 1 - (distance - 1) / _WINDOW, dtype=np.float32)
        counts += sparse.csr_array((nearness, (first[both], second[both])), shape=counts.shape)
    return counts + counts.T


def _nearest_neighbours(vectors: np.ndarray) -> np.ndarray:
    """For each row, the rows most like it. A large library is halved along its main axis until searchable."""
    count = max(0, min(_NEIGHBOURS, len(vectors) - 1))
    neighbours = np.zeros((len(vectors), count), dtype=np.int32)
    parts = [np.arange(len(vectors))] if count else []
    while parts:
        rows = parts.pop()
        part = vectors[rows]
        if len(rows) > _LARGEST_SEARCH:
            spread = part - part.mean(axis=0)
            axis = np.linalg.eigh(spread.T @ spread).eigenvectors[:, -1]
            parts += np.array_split(rows[np.argsort(part @ axis)], 2)
            continue
        for chunk in np.array_split(np.arange(len(rows)), 1 + len(rows) // 500):
            distances = -part[chunk] @ part.T
            distances[np.arange(len(chunk)), chunk] = np.inf
            neighbours[rows[chunk]] = rows[np.argpartition(distances, count - 1)[:, :count]]
    # Nothing is like a record with no words, and the rows' order must not choose for it.
    blank = np.flatnonzero(~vectors.any(axis=1))
    neighbours[blank] = blank[:, None]
    return neighbours
