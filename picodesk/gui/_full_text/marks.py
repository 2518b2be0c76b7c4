"""What is marked on a page: spans, the reviewer's terms, the criteria, search hits and quotations."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QColor

from picodesk.domain import Cancelled, Criteria, Element, UserError
from picodesk.query import Node, pdf_hits
from picodesk.review._full_text.marking import PageMarker
from picodesk.review._state.attachments import Quotation

from .._browser import Browser
from .._highlights import highlight_trees
from .._pdfview.document import Document
from .._pdfview.painting import Marking
from .._pdfview.passage import Passage
from .._pdfview.view import PagesView
from .._session import Session, tagger_choice
from ..spanview import MarkKind, element_tint, mark_colour, span_label

T = TypeVar("T")
_QUOTED = QColor("#e9dcff")
_ANSWERS_KEPT = 120
_IDLE_MILLISECONDS = 300_000
_DOING = "Marking the PDF"
_PEN = Qt.PenStyle


@lru_cache(maxsize=16)
def _places_of(terms: Node, text: str, ref_id: int) -> list[tuple[int, int]]:
    return pdf_hits(terms, text, ref_id, "abstract")


class _Marker(QObject):
    """Asks a worker about the pages on show. Its process ends when it has been idle for a while."""

    def __init__(self, session: Session, view: PagesView) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self._answers: dict[object, tuple[Any, ...]] = {}
        self._has_failed = False
        make = partial(PageMarker, tagger_choice(session.preferences))
        self._worker = session.background.worker(_DOING, make, niceness=5)
        self._thread = session.thread_for(_DOING, self._give_up)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MILLISECONDS)
        self._idle.timeout.connect(self._worker.stop)

    def answer(self, function: Callable[..., tuple[T, ...]], *arguments: Any) -> tuple[T, ...]:
        """Empty at first. The view is marked afresh once it is known, and so asks whatever else it lacks."""
        question = (function, *arguments)
        if question not in self._answers and not self._has_failed and not self._thread.is_busy(_DOING):
            self._idle.start()
            self._thread.ask(_DOING, partial(self._call, *question), partial(self._keep, question))
        return self._answers.get(question, ())

    def _call(self, function: Callable[..., tuple[T, ...]], *arguments: Any) -> tuple[T, ...]:
        with suppress(Cancelled):
            return self._worker.call(function, *arguments)
        return ()

    def _keep(self, question: object, answer: tuple[Any, ...]) -> None:
        self._answers[question] = answer
        if len(self._answers) > _ANSWERS_KEPT:
            del self._answers[next(iter(self._answers))]
        if not self._session.closed:
            self._view.mark_afresh()

    def _give_up(self, error: UserError) -> None:
        self._has_failed = True
        self._session.troubled.emit((_DOING, str(error)))


class PageMarks:
    def __init__(self, browser: Browser, view: PagesView) -> None:
        self._browser, self._preferences = browser, browser.session.preferences
        self._marker = _Marker(browser.session, view)

    def on(self, document: Document, page: int, quoted: list[Quotation]) -> Iterator[Marking]:
        text = document.texts[page]
        # A reference list is full of populations and outcomes, none of them this study's.
        if text.strip() and not document.is_all_references(page):
            guides = (*self._of_terms(text), *self._of_spans(text))
            yield from (each for each in guides if not document.is_in_references(page, each.start))
        for quotation in quoted:
            yield Marking(*Passage(quotation.start, quotation.end).on(page, len(text)), _QUOTED, tip="Quoted")
        if tree := self._browser.listing.tree:
            colour = mark_colour(MarkKind.HIT, dark=False)
            for start, end in pdf_hits(tree, text, self._ref_id()):
                yield Marking(start, end, colour, tip="Matches the search")

    def _ref_id(self) -> int:
        return self._browser.record.id if self._browser.record else 0

    def _of_spans(self, text: str) -> Iterator[Marking]:
        shown = {element for element in Element if self._preferences.get(f"view/{element}", True)}
        if shown and self._preferences.get("view/spans", "") != "plain":
            spans = (span for span in self._marker.answer(PageMarker.spans, text) if span.element in shown)
            for span in sorted(spans, key=lambda span: (span.start - span.end, bool(span.type))):
                tint = element_tint(span.element)
                # A typed span lies inside another, and takes the deeper tint.
                tint.setAlphaF(1 if span.type else 0.7)
                yield Marking(span.start, span.end, tint, tip=span_label(span))

    def _of_terms(self, text: str) -> Iterator[Marking]:
        if not self._preferences.get("view/terms", True):
            return
        settings = self._browser.review.settings
        green, red = (mark_colour(kind, False) for kind in (MarkKind.INCLUDE_TERM, MarkKind.EXCLUDE_TERM))
        wanted, unwanted = highlight_trees(self._browser.session)
        for terms, colour, pen, purpose in (
            (wanted, green, _PEN.SolidLine, "including"),
            (unwanted, red, _PEN.DashDotLine, "excluding"),
        ):
            for start, end in _places_of(terms, text, self._ref_id()):
                yield Marking(start, end, colour, pen, f"One of your words for {purpose}")
        if settings.criteria != Criteria():
            for start, end, criterion, excludes in self._marker.answer(
                PageMarker.criteria, text, settings.criteria
            ):
                if excludes:
                    yield Marking(start, end, red, _PEN.DashLine, f"Exclusion criterion: {criterion}")
                else:
                    yield Marking(start, end, green, _PEN.DotLine, f"Criterion: {criterion}")
