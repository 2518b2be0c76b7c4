"""What is marked on a page: spans, the reviewer's terms, the criteria, search hits and quotations."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QColor

from picodesk.domain import Cancelled, Span, UserError
from picodesk.query import pdf_hits, query_words, term_hits
from picodesk.review._full_text.marking import PageTagger, criteria_phrases
from picodesk.review._state.attachments import Quotation

from .._browser import Browser
from .._kit.threads import RequestThread
from .._pdfview.document import Document
from .._pdfview.painting import Marking
from .._pdfview.passage import Passage
from .._pdfview.view import PagesView
from .._session import tagger_choice
from ..spanview import MarkKind, element_tint, mark_colour, span_label

_QUOTED = QColor("#e9dcff")
_PAGES_KEPT = 60
_IDLE_MILLISECONDS = 300_000
_PEN = Qt.PenStyle
_LINES = (
    (MarkKind.INCLUDE_TERM, _PEN.SolidLine, "One of your words for including"),
    (MarkKind.EXCLUDE_TERM, _PEN.DashDotLine, "One of your words for excluding"),
    (MarkKind.FOR, _PEN.DotLine, "In your criteria"),
    (MarkKind.EXCLUDE_TERM, _PEN.DashLine, "In your exclusion criteria"),
)


class PageSpans(QObject):
    """Has the tagger read the pages on show, in a process that ends when it has been idle for a while."""

    def __init__(self, browser: Browser, view: PagesView) -> None:
        super().__init__(view)
        self._session, self._view = browser.session, view
        self._by_text: dict[str, tuple[Span, ...]] = {}
        self._has_failed = False
        make = partial(PageTagger, tagger_choice(self._session.preferences))
        self._worker = self._session.background.worker("Tagging a page", make, niceness=5)
        self._thread = RequestThread("Tagging a page", self._give_up)
        self.destroyed.connect(self._thread.close)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MILLISECONDS)
        self._idle.timeout.connect(self._worker.stop)

    def of(self, text: str) -> tuple[Span, ...]:
        """None at first. The view is marked afresh when they are known, and then asks for the next page."""
        is_free = not self._has_failed and not self._thread.is_busy("page")
        if is_free and text.strip() and text not in self._by_text:
            self._idle.start()
            self._thread.ask("page", partial(self._tag, text), partial(self._keep, text))
        return self._by_text.get(text, ())

    def _tag(self, text: str) -> tuple[Span, ...]:
        with suppress(Cancelled):
            return self._worker.call(PageTagger.spans, text)
        return ()

    def _keep(self, text: str, spans: tuple[Span, ...]) -> None:
        self._by_text[text] = spans
        if len(self._by_text) > _PAGES_KEPT:
            del self._by_text[next(iter(self._by_text))]
        if not self._session.closed:
            self._view.mark_afresh()

    def _give_up(self, error: UserError) -> None:
        self._has_failed = True
        self._session.troubled.emit(("Marking spans in PDFs", str(error)))


class PageMarks:
    def __init__(self, browser: Browser, view: PagesView) -> None:
        self._browser, self._preferences = browser, browser.session.preferences
        self._spans = PageSpans(browser, view)

    def on(self, document: Document, page: int, quoted: list[Quotation]) -> Iterator[Marking]:
        text = document.texts[page]
        # A reference list is full of populations and outcomes, none of them this study's.
        if not (document.is_in_references(page, 0) and document.is_in_references(page, len(text))):
            guides = (*self._of_spans(text), *self._of_terms(text))
            yield from (each for each in guides if not document.is_in_references(page, each.start))
        for quotation in quoted:
            yield Marking(*Passage(quotation.start, quotation.end).on(page, len(text)), _QUOTED, tip="Quoted")
        if tree := self._browser.listing.tree:
            colour = mark_colour(MarkKind.HIT, dark=False)
            yield from (Marking(*hit, colour, tip="Matches the search") for hit in pdf_hits(tree, text))

    def _of_spans(self, text: str) -> Iterator[Marking]:
        shown = {element for element in "PIO" if self._preferences.get(f"view/{element}", True)}
        if shown and self._preferences.get("view/spans", "") != "plain":
            for span in self._spans.of(text):
                if span.element in shown:
                    tint = element_tint(span.element)
                    # A typed span lies inside another, and only deepens its tint.
                    tint.setAlphaF(0.35 if span.type else 0.85)
                    yield Marking(span.start, span.end, tint, tip=span_label(span))

    def _of_terms(self, text: str) -> Iterator[Marking]:
        if not self._preferences.get("view/terms", True):
            return
        settings = self._browser.review.settings
        terms = (list(map(query_words, each)) for each in (settings.include_terms, settings.exclude_terms))
        lists = (*terms, *criteria_phrases(settings.criteria))
        for phrases, (kind, pen, tip) in zip(lists, _LINES, strict=True):
            for start, end in term_hits(phrases, text):
                yield Marking(start, end, mark_colour(kind, dark=False), pen, tip)
