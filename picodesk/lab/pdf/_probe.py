"""Reads a review's PDFs in the real window and times it, for `picodesk lab pdf`, which runs this."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest

from picodesk.gui._application import Application

_SETTLING_SECONDS = 5
_PATIENCE_MILLISECONDS = 60_000
_LOOK_SECONDS = 0.1
_BACKGROUND_NICENESS = 10
# A prime, so that it is not always the same article of those that repeat.
_SCROLLED_ONE_IN = 23
_FRAME_SECONDS = 1 / 60
_FRAME_PIXELS = 96


def _until(condition: Callable[[], object]) -> None:
    loop, patience = QEventLoop(), QTimer(singleShot=True)
    patience.start(_PATIENCE_MILLISECONDS)
    while not condition():
        if not patience.isActive():
            sys.exit("A page was never painted.")
        loop.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def _wait(seconds: float) -> float:
    """Returns when the wait should have ended: the user would have been kept waiting from then."""
    due, timer = time.perf_counter() + seconds, QTimer(timerType=Qt.TimerType.PreciseTimer)
    timer.start(round(seconds * 1000) + 1)
    _until(lambda: time.perf_counter() >= due)
    timer.stop()
    return due


def _memory() -> int:
    """Without the background jobs, which come and go whatever is being read."""
    window = psutil.Process()
    total = window.memory_info().rss
    for child in window.children():
        with suppress(psutil.Error):
            total += child.memory_info().rss * (child.nice() - window.nice() < _BACKGROUND_NICENESS)
    return int(total)


class _Probe(QObject):
    def __init__(self, application: Application) -> None:
        super().__init__(application)
        self.found: dict[str, list[float]] = defaultdict(list)
        self.window = application.window
        self.window.resize(1280, 720)
        self.window.activateWindow()
        assert self.window.workspace
        self._painted: object = None
        start = _wait(_SETTLING_SECONDS)
        self._page = self.window.workspace.full_texts()
        # A rerank would change the order, and bring back files that have been read.
        self._page.browser.select(order="import")
        self._view = self._page.reading.reader.view
        self._view.viewport().installEventFilter(self)
        _until(lambda: self._painted)
        self.found["turning"].append(time.perf_counter() - start)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        document = self._view.document
        if event.type() == QEvent.Type.Paint and document and (0 in document.pictures or document.problem):
            self._painted = document.file
        return False

    def read_all(self) -> None:
        for number in range(1, len(self._page.browser.ids)):
            if number % _SCROLLED_ONE_IN == 0:
                self._scroll_through()
            self._open_next()

    def _open_next(self) -> None:
        before, due = self._painted, _wait(_LOOK_SECONDS)
        QTest.keyClicks(self._page.lists.list, "j")
        _until(lambda: self._painted != before)
        self.found["first page"].append(time.perf_counter() - due)
        self.found["memory"].append(_memory())

    def _scroll_through(self) -> None:
        bar = self._view.verticalScrollBar()
        while bar.value() < bar.maximum():
            due = _wait(_FRAME_SECONDS)
            bar.setValue(bar.value() + _FRAME_PIXELS)
            self._view.viewport().repaint()
            self.found["frame"].append(time.perf_counter() - due)
        self.found["pages"].append(len(self._view.sheets))


def main(review: str) -> None:
    probe = _Probe(Application(Path(review)))
    probe.read_all()
    probe.window.close()
    print(json.dumps(probe.found))
