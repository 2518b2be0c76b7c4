"""Keeps the library tagged, starting with what is on screen, and its corrections searchable."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from .._state.change import Change
from .._state.corrections import CORRECTION, index_corrections
from .._tagging.tagging import TaggerChoice, Tagging
from .._workers.worker import Worker
from .jobs import Context, Job
from .news import News


class TaggingJob(Job):
    def __init__(self, context: Context, choice: TaggerChoice) -> None:
        super().__init__(context)
        self.paused = self._may_lack_spans = self._has_new_corrections = False
        self.on_screen: Sequence[int] = ()
        self._worker = self._worker_for(choice)

    def _worker_for(self, choice: TaggerChoice) -> Worker[Tagging]:
        leaving_a_core = replace(choice, threads=max(1, min(4, (os.cpu_count() or 2) - 1)))
        return self.context.worker("Tagging", partial(Tagging.of_file, self.review.path, leaving_a_core))

    def pause(self, paused: bool) -> None:
        self.paused, self._may_lack_spans = paused, True
        self.request()

    def use(self, choice: TaggerChoice) -> None:
        old, self._worker = self._worker, self._worker_for(choice)
        old.close()
        self._may_lack_spans = True
        self.request()

    def take_in(self, change: Change) -> None:
        if change.library and self.review.ledger.outlines:
            self._may_lack_spans = True
        if change.has_events(CORRECTION) or (
            change.groups and self.review.ledger.events.subjects(CORRECTION)
        ):
            self._has_new_corrections = True
        if change.library or self._has_new_corrections:
            self.request()

    def run(self) -> None:
        """One batch at a time, so that a correction need not wait for the whole library."""
        # A search or the ranker may have indexed them first, and tells nobody.
        is_news, self._has_new_corrections = self._has_new_corrections, False
        if index_corrections(self.review.file, self.review.ledger) or is_news:
            self.context.tell(News.INDEXED, None)
        if self._may_lack_spans and not self.paused:
            self._may_lack_spans, worker = False, self._worker
            step = worker.call(Tagging.step, list(self.on_screen))
            self.context.tell(News.TAGGED, step)
            if step.just_tagged:
                self._may_lack_spans = True
                self.request()
            else:
                worker.stop()
