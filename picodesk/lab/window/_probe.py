"""Works the real window and times it, for `picodesk lab window`, which runs this as a program."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer, SignalInstance
from PySide6.QtTest import QTest

from picodesk.gui._application import Application
from picodesk.gui._dialogs.exporting import write
from picodesk.gui._dialogs.importing import Import
from picodesk.gui._workspace import PAGES
from picodesk.review import export_records

_BEAT_MILLISECONDS = 5
_READING_MILLISECONDS = 80
_DECISIONS = 1000
_ONE_INCLUDE_IN = 12
_RERANKS = 5
_SEARCH = 'P:migraine I:sumatriptan O:"pain relief"'


def _say(name: str, seconds: float) -> None:
    print(json.dumps([name, seconds]), flush=True)


class _Probe(QObject):
    def __init__(self, application: Application) -> None:
        super().__init__(application)
        self._window = application.window
        assert self._window.workspace
        self._space = self._window.workspace
        self._session, self._browser = self._space.session, self._space.browser
        self._painted: int | None = None
        self._is_tagging = False
        # A coarse timer can fire early, and the key would then seem to have waited for the next event.
        self._waking = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._session.troubled.connect(self._give_up)
        self._session.failed.connect(self._give_up)
        self._session.tagged.connect(lambda step: setattr(self, "_is_tagging", bool(step.remaining)))
        self._space.screening.reading.reader.texts["title"].installEventFilter(self)
        self._window.resize(1280, 720)
        self._window.activateWindow()

    def _give_up(self, why: object) -> None:
        print(why, file=sys.stderr)
        self._window.close()
        sys.exit(1)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self._browser.record:
            self._painted = self._browser.record.id
        return False

    def _until(self, condition: Callable[[], object]) -> None:
        loop = QEventLoop()
        while not condition():
            loop.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def _wait(self, milliseconds: int) -> float:
        """Returns when the wait should have ended: a key would have been kept waiting from then."""
        due = time.perf_counter() + milliseconds / 1000
        self._waking.start(milliseconds)
        self._until(lambda: time.perf_counter() >= due)
        return due

    def _time_first(self, name: str, signal: SignalInstance, wanted: Callable[[], object]) -> list[float]:
        start = time.perf_counter()
        times: list[float] = []

        def note() -> None:
            if not times and wanted():
                times.append(time.perf_counter() - start)
                _say(name, times[0])

        signal.connect(note)
        return times

    def _watch_for_stalls(self) -> None:
        last = time.perf_counter()

        def beat() -> None:
            nonlocal last
            if (gap := time.perf_counter() - last) > 4 * _BEAT_MILLISECONDS / 1000:
                _say("stall", gap)
            last = time.perf_counter()

        timer = QTimer(self, interval=_BEAT_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(beat)
        timer.start()

    def _decide(self, number: int) -> None:
        before, due = self._painted, self._wait(_READING_MILLISECONDS)
        QTest.keyClicks(self._space.screening.lists.list, "e" if number % _ONE_INCLUDE_IN else "i")
        self._until(lambda: self._painted != before)
        _say("key" if self._is_tagging else "key without tagging", time.perf_counter() - due)

    def first_day(self, library: Path, is_brief: bool) -> None:
        review, jobs, start = self._session.review, self._session.jobs, time.perf_counter()
        self._until(self._window.isActiveWindow)
        self._watch_for_stalls()
        Import(self._space, self._session, [library], asking=False)
        self._until(lambda: self._painted)
        _say("import", time.perf_counter() - start)
        indexed = self._time_first("index", self._session.indexed, lambda: True)
        ranked = self._time_first(
            "first ranking", self._session.ranked, lambda: review.scores.mode == "model"
        )
        for number in range(min(_DECISIONS, len(self._browser.ids) // 2)):
            self._decide(number)
        if is_brief:
            self._until(lambda: ranked)
            return
        self._session.background.index_at_full_speed()
        self._until(lambda: indexed and ranked)
        for _ in range(_RERANKS):
            self._wait(2000)
            scores, listing, start = review.scores, self._browser.listing, time.perf_counter()
            self._session.background.rerank()
            self._until(lambda: review.scores is not scores and self._browser.listing is not listing)  # noqa: B023
            _say("rerank", time.perf_counter() - start)
        self._look_around()
        start = time.perf_counter()
        write(self._session, export_records, library.with_suffix(".csv"))
        self._until(lambda: not jobs.doing)
        _say("export", time.perf_counter() - start)

    def _look_around(self) -> None:
        lists = self._space.screening.lists
        lists.facet_switch.setChecked(True)
        lists.search.setFocus()
        for letter in _SEARCH:
            QTest.keyClicks(lists.search, letter)
            self._wait(2 * _READING_MILLISECONDS)
        self._browser.select(query="")
        lists.search.popup.hide()
        for name in reversed(PAGES):
            self._space.show_page(name)
            self._wait(1000)

    def next_day(self) -> None:
        self._until(lambda: self._painted)
        _say("usable", 0)
        self._watch_for_stalls()
        self._until(self._window.isActiveWindow)
        for number in range(min(_DECISIONS // 5, len(self._browser.ids) - 1)):
            self._decide(number)

    def close(self) -> None:
        self._window.close()


def main(review: str, library: str = "", extent: str = "") -> None:
    probe = _Probe(Application(Path(review)))
    if library:
        probe.first_day(Path(library), extent == "brief")
    else:
        probe.next_day()
    _say("closing", 0)
    probe.close()
