"""Refits the model to a review's decisions, and answers questions about it."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from picodesk import __version__
from picodesk.domain import Explanation, PredictiveWord, Progress, Reference, Span, Verdict, no_progress
from picodesk.store import Ranked, Scores

from .._state.ledger import Ledger
from .._state.review import Review
from .._state.standing import SCREENED, UNSCREENED, State

if TYPE_CHECKING:
    from picodesk.ranking import Ranking

    from .feature_cache import FeatureCache

BATCH_SIZE = "batch size"

Answer = TypeVar("Answer")
_FEWEST_PREDICTIVE = 5
_LEARNED_FROM = (State.INCLUDE, State.MAYBE, State.EXCLUDE)


def training_verdicts(ledger: Ledger) -> dict[int, Verdict]:
    """Conflicts, bulk exclusions, duplicates and skips teach the model nothing."""
    return {id_: Verdict(ledger.standings[id_].state) for id_ in sorted(ledger.in_state(_LEARNED_FROM))}


def can_learn(ledger: Ledger) -> bool:
    return bool(ledger.counts[State.INCLUDE] and ledger.counts[State.EXCLUDE])


def until_rerank(review: Review) -> int:
    """How many more decisions complete the batch."""
    return max(0, review.settings.batch_size - abs(review.ledger.count(SCREENED) - review.scores.decided))


class Ranker:
    def __init__(self, review: Review) -> None:
        self._review = review
        self._cache: FeatureCache | None = None
        self._ranking: Ranking | None = None

    @classmethod
    def of_file(cls, path: Path) -> "Ranker":
        return cls(Review(path))

    def _features(self, progress: Progress = no_progress) -> "FeatureCache":
        from .feature_cache import FeatureCache

        self._review.sync()
        if self._cache is None or self._cache.key != FeatureCache.key_of(self._review):
            # Two matrices at once would double the memory.
            self._cache = self._ranking = None
            self._cache = FeatureCache(self._review, progress)
            self._cache.save()
        return self._cache

    def top_up(self, at_most: int | None = None, *, progress: Progress = no_progress) -> bool:
        """Brings the features up to date with the tagger. Returns whether there is more to take in."""
        return self._features(progress).top_up(at_most)

    def save(self) -> None:
        self._features().save()

    def has_just_built(self) -> bool:
        """Whether this process built the features, and another could now read them from the cache."""
        return self._cache is not None and self._cache.was_built and self._cache.was_written

    def _fit(self, cache: "FeatureCache") -> "Ranking":
        from picodesk.ranking import rank

        settings = self._review.settings
        verdicts = {cache.rows[id_]: v for id_, v in training_verdicts(self._review.ledger).items()}
        seed = zlib.crc32(settings.uuid.encode())
        self._ranking = rank(cache.features, verdicts, criteria=settings.criteria, seed=seed)
        return self._ranking

    def rerank(self, *, progress: Progress = no_progress) -> None:
        """Stores new scores, from the features as they stand."""
        review = self._review
        cache = self._features(progress)
        ranking = self._fit(cache)
        rows = (-ranking.scores).argsort(kind="stable")[: 0 if ranking.mode == "random" else None]
        by_id = Ranked(np.array(cache.ids, np.int64)[rows], ranking.scores[rows])
        own_say = {cache.ids[row]: say for row, say in ranking.own_say.items()}
        scores = Scores(ranking.mode, review.ledger.count(SCREENED), by_id, own_say)
        review.file.derived.save_scores(__version__, scores)

    def explain(self, ref_id: int) -> Explanation | None:
        """None while the order is random."""
        from picodesk.ranking import explain, nearest

        cache = self._features()
        ranking = self._ranking or self._fit(cache)
        if ranking.mode == "random" or ref_id not in cache.rows:
            return None
        ledger, row = self._review.ledger, cache.rows[ref_id]
        includes = [cache.rows[id_] for id_ in sorted(ledger.in_state({State.INCLUDE}) - {ref_id})]
        like_it = [cache.ids[other] for other in nearest(cache.features, row, includes)]
        titles = self._review.titles(like_it)
        unread = ranking.scores[[cache.rows[id_] for id_ in ledger.in_state(UNSCREENED) - {ref_id}]]
        return replace(
            explain(cache.features, ranking, row),
            nearest_includes=tuple(titles[id_] for id_ in like_it),
            above=float((unread < ranking.scores[row]).sum() / max(1, len(unread))),
        )

    def ask(self, question: Callable[[Review], Answer]) -> Answer:
        """For questions that need the statistics which this process has already loaded."""
        self._review.sync()
        return question(self._review)


def rank_review(review: Review, *, progress: Progress = no_progress) -> None:
    ranker = Ranker(review)
    ranker.top_up(progress=progress)
    ranker.save()
    ranker.rerank()
    review.sync()


class Insights(NamedTuple):
    words: list[PredictiveWord]
    # Until several are predictive, the words are just the includes' commonest.
    are_predictive: bool


def _read(review: Review, progress: Progress) -> Iterator[tuple[Reference, Sequence[Span], bool]]:
    records = review.records(list(training_verdicts(review.ledger)), progress=progress)
    return ((r.reference, r.spans, r.verdict is not Verdict.EXCLUDE) for r in records if r.tagged)


def find_predictive_words(review: Review, *, progress: Progress = no_progress) -> list[PredictiveWord]:
    """Over the tagged references that have been read. A Maybe counts as an include."""
    from picodesk.ranking import predictive_words

    return predictive_words(_read(review, progress))


def find_insights(review: Review) -> Insights:
    from picodesk.ranking import commonest_words

    words = find_predictive_words(review)
    if len(words) >= _FEWEST_PREDICTIVE:
        return Insights(words, True)
    return Insights(commonest_words(_read(review, no_progress)), False)
