"""Has the worker read a document, one small step at a time, so that what is on show never waits for long."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from picodesk.domain import Cancelled, UserError
from picodesk.review._full_text.reading import PdfReader

from .._session import Session
from .document import Document, Step

_KEY = "step"
# A step that takes longer, for a file that is no longer open, is not worth waiting for.
_PATIENCE_MILLISECONDS = 1000
_INTERRUPTED = object()


class Loader(QObject):
    # The step that has been done for the open document.
    stepped = Signal(object)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._document: Document | None = None
        self._reader = PdfReader(session.background.worker)
        self._thread = session.thread_for("Reading a PDF")
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self._reader.interrupt)

    def warm_up(self) -> None:
        """So that the first page need not wait for the worker to start."""
        warming_up = Step(PdfReader.warm_up, lambda _: None, lambda _: None)
        self._thread.ask("warming up", partial(self._read, warming_up), warming_up.keep, lambda _: None)

    @classmethod
    def of(cls, session: Session) -> "Loader":
        """A review has one."""
        return session.findChild(cls) or cls(session, session)

    def close(self) -> None:
        """For one that ends before the review does. No answer comes after this."""
        self._thread.close()
        self._reader.close()

    def load(self, document: Document | None) -> None:
        self._document = document
        if self._thread.is_busy(_KEY) and not self._thread.is_busy("warming up"):
            self._patience.start()
        self.go_on()

    def go_on(self) -> None:
        """For when the document wants something else."""
        document = self._document
        if document and not self._thread.is_busy(_KEY) and (step := document.next_step()):
            end = partial(self._end, document, step)
            self._thread.ask(_KEY, partial(self._read, step), end, end)

    def _read(self, step: Step) -> Any:
        try:
            return step.read(self._reader)
        except Cancelled:
            return _INTERRUPTED

    def _end(self, document: Document, step: Step, result: Any) -> None:
        if self._session.closed:
            return
        self._patience.stop()
        if document is self._document and result is not _INTERRUPTED:
            if isinstance(result, UserError):
                step.fail(str(result))
            else:
                step.keep(result)
            self.stepped.emit(step)
        self.go_on()
