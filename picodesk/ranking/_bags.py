"""Bags of lemmas as sparse matrices."""

from array import array
from collections.abc import Iterable

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

# A pair of words is one number: the first word's column, shifted, and the second's.
_SHIFT = 32
_PAIRS_AT_ONCE = 500_000


class Texts:
    """Many texts as the columns of their words, in order."""

    def __init__(self, texts: Iterable[Iterable[int]] = ()) -> None:
        self._columns = array("i")
        self._ends = array("i", [0])
        for text in texts:
            self.append(text)

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, row: int) -> np.ndarray:
        return np.asarray(self._columns[self._ends[row] : self._ends[row + 1]])

    def append(self, columns: Iterable[int]) -> None:
        self._columns.extend(columns)
        self._ends.append(len(self._columns))

    def word_counts(self, words: int) -> sparse.csr_array:
        return _counts(np.array(self._columns), np.array(self._ends), words)

    def shared_counts(self, words: int) -> sparse.csr_array:
        """Only the columns that at least two texts have, since the others can teach nothing."""
        counts = self.word_counts(words)
        return counts[:, shared_columns(counts)]

    def pair_counts(self) -> tuple[sparse.csr_array, np.ndarray]:
        """Counts of the pairs of neighbouring words that at least two texts have, and those pairs."""
        columns, ends = np.asarray(self._columns), np.asarray(self._ends)
        codes = columns[:-1].astype(np.int64) << _SHIFT
        codes |= columns[1:]
        # No pair runs from one text into the next.
        codes[ends[(ends > 0) & (ends < len(columns))] - 1] = -1
        # Sorting a copy takes a fifth of the memory that np.unique takes to give the places too.
        ordered = np.sort(codes)
        pairs = np.unique(ordered[1:][(ordered[1:] == ordered[:-1]) & (ordered[1:] >= 0)])
        del ordered
        is_repeated = np.zeros(len(codes), dtype=bool)
        places = np.zeros(len(codes), dtype=np.int32)
        for start in range(0, len(codes) if len(pairs) else 0, _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            places[part] = np.searchsorted(pairs, codes[part]).clip(max=len(pairs) - 1)
            is_repeated[part] = pairs[places[part]] == codes[part]
        del codes
        counts = _counts(places[is_repeated], np.searchsorted(np.flatnonzero(is_repeated), ends), len(pairs))
        shared = shared_columns(counts)
        return counts[:, shared], pairs[shared]


def pair_of_words(first: int, second: int) -> int:
    return first << _SHIFT | second


def words_of_pair(pair: int) -> tuple[int, int]:
    return divmod(pair, 1 << _SHIFT)


def _counts(columns: np.ndarray, ends: np.ndarray, width: int) -> sparse.csr_array:
    ones = np.ones(len(columns), dtype=np.float32)
    counts = sparse.csr_array(
        (ones, columns.astype(np.int32, copy=False), ends.astype(np.int32)), shape=(len(ends) - 1, width)
    )
    counts.sum_duplicates()
    return counts


def document_frequencies(counts: sparse.csr_array) -> np.ndarray:
    frequencies = np.zeros(counts.shape[1], dtype=np.int64)
    # np.bincount would first copy the indices at twice their size.
    np.add.at(frequencies, counts.indices, 1)
    return frequencies


def shared_columns(counts: sparse.csr_array) -> np.ndarray:
    return np.flatnonzero(document_frequencies(counts) > 1)


def rarity(counts: sparse.csr_array) -> np.ndarray:
    """Smoothed inverse document frequencies."""
    return TfidfTransformer().fit(counts).idf_ if counts.nnz else np.ones(counts.shape[1], dtype=np.float32)


def weighted(counts: sparse.csr_array, rarities: np.ndarray | None) -> sparse.csr_array:
    """Rows of unit length: sublinear TF-IDF, or presence alone without `rarities`."""
    if not counts.nnz:
        return counts
    if rarities is None:
        return normalize(counts.sign(), copy=False)
    weighting = TfidfTransformer(sublinear_tf=True)
    weighting.idf_ = rarities
    return sparse.csr_array(weighting.transform(counts))


def tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    return weighted(counts, rarity(counts))


def damped(bag: sparse.csr_array, few: float) -> sparse.csr_array:
    """Shortens rows with few terms, in place: at unit length, one chance word would outweigh an abstract."""
    sizes = np.diff(bag.indptr)
    each = np.repeat(sizes, sizes).astype(np.float32)
    bag.data *= np.sqrt(each / (each + few))
    return bag


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    # Rounding errors are no direction.
    return (vectors / np.where(lengths > 1e-4, lengths, np.inf)).astype(np.float32, copy=False)


def centred(vectors: np.ndarray) -> np.ndarray:
    """Unit rows, less what the whole library has in common. An empty row stays empty."""
    vectors, filled = unit_rows(vectors), vectors.any(axis=1)
    if filled.any():
        vectors[filled] -= vectors[filled].mean(axis=0)
    return unit_rows(vectors)
