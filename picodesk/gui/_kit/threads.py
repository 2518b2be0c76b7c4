"""Work off the window's thread, with the answers brought back to it."""

import gc
import threading
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal

from picodesk.domain import UserError
from picodesk.review import as_user_error

T = TypeVar("T")
_COLLECT_MILLISECONDS = 1000
_FULL_COLLECTION_EVERY = 300


class _Poster(QObject):
    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, call: Callable[[], object]) -> None:
        call()


@cache
def poster() -> Callable[[Callable[[], object]], None]:
    """Ask for it on the window's thread. From any thread, it then has a function called on the window's."""
    return _Poster().posted.emit


def collect_garbage_on_this_thread(owner: QObject) -> None:
    """Python's collector runs on whichever thread allocates, and a QObject destroyed there crashes Qt."""
    gc.disable()
    gc.freeze()
    timer = QTimer(owner, interval=_COLLECT_MILLISECONDS)
    timer.timeout.connect(lambda: gc.collect(2 if gc.get_count()[2] >= _FULL_COLLECTION_EVERY else 1))
    timer.start()


class RequestThread(threading.Thread):
    """Runs short requests in turn. Of those under one key, only the latest is run or answered."""

    def __init__(self, doing: str, failed: Callable[[UserError], object]) -> None:
        super().__init__(name=doing, daemon=True)
        self._post, self._failed = poster(), failed
        self._changed = threading.Condition()
        self._waiting: dict[str, Callable[[], None]] = {}
        self._latest: dict[str, object] = {}
        self._closed = False
        self.start()

    def ask(
        self,
        key: str,
        job: Callable[[], T],
        then: Callable[[T], object],
        failed: Callable[[UserError], object] | None = None,
    ) -> None:
        ticket = self._latest[key] = object()

        def request() -> None:
            try:
                self._post(partial(self._answer, key, ticket, then, job()))
            except Exception as error:
                worded = error if isinstance(error, UserError) else as_user_error(error, self.name)
                self._post(partial(self._answer, key, ticket, failed or self._failed, worded))

        with self._changed:
            self._waiting[key] = request
            self._changed.notify()

    def is_busy(self, key: str) -> bool:
        return key in self._latest

    def _answer(self, key: str, ticket: object, then: Callable[[Any], object], value: object) -> None:
        if self._latest.get(key) is ticket:
            del self._latest[key]
            then(value)

    def run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                request = self._waiting.pop(next(iter(self._waiting)))
            request()

    def close(self) -> None:
        self._latest.clear()
        with self._changed:
            self._closed = True
            self._changed.notify()
