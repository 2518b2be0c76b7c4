"""An open review as the window sees it: signals for all that happens to it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from picodesk._login import login_name
from picodesk.domain import UserError
from picodesk.review import Background, Facets, News, Review, TaggerChoice
from picodesk.review._state.change import Change

from ._jobs import Jobs
from ._kit.preferences import Preferences
from ._kit.threads import RequestThread, poster
from ._quick_keys import QuickKeys

_JOIN_SECONDS = 0.3
_FACET_PAGE = 200
_BETWEEN_FACET_PAGES_MILLISECONDS = 50
DEVICES = {"cpu": "the CPU", "cuda": "an NVIDIA GPU", "mps": "an Apple GPU"}


def tagger_choice(preferences: Preferences) -> TaggerChoice:
    folder = preferences.get("tagger/folder", "")
    return TaggerChoice(preferences.get("tagger/device", "auto"), Path(folder) if folder else None)


class Session(QObject):
    # The Change, whichever verb, worker or other program made it.
    changed = Signal(object)
    # The review's settings, or the user's preferences.
    configured = Signal()
    tagged = Signal(object)
    preparing = Signal(object)
    indexed = Signal()
    ranked = Signal()
    advised = Signal(object)
    explained = Signal(object)
    charted = Signal(object)
    words_found = Signal(object)
    # (what, message), from background work; screening goes on.
    troubled = Signal(object)
    # The UserError of something that the user asked for.
    failed = Signal(object)
    announced = Signal(str)
    # Show the report with this id on the Full texts page.
    full_text_wanted = Signal(int)
    # Into the review's folder. A missing one that comes back changes nothing in the log.
    pdfs_copied = Signal()
    # (title, text, the button's text, what it does): a question for the user.
    confirming = Signal(str, str, str, object)

    def __init__(self, path: Path, preferences: Preferences) -> None:
        with ExitStack() as stack:
            self.review = stack.enter_context(Review(path, preferences.get("reviewer", "") or login_name()))
            stack.enter_context(self.review.claimed_for_window())
            self._held = stack.pop_all()
        super().__init__()
        self.preferences = preferences
        self.closed = False
        # Where the tagger last ran, or empty if it has not been needed.
        self.device = ""
        self._post = poster()
        self.background = Background(self.review, self._tell, tagger_choice(preferences))
        self._threads: list[RequestThread] = []
        self.lookups = self.thread_for("Searching")
        # Counting spans can take seconds at first, which a search must not wait for.
        self.counting = self.thread_for("Counting spans")
        self.facets = Facets(self.review)
        self.jobs = Jobs(self, self.background, self.review, self.post)
        self.jobs.announced.connect(self.announced)
        self.jobs.failed.connect(self.failed)
        quick_keys = QuickKeys(self, self.review)
        self.changed.connect(quick_keys.take_in)
        self._held.callback(quick_keys.close)
        self.review.listeners.append(self._report)

    def thread_for(self, doing: str, failed: Callable[[UserError], object] | None = None) -> RequestThread:
        """A new one, which ends when the review is closed."""
        self._threads.append(RequestThread(doing, failed or self.failed.emit))
        return self._threads[-1]

    def post(self, call: Callable[[], object]) -> None:
        """From any thread: call this on the window's, unless the review has been closed by then."""
        self._post(lambda: None if self.closed else call())

    def _report(self, change: Change) -> None:
        if threading.current_thread() is not threading.main_thread():
            self.post(partial(self._report, change))
            return
        self.changed.emit(change)
        if change.settings:
            self.configured.emit()

    def on_change(self, is_wanted: Callable[[Change], object], refresh: Callable[[], object]) -> None:
        self.changed.connect(lambda change: refresh() if is_wanted(change) else None)

    def _tell(self, news: News, value: Any) -> None:
        self.post(partial(self._hear, news, value))

    def _hear(self, news: News, value: Any) -> None:
        if news is News.TAGGED and value.device:
            self.device = DEVICES.get(value.device, value.device)
        signal = {
            News.TAGGED: self.tagged,
            News.PREPARING: self.preparing,
            News.INDEXED: self.indexed,
            News.RANKED: self.ranked,
            News.ADVISED: self.advised,
            News.EXPLAINED: self.explained,
            News.CHARTED: self.charted,
            News.WORDS_FOUND: self.words_found,
            News.FAILED: self.troubled,
        }.get(news)
        if signal is not None:
            signal.emit(*([] if value is None else [value]))

    @contextmanager
    def showing_failures(self) -> Iterator[None]:
        """For callers with no place of their own to show a failure."""
        try:
            yield
        except UserError as error:
            self.failed.emit(error)

    def prefer(self, key: str, value: object) -> None:
        self.preferences.set(key, value)
        self.configured.emit()

    def preload_facets(self) -> None:
        """Reads the spans ahead of need, a few at a time: it competes for Python's lock."""

        def again(has_more: bool) -> None:
            QTimer.singleShot(
                _BETWEEN_FACET_PAGES_MILLISECONDS * (1 if has_more else 50), self, self.preload_facets
            )

        self.counting.ask("preloading", partial(self.facets.catch_up, _FACET_PAGE), again, lambda _: None)

    def close(self) -> None:
        self.closed = True
        self.review.listeners.remove(self._report)
        for thread in self._threads:
            thread.close()
        self.background.close()
        for thread in self._threads:
            thread.join(_JOIN_SECONDS)
        self._held.close()
