"""Finds words in the open PDF."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from picodesk.fulltext import find_all

from .._kit.widgets import button, label, line_edit, row
from .._pdfview.painting import Marking
from .._pdfview.passage import Passage
from .._pdfview.selecting import PdfView
from .._session import Session
from ..spanview import MarkKind, mark_colour

_PAUSE_MILLISECONDS = 150
_MOST_HITS = 5000
_LONGEST_SOUGHT = 300


def _hits(sought: str, texts: Mapping[int, str]) -> list[Passage]:
    found = (
        Passage((page, start), (page, end))
        for page in sorted(texts)
        for start, end in find_all(sought, texts[page])
    )
    return list(islice(found, _MOST_HITS))


class FindBar(QFrame):
    """The match that it goes to is selected, so that it can be copied or quoted."""

    def __init__(self, session: Session, view: PdfView) -> None:
        super().__init__()
        self._session, self._view = session, view
        self.hits: list[Passage] = []
        self._searched: tuple[object, ...] = ()
        self._has_to_go = False
        self.words = line_edit("Find in the PDF", hint="Find in the PDF")
        self.words.setMaxLength(_LONGEST_SOUGHT)
        self.count = label(role="muted", wrap=False)
        buttons = (
            button("Previous", partial(self.step, -1), "flat"),
            button("Next", partial(self.step, 1), "flat"),
            button("Close", self.leave, "flat"),
        )
        self.setLayout(row((self.words, 1), self.count, *buttons, margins=(12, 0, 8, 4), spacing=6))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._search)
        self.words.textChanged.connect(self._take_in_words)
        view.advanced.connect(self._search_soon)
        view.selected.connect(self._describe)
        self.hide()

    @property
    def _sought(self) -> str:
        return "" if self.isHidden() else self.words.text().strip()

    def start(self) -> None:
        self.show()
        self.words.setFocus()
        self.words.selectAll()
        self._search()

    def leave(self) -> None:
        self._view.setFocus()
        self.hide()
        self._search()

    def forget(self) -> None:
        """For another document. The words stay, since a reviewer looks for the same thing in each."""
        self.hits, self._searched, self._has_to_go = [], (), False

    def step(self, step: int) -> None:
        if self.isHidden():
            self.start()
        elif self.hits:
            selection = self._view.selection
            at = bisect_left(self.hits, (selection.start if selection else (self._view.seen.start, 0),))
            at += step if step < 0 or selection in self.hits else 0
            self._view.select(hit := self.hits[at % len(self.hits)])
            self._view.reveal(hit)

    def markings_on(self, page: int) -> Iterator[Marking]:
        colour = mark_colour(MarkKind.HIT, dark=False)
        return (Marking(start[1], end[1], colour) for start, end in self.hits if start[0] == page)

    def _take_in_words(self) -> None:
        self._has_to_go = True
        self._pause.start()

    def _search_soon(self) -> None:
        if self._sought and not self._pause.isActive():
            self._pause.start()

    def _search(self) -> None:
        document = self._view.document
        texts = dict(document.texts) if document and self._sought else {}
        if (searched := (self._sought, len(texts), document)) != self._searched:
            self._searched = searched
            job = partial(_hits, self._sought, texts)
            self._session.lookups.ask("find in PDF", job, partial(self._show, searched))
        else:
            self._describe()

    def _show(self, searched: tuple[object, ...], hits: list[Passage]) -> None:
        if searched != self._searched:
            return
        self.hits = hits
        self._view.mark_afresh()
        if self._has_to_go:
            self._has_to_go = not hits
            self._view.select(None)
            if hits:
                self.step(1)
        self._describe()

    def _describe(self) -> None:
        document, selection = self._view.document, self._view.selection
        if not (self._sought and document):
            text = ""
        elif not self.hits:
            text = "Not found" if document.is_outlined else "Looking…"
        else:
            total = f"{len(self.hits):,}" + "+" * (len(self.hits) == _MOST_HITS)
            at = self.hits.index(selection) + 1 if selection and selection in self.hits else 0
            text = f"{at:,} of {total}" if at else f"{total} found"
        self.count.setText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.leave()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)
