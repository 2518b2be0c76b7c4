"""Keeps an open review tagged, indexed, ranked and backed up, without ever making a decision wait."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, TypeVar

from picodesk.domain import UserError

from .._ranking.ranker import Ranker
from .._state.change import Change
from .._state.review import Review
from .._stopping.advice import Advice
from .._tagging.tagging import TaggerChoice
from .._workers.worker import Worker
from .file_jobs import BackupJob, WatchJob
from .indexing_job import IndexingJob
from .jobs import Context, Job, JobThread
from .news import News
from .question_jobs import AdviceJob, ChartJob, ExplanationJob, PredictiveWordsJob
from .ranking_jobs import BuildFeaturesJob, RerankJob, TopUpFeaturesJob
from .tagging_job import TaggingJob

Held = TypeVar("Held")
AnyJob = TypeVar("AnyJob", bound=Job)
# In order of urgency.
_RANKER_JOBS = (
    BuildFeaturesJob,
    RerankJob,
    AdviceJob,
    ExplanationJob,
    ChartJob,
    PredictiveWordsJob,
    TopUpFeaturesJob,
)


class Background:
    """Each job decides for itself when to run, from the review's changes and the other jobs' news."""

    def __init__(self, review: Review, tell: Callable[[News, Any], None], choice: TaggerChoice) -> None:
        self._review, self.tell = review, tell
        context = self._context = Context(review, self._tell_all)
        ranker = context.worker("Ranking", partial(Ranker.of_file, review.path))
        self._backups = JobThread("The backup", context, [BackupJob(context)])
        self._threads = (
            JobThread("Tagging", context, [TaggingJob(context, choice)]),
            JobThread("Indexing", context, [IndexingJob(context)]),
            JobThread("Ranking", context, [job(context, ranker) for job in _RANKER_JOBS]),
            JobThread("Reading the review", context, [WatchJob(context)]),
            self._backups,
        )
        self._jobs = [job for thread in self._threads for job in thread.jobs]
        review.listeners.append(self._take_in)

    def job(self, kind: type[AnyJob]) -> AnyJob:
        return next(job for job in self._jobs if isinstance(job, kind))

    def _take_in(self, change: Change) -> None:
        for job in self._jobs:
            job.take_in(change)

    def _tell_all(self, news: News, value: Any) -> None:
        self.tell(news, value)
        for job in self._jobs:
            job.hear(news, value)

    def worker(self, doing: str, make: Callable[[], Held], *, niceness: int = 1) -> Worker[Held]:
        """A process that ends when the review is closed."""
        return self._context.worker(doing, make, niceness=niceness)

    def start(self) -> None:
        if not self.closed:
            self._take_in(Change(library=True))
            for thread in self._threads:
                thread.start()

    def close(self) -> None:
        self._context.closed = True
        with suppress(ValueError):
            self._review.listeners.remove(self._take_in)
        for job in self._jobs:
            job.close()
        with ExitStack() as stack:
            # A worker killed in the middle of a write would leave a journal beside the file.
            with suppress(UserError):
                stack.enter_context(self._review.file.undisturbed())
            for worker in self._context.workers:
                worker.close()
        for thread in self._threads:
            thread.wake()
        for thread in self._threads:
            # A backup has its own connection, and an unfinished one is only a draft.
            if thread.is_alive() and thread is not self._backups:
                thread.join(1)

    @property
    def closed(self) -> bool:
        return self._context.closed

    # The rest is short for calls on `job`.

    @property
    def advice(self) -> Advice | None:
        return self.job(AdviceJob).latest

    @property
    def paused(self) -> bool:
        return self.job(TaggingJob).paused

    @property
    def on_screen(self) -> Sequence[int]:
        return self.job(TaggingJob).on_screen

    @on_screen.setter
    def on_screen(self, ids: Sequence[int]) -> None:
        self.job(TaggingJob).on_screen = ids

    def pause_tagging(self, paused: bool) -> None:
        self.job(TaggingJob).pause(paused)

    def use_tagger(self, choice: TaggerChoice) -> None:
        self.job(TaggingJob).use(choice)

    def index_at_full_speed(self) -> None:
        """The user is waiting for the index."""
        self.job(IndexingJob).go_at_full_speed()

    def rerank(self) -> None:
        self.job(RerankJob).request()

    def advise(self) -> None:
        self.job(AdviceJob).request()

    def explain(self, ref_id: int) -> None:
        job = self.job(ExplanationJob)
        job.ref_id = ref_id
        job.request()

    def chart(self) -> None:
        self.job(ChartJob).request()

    def find_words(self) -> None:
        self.job(PredictiveWordsJob).request()

    def sync(self) -> None:
        """Reads what other processes have done. Slow after an import, so not for the window's thread."""
        self.job(WatchJob).sync()

    # These three are kept for programs that were written against version 1.0.

    hurry = index_at_full_speed

    def screening(self) -> None:
        self.job(IndexingJob).slow_down()

    def changed(self) -> None:
        self._take_in(Change(groups=True))
