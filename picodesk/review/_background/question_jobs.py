"""The jobs that answer questions in the ranker's process, which has already loaded the statistics."""

from .._handing_in.reporting import course
from .._ranking.ranker import Ranker, find_insights
from .._state.change import Change
from .._state.standing import State
from .._state.update import UPDATE, left_unread
from .._stopping.advice import Advice
from .._stopping.finishing import FINISH, standing_advice
from .._stopping.samples import SAMPLE
from .news import News
from .ranking_jobs import RankerJob


class AdviceJob(RankerJob):
    latest: Advice | None = None

    def take_in(self, change: Change) -> None:
        if change.library:
            self.latest = None
        has_new_rule = change.has_settings("stopping_rule", "recall_target", "confidence")
        has_new_grounds = has_new_rule or change.has_events(SAMPLE, FINISH, UPDATE)
        if change.scores or has_new_grounds or (change.standings and self._is_in_doubt()):
            self.request()

    def _is_in_doubt(self) -> bool:
        """Advice to stop must not outlive a find, and "all screened" need not wait for a batch to end."""
        ledger = self.review.ledger
        is_all_screened = bool(ledger.outlines) and ledger.counts[State.UNDECIDED] <= len(left_unread(ledger))
        return bool(self.latest and self.latest.met) or is_all_screened

    def run(self) -> None:
        self.latest = self.ranker.call(Ranker.ask, standing_advice)
        self.context.tell(News.ADVISED, self.latest)


class ExplanationJob(RankerJob):
    ref_id = 0

    def run(self) -> None:
        ref_id = self.ref_id
        self.context.tell(News.EXPLAINED, (ref_id, self.ranker.call(Ranker.explain, ref_id)))


class ChartJob(RankerJob):
    def run(self) -> None:
        self.context.tell(News.CHARTED, self.ranker.call(Ranker.ask, course))


class PredictiveWordsJob(RankerJob):
    def run(self) -> None:
        self.context.tell(News.WORDS_FOUND, self.ranker.call(Ranker.ask, find_insights))
