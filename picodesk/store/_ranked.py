"""Each reference's score, kept as arrays: a dict of 100,000 would hold up a key while it was made."""

from collections.abc import Iterator, Mapping

import numpy as np


class Ranked(Mapping[int, float]):
    """Best first."""

    def __init__(self, ids: np.ndarray, scores: np.ndarray) -> None:
        if len(ids) != len(scores):
            raise ValueError("the ranking's references and scores differ in number")
        self.ids, self.scores = ids, scores
        self._by_id = ids.argsort()

    @classmethod
    def of(cls, scores: Mapping[int, float]) -> "Ranked":
        if isinstance(scores, Ranked):
            return scores
        return cls(np.fromiter(scores, np.int64), np.fromiter(scores.values(), float))

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[int]:
        return iter(self.ids.tolist())

    def __getitem__(self, ref_id: int) -> float:
        if isinstance(ref_id, int | np.integer):
            place = self.ids.searchsorted(ref_id, sorter=self._by_id)
            if place < len(self) and self.ids[self._by_id[place]] == ref_id:
                return float(self.scores[self._by_id[place]])
        raise KeyError(ref_id)

    def has_all(self, ids: np.ndarray) -> bool:
        return bool(np.isin(ids, self.ids).all())

    def scores_of(self, ids: np.ndarray) -> np.ndarray:
        """It must have them all."""
        return self.scores[self._by_id[self.ids.searchsorted(ids, sorter=self._by_id)]]
