"""Keeps background writes out of the way of a quick run of decisions, where a wait would be felt."""

import math
import time
from contextlib import ExitStack

from PySide6.QtCore import QObject, QTimer

from picodesk.review import Review
from picodesk.review._state.change import Change

_QUICK_MILLISECONDS = 500
# Counted from a decision: from when the next reference is painted, until a write might meet the next key.
_GAP_MILLISECONDS = (8, 25)


class QuickKeys(QObject):
    """While decisions follow each other closely, the workers may begin a write only just after one."""

    def __init__(self, parent: QObject, review: Review) -> None:
        super().__init__(parent)
        self._review, self._held = review, ExitStack()
        self._last_decision = -math.inf
        self._timers = []
        steps = (self._held.close, self._hold, self._held.close)
        for interval, step in zip((*_GAP_MILLISECONDS, _QUICK_MILLISECONDS), steps, strict=True):
            self._timers.append(QTimer(self, singleShot=True, interval=interval))
            self._timers[-1].timeout.connect(step)

    def take_in(self, change: Change) -> None:
        if len(change.decided) == 1:
            before, self._last_decision = self._last_decision, time.monotonic()
            if self._last_decision - before < _QUICK_MILLISECONDS / 1000:
                for timer in self._timers:
                    timer.start()

    def _hold(self) -> None:
        self._held.enter_context(self._review.file.right_of_way(seconds=0))

    def close(self) -> None:
        for timer in self._timers:
            timer.stop()
        self._held.close()
