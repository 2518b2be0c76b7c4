"""Keeps the search index and the study designs complete."""

import threading
import time
from functools import partial

from picodesk.domain import Progress

from .._full_text.indexing import index_pdfs
from .._ranking.designs import classify_designs
from .._searching.matching import build_index
from .._state.attachments import FILE
from .._state.change import Change
from .._state.review import Review
from .jobs import Context, Job
from .news import News

_SLOW_FOR_SECONDS = 60
_REST_SECONDS = 1.5


class IndexingJob(Job):
    """Indexing is mostly writing, which a decision must wait for, so it slows while the user is deciding."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._worker = context.worker("Indexing", partial(Review, self.review.path))
        self._slow_until = 0.0
        self._is_awaited = threading.Event()

    def slow_down(self) -> None:
        self._slow_until = time.monotonic() + _SLOW_FOR_SECONDS

    def go_at_full_speed(self) -> None:
        """Until it is done."""
        self._is_awaited.set()

    def close(self) -> None:
        self.go_at_full_speed()

    def take_in(self, change: Change) -> None:
        has_pdfs = self.review.ledger.events.subjects(FILE)
        if change.library or change.has_events(FILE) or (change.groups and has_pdfs):
            self.request()
        elif len(change.decided) == 1:
            self.slow_down()

    def run(self) -> None:
        try:
            if self.review.ledger.outlines or self.review.file.library.has_leftovers():
                with self.context.progress("Indexing") as progress:
                    self._index(partial(self._report_and_rest, progress))
        finally:
            self._worker.stop()
            self._is_awaited.clear()

    def _index(self, progress: Progress) -> None:
        self._worker.call(Review.sync)
        self._worker.call(Review.sweep)
        self._worker.call(build_index, progress=progress)
        self.context.tell(News.INDEXED, None)
        for step in (classify_designs, index_pdfs):
            if self._worker.call(step, progress=progress):
                self.context.tell(News.INDEXED, None)

    def _report_and_rest(self, progress: Progress, done: int, total: int) -> None:
        progress(done, total)
        if time.monotonic() < self._slow_until:
            self._is_awaited.wait(_REST_SECONDS)
