"""Long work that the user asked for: done in another process, with progress and a way to cancel."""

import inspect
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from picodesk.domain import Cancelled, Progress, UserError
from picodesk.review import Background, Review, as_user_error

Held = TypeVar("Held")


class Jobs(QObject):
    """In turn, one at a time. Screening goes on meanwhile."""

    # What is being done, or "" at its end; then how far it is, out of how much.
    progressed = Signal(str, float, float)
    announced = Signal(str)
    failed = Signal(object)

    def __init__(
        self,
        parent: QObject,
        background: Background,
        review: Review,
        post: Callable[[Callable[[], object]], None],
    ) -> None:
        super().__init__(parent)
        self.background, self._review, self._post = background, review, post
        self.doing = ""
        self._cancelled = False
        self._waiting: list[Callable[[], None]] = []

    def cancel(self) -> None:
        self._cancelled = True

    def on_review(
        self, doing: str, verb: Callable[..., Any], *arguments: Any, then: Callable[[Any], object]
    ) -> None:
        """`verb(review, *arguments)`, on the worker's own copy of the open review."""
        review = self._review
        helper = Helper(self, doing, partial(Review, review.path, review.reviewer))
        helper.call(verb, *arguments, then=then, last=True)

    def start(
        self,
        doing: str,
        work: Callable[[Progress], Any],
        then: Callable[[Any], object],
        otherwise: Callable[[Exception], object],
    ) -> None:
        if self.doing:
            self._waiting.append(partial(self.start, doing, work, then, otherwise))
            self.announced.emit(f"{doing} will follow.")
            return
        self.doing, self._cancelled = doing, False
        self.progressed.emit(doing, 0, 0)
        threading.Thread(target=self._run, args=(work, then, otherwise), name=doing, daemon=True).start()

    def _progress(self, done: int, total: int) -> None:
        if self._cancelled:
            raise Cancelled
        self._post(lambda: self.progressed.emit(self.doing, done, total))

    def _run(
        self,
        work: Callable[[Progress], Any],
        then: Callable[[Any], object],
        otherwise: Callable[[Exception], object],
    ) -> None:
        try:
            answer = partial(then, work(self._progress))
            # So that the views hear of the job's changes before its answer comes.
            if not self.background.closed:
                self.background.sync()
        except (Cancelled, UserError) as error:
            answer = partial(otherwise, error)
        except Exception as error:
            answer = partial(otherwise, as_user_error(error, self.doing))
        self._post(partial(self._end, answer))

    def _end(self, answer: Callable[[], object]) -> None:
        self.doing = ""
        self.progressed.emit("", 0, 0)
        answer()
        if self._waiting and not self.doing:
            self._waiting.pop(0)()


class Helper(Generic[Held]):
    """A worker process that may be called more than once, as an import is: to read, and then to write."""

    def __init__(self, jobs: Jobs, doing: str, make: Callable[[], Held]) -> None:
        self._jobs, self._doing = jobs, doing
        self._worker = jobs.background.worker(doing, make)

    def call(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        then: Callable[[Any], object],
        refused: Callable[[UserError], object] | None = None,
        last: bool = False,
    ) -> None:
        """The process ends after the `last` call, a cancellation, or a failure with no `refused`."""

        def work(progress: Progress) -> Any:
            can_report = "progress" in inspect.signature(function).parameters
            result = self._worker.call(function, *arguments, progress=progress if can_report else None)
            if last:
                self.close()
            return result

        self._jobs.start(self._doing, work, then, partial(self._stopped, refused))

    def _stopped(self, refused: Callable[[UserError], object] | None, error: Exception) -> None:
        if refused and isinstance(error, UserError):
            refused(error)
            return
        self.close()
        if isinstance(error, Cancelled):
            self._jobs.announced.emit("Cancelled.")
        else:
            self._jobs.failed.emit(error)

    def close(self) -> None:
        self._worker.close()
