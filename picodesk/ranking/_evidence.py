"""What the calibrated rule may see of a review, the signs that it reads there, and its causes for doubt."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit, logit

from ._stopping import stopping_p

SIGNS = ("constant", "found", "few found", "share read", "share unread", "dry run", "low includes")
# Taking this much of an include's own say from its score leaves about what it would score if unread.
_OWN_SHARE = 0.7
_BEST_UNREAD = 0.98
_FEWEST_FOUND, _FEWEST_SCREENED = 3, 50
_LEAST_READ = 0.2
_LEAST_IN_ORDER = 0.25
_MOST_MAYBES = 2 / 3
_MOST_WITHOUT_ABSTRACT = 0.5


@dataclass(frozen=True, eq=False)
class Evidence:
    """The arrays run over the screened records in the order decided. The last two go on over the unread."""

    kept: np.ndarray
    # Of the kept, those that are not Maybes or conflicts.
    included: np.ndarray
    # Whether the decision came from the top of the ranked list, since the latest import.
    in_order: np.ndarray
    # As in `Ranking`, and 0 for the other records.
    own_say: np.ndarray
    scores: np.ndarray
    has_abstract: np.ndarray

    @property
    def screened(self) -> int:
        return len(self.kept)

    @property
    def unread(self) -> int:
        return len(self.scores) - len(self.kept)

    @property
    def found(self) -> int:
        return int(self.kept.sum())

    def strict_p(self, recall: float) -> float:
        sequence = self.kept[self.in_order].tolist()
        return stopping_p(len(self.scores), self.screened, self.found, sequence, recall)

    @cached_property
    def _odds(self) -> np.ndarray:
        return logit(self.scores.clip(1e-9, 1 - 1e-9))

    @property
    def _odds_if_unread(self) -> np.ndarray:
        return self._odds[: self.screened] - _OWN_SHARE * self.own_say

    def has_enough_to_forecast(self) -> bool:
        return self.found >= _FEWEST_FOUND and self.screened >= _FEWEST_SCREENED and bool(self.unread)

    def signs(self) -> np.ndarray:
        # A find counts wherever it was made, but only the list's own excludes show that it is running dry.
        dry_run = self.in_order[np.flatnonzero(self.kept)[-1] + 1 :].sum()
        best_unread = np.quantile(self._odds[self.screened :], _BEST_UNREAD)
        # The includes that would still be unread if the model had not met them: there may be more like them.
        low_includes = expit(2 * (best_unread - self._odds_if_unread[self.kept])).sum()
        shares = np.array([self.screened, self.unread]) / len(self.scores)
        counts = np.log([*shares, (dry_run + 10) / self.unread, low_includes + 0.1])
        return np.array([1, math.log(self.found), self.found**-0.5, *counts])

    def too_early_by(self) -> int:
        """An early model can be sure of itself and wrong, so this many more must be read in any case."""
        return max(0, math.ceil(_LEAST_READ * len(self.scores)) - self.screened)

    def doubt(self) -> str:
        """Why this review is unlike those that the rule learnt from, or ""."""
        if not self.has_enough_to_forecast():
            return f"The rule needs at least {_FEWEST_FOUND} includes and {_FEWEST_SCREENED} decisions."
        if self.in_order.mean() < _LEAST_IN_ORDER:
            return "Most decisions were made outside the ranked list, or before the latest import."
        if 1 - self.included.sum() / self.found > _MOST_MAYBES:
            return "Over two thirds of the references kept are Maybes or conflicts."
        if 1 - self.has_abstract[self.screened :].mean() > _MOST_WITHOUT_ABSTRACT:
            return "Most of the unread references have no abstract, so the ranking knows little of them."
        if (
            self._odds_if_unread[self.included & ~self.in_order] < np.median(self._odds[self.screened :])
        ).any():
            return (
                "An include that was found outside the ranked list, or before the latest import, is unlike "
                "the others, so the ranking may miss more of its kind."
            )
        return ""
