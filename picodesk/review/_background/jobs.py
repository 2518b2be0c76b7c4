"""What a background job is, and the thread that runs some of them in turn."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from picodesk.domain import Cancelled, Progress

from .._state.change import Change
from .._state.review import Review
from .._workers.failures import as_user_error
from .._workers.worker import Worker
from .news import News

Held = TypeVar("Held")
# The same for all: one that the others starved would keep a decision waiting for its write to end.
_NICENESS = 10


class Context:
    """What all of a review's jobs share."""

    def __init__(self, review: Review, tell: Callable[[News, Any], None]) -> None:
        self.review, self.tell = review, tell
        self.closed = False
        self.workers: list[Worker] = []

    def worker(self, doing: str, make: Callable[[], Held], *, niceness: int = _NICENESS) -> Worker[Held]:
        """A process that ends when the review is closed."""
        worker = Worker(doing, make, niceness=niceness)
        self.workers.append(worker)
        return worker

    @contextmanager
    def progress(self, what: str) -> Iterator[Progress]:
        try:
            yield lambda done, total: self.tell(News.PREPARING, (what, done, total))
        finally:
            self.tell(News.PREPARING, (what, 0, 0))


class Job:
    """It runs on a thread when requested. Requests made before it starts add up to one."""

    def __init__(self, context: Context) -> None:
        self.context, self.review = context, context.review
        self.due_at = math.inf
        self.wake_thread: Callable[[], None] = lambda: None

    def request(self, after_seconds: float = 0) -> None:
        self.due_at = min(self.due_at, time.monotonic() + after_seconds)
        self.wake_thread()

    def take_in(self, change: Change) -> None:
        """Told of each change to the review, and of its library at the start. It must not take long."""

    def hear(self, news: News, value: Any) -> None:
        """Told of every job's news."""

    def run(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Ends any wait in `run`."""


class JobThread(threading.Thread):
    """Of the jobs that are due, it runs the first. Its name is what the user is told has failed."""

    def __init__(self, name: str, context: Context, jobs: Sequence[Job]) -> None:
        super().__init__(name=name, daemon=True)
        self._context, self.jobs = context, jobs
        self._woken = threading.Event()
        self._last_failure = ""
        for job in jobs:
            job.wake_thread = self.wake

    def wake(self) -> None:
        self._woken.set()

    def run(self) -> None:
        while True:
            self._woken.clear()
            if self._context.closed:
                return
            now = time.monotonic()
            if job := next((job for job in self.jobs if job.due_at <= now), None):
                job.due_at = math.inf
                self._run(job)
            else:
                self._woken.wait(min(threading.TIMEOUT_MAX, *(job.due_at - now for job in self.jobs)))

    def _run(self, job: Job) -> None:
        try:
            job.run()
            self._last_failure = ""
        except Cancelled:
            pass
        except Exception as error:
            if str(error) != self._last_failure and not self._context.closed:
                self._context.tell(News.FAILED, (self.name, str(as_user_error(error, self.name))))
            self._last_failure = str(error)
