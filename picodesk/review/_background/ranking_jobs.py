"""The jobs that keep the order up to date. They share one process, which holds the features."""

from dataclasses import fields
from typing import Any

from picodesk.domain import Criteria

from .._ranking.ranker import BATCH_SIZE, Ranker, can_learn, until_rerank
from .._state.change import Change
from .._workers.worker import Worker
from .jobs import Context, Job
from .news import News

_PREPARING = "Preparing to rank"
_CRITERIA = tuple(field.name for field in fields(Criteria))
# Tags are taken in after this pause, many at once.
_TOP_UP_SECONDS = 5
# Few enough that a rerank does not wait long behind them.
_TOP_UP_REFERENCES = 300
# Building its features leaves a third of a process's memory unusable. A new one reads them from the cache.
_LARGE_LIBRARY = 20_000


class RankerJob(Job):
    def __init__(self, context: Context, ranker: Worker[Ranker]) -> None:
        super().__init__(context)
        self.ranker = ranker


class BuildFeaturesJob(RankerJob):
    """Features that are built afresh lack the spans already made, and the next order should use them."""

    def take_in(self, change: Change) -> None:
        if change.library and self.review.ledger.outlines:
            self.request()

    def run(self) -> None:
        with self.context.progress(_PREPARING) as progress:
            self.ranker.call(Ranker.top_up, progress=progress)
            self.ranker.call(Ranker.save)
        if len(self.review.ledger.outlines) >= _LARGE_LIBRARY and self.ranker.call(Ranker.has_just_built):
            self.ranker.stop()


class TopUpFeaturesJob(RankerJob):
    """Takes in the spans and designs made since the features were built."""

    _has_new_tags = _is_complete = False

    def hear(self, news: News, value: Any) -> None:
        if news is News.TAGGED and value.just_tagged:
            self._has_new_tags = True
            self.request(_TOP_UP_SECONDS)
        elif news is News.INDEXED or (news is News.TAGGED and self._has_new_tags):
            self._has_new_tags, self._is_complete = self._has_new_tags and news is News.INDEXED, True
            self.request()

    def run(self) -> None:
        if not self.review.ledger.outlines:
            return
        if self.ranker.call(Ranker.top_up, _TOP_UP_REFERENCES):
            self.request()
        elif self._is_complete:
            self._is_complete = False
            self.ranker.call(Ranker.save)
            self.context.tell(News.FEATURES_READY, None)


class RerankJob(RankerJob):
    _is_running = False

    def take_in(self, change: Change) -> None:
        review = self.review
        if change.library or change.has_settings(*_CRITERIA):
            if review.ledger.outlines:
                self.request()
        elif (change.standings or change.has_settings("batch_size")) and not self._is_running:
            self._request_if_due()

    def _request_if_due(self) -> None:
        review = self.review
        if not until_rerank(review) or (can_learn(review.ledger) and review.scores.mode != "model"):
            self.request()

    def hear(self, news: News, value: Any) -> None:
        # In the middle of a batch, the order changes only if it did not yet come from decisions.
        if news is News.FEATURES_READY and self.review.scores.mode != "model":
            self.request()

    def run(self) -> None:
        review, self._is_running = self.review, True
        before = review.ledger
        try:
            with self.context.progress(_PREPARING) as progress:
                self.ranker.call(Ranker.rerank, progress=progress)
                review.sync()
        finally:
            self._is_running = False
        self.context.tell(News.RANKED, None)
        if review.ledger is not before:
            self._request_if_due()
        if review.scores.mode == "model":
            review.log_once(BATCH_SIZE, {"size": review.settings.batch_size})
