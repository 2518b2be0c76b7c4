"""Keeps the library tagged, starting with what is on screen."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from .._state.change import Change
from .._tagging.tagging import TaggerChoice, Tagging
from .jobs import Context, Job
from .news import News
from .worker import Worker


class TaggingJob(Job):
    def __init__(self, context: Context, choice: TaggerChoice) -> None:
        super().__init__(context)
        self.paused = False
        self.on_screen: Sequence[int] = ()
        self._worker = self._worker_for(choice)

    def _worker_for(self, choice: TaggerChoice) -> Worker[Tagging]:
        leaving_a_core = replace(choice, threads=max(1, min(4, (os.cpu_count() or 2) - 1)))
        return self.context.worker("Tagging", partial(Tagging.of_file, self.review.path, leaving_a_core))

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self.request()

    def use(self, choice: TaggerChoice) -> None:
        old, self._worker = self._worker, self._worker_for(choice)
        old.close()
        self.request()

    def take_in(self, change: Change) -> None:
        if change.library and self.review.ledger.outlines:
            self.request()

    def run(self) -> None:
        worker = self._worker
        while not self.paused:
            step = worker.call(Tagging.step, list(self.on_screen))
            self.context.tell(News.TAGGED, step)
            if not step.just_tagged:
                worker.stop()
                return
