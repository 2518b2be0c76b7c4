"""The paper's topic model."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from picodesk.domain import Progress

from ._bags import shared_columns, unit_rows

_TOPICS = 300
_PASSES = 5
_ROWS_AT_ONCE = 500
# Smaller shares are the prior's alone.
_LEAST_SHARE = 0.005


def topic_shares(counts: sparse.csr_array, words: list[str], progress: Progress) -> sparse.csr_array:
    """Each row's topic proportions, scaled to unit length."""
    from gensim.models import LdaModel

    shared = shared_columns(counts)
    columns = [column for column in shared if words[column].replace("-", "").replace("'", "").isalpha()]
    if not columns:
        return sparse.csr_array((counts.shape[0], _TOPICS), dtype=np.float32)
    corpus = _Corpus(counts[:, columns], progress)
    model = LdaModel(
        corpus,
        num_topics=_TOPICS,
        id2word={place: words[column] for place, column in enumerate(columns)},
        passes=_PASSES,
        # One update a pass, so that the order of the rows does not shape the topics.
        update_every=0,
        eval_every=None,
        alpha="auto",
        eta=0.01,
        random_state=0,
        dtype=np.float64,
    )
    chunks = []
    for documents in corpus.chunks():
        shares = model.inference(documents)[0]
        shares /= shares.sum(axis=1, keepdims=True)
        chunks.append(sparse.csr_array(unit_rows(np.where(shares < _LEAST_SHARE, 0, shares))))
    return sparse.vstack(chunks, format="csr")


class _Corpus:
    """Rows as gensim reads them, with the progress of all its passes."""

    def __init__(self, counts: sparse.csr_array, progress: Progress) -> None:
        self._counts, self._progress, self._read = counts, progress, 0

    def __len__(self) -> int:
        return self._counts.shape[0]

    def __iter__(self) -> Iterator[list[tuple[int, float]]]:
        return (document for documents in self.chunks() for document in documents)

    def chunks(self) -> Iterator[list[list[tuple[int, float]]]]:
        for start in range(0, len(self), _ROWS_AT_ONCE):
            self._progress(self._read, (_PASSES + 1) * len(self))
            rows = self._counts[start : start + _ROWS_AT_ONCE].tolil()
            self._read += rows.shape[0]
            yield [list(zip(*row, strict=True)) for row in zip(rows.rows, rows.data, strict=True)]
