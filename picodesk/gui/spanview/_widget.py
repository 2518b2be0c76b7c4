"""One field's text with its nested spans."""

import html
from collections.abc import Collection, Sequence
from functools import lru_cache

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle, QStyleOptionFocusRect, QToolTip, QWidget

from picodesk.domain import Element, Span
from picodesk.text import sentences

from ._labels import innermost_first, span_label
from ._marks import MEANINGS, Mark
from ._page import Page, SpanMode
from ._painting import PagePainter
from ._selectable import SelectableText

# Room for the tints, which overhang their words.
MARGIN = QPointF(2, 2)
# A scroll area asks for the height with and without its scroll bar.
_PAGES_KEPT = 3
_LEAST_WIDTH = 120


def _lay_out(
    text: str, spans: Sequence[Span], font: QFont, width: int, mode: SpanMode, headings: bool
) -> Page:
    starts = [(s.start, s.end) for s in sentences(text) if s.is_heading] if headings else []
    return Page(text, spans, font, max(width, _LEAST_WIDTH) - 2 * MARGIN.x(), mode, starts)


class SpanText(SelectableText):
    """As tall as its text needs at its width: put it in a scroll area. Zoom with setFont."""

    span_clicked = Signal(object)

    def __init__(self, parent: QWidget | None = None) -> None:
        self._pages: dict[int, Page] = {}
        self._laid_out = lru_cache(maxsize=_PAGES_KEPT)(_lay_out)
        super().__init__(parent)
        self._spans: list[Span] = []
        self._has_headings = False
        self._marks: tuple[Mark, ...] = ()
        self._mode = SpanMode.LABELS
        self._hidden: frozenset[Element] = frozenset()
        self.setMouseTracking(True)

    def set_content(self, text: str, spans: Sequence[Span], headings: bool = True) -> None:
        """`spans` are those of this field. Another text clears the marks and the selection.

        With `headings`, each heading of a structured abstract starts a new line.
        """
        if text != self._text:
            self._marks = ()
        self._spans = list(spans)
        self._has_headings = headings
        self._pages.clear()
        self._set_text(text)
        self._lay_out_again()

    def prepare(self, text: str, spans: Sequence[Span], headings: bool = True) -> None:
        """Lays out what may be shown next, so that `set_content` need not."""
        self._laid_out(text, self._shown_among(spans), self.font(), self.width(), self._mode, headings)

    def set_marks(self, marks: Sequence[Mark]) -> None:
        self._marks = tuple(marks)
        self.update()

    def set_mode(self, mode: SpanMode) -> None:
        self._mode = SpanMode(mode)
        self._lay_out_again()

    def set_hidden(self, elements: Collection[Element]) -> None:
        self._hidden = frozenset(elements)
        self._lay_out_again()

    def heightForWidth(self, width: int) -> int:
        page = self._page(width)
        return page.height + round(MARGIN.y()) if page.rows else 0

    def sizeHint(self) -> QSize:
        # Layouts ask for the height at this width too, so any other would lay the text out twice.
        return QSize(self.width(), self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(_LEAST_WIDTH, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        page = self._page(self.width())
        exposed = QRectF(event.rect()).translated(-MARGIN)
        with QPainter(self) as painter:
            if self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
                ring = QStyleOptionFocusRect()
                ring.initFrom(self)
                self.style().drawPrimitive(QStyle.PrimitiveElement.PE_FrameFocusRect, ring, painter, self)
            painter.translate(MARGIN)
            rows = page.rows_between(exposed.top(), exposed.bottom())
            PagePainter(painter, page, self.palette()).paint(rows, self._marks, self._selection())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self._tip_at(QPointF(event.pos()) - MARGIN), self)
            return True
        if event.type() == QEvent.Type.FontChange:
            self._pages.clear()
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_label = not event.buttons() and self._page(self.width()).label_at(event.position() - MARGIN)
        self.setCursor(Qt.CursorShape.PointingHandCursor if on_label else Qt.CursorShape.IBeamCursor)
        super().mouseMoveEvent(event)

    def _offset_at(self, position: QPointF) -> int:
        return self._page(self.width()).offset_at(position - MARGIN)

    def _clicked(self, position: QPointF) -> None:
        if spans := self._page(self.width()).spans_at(position - MARGIN):
            self.span_clicked.emit(spans[0])

    def _tip_at(self, point: QPointF) -> str:
        page = self._page(self.width())
        lines = [span_label(span) for span in page.spans_at(point)]
        lines += [MEANINGS[mark.kind] for mark in self._marks if page.covers(mark.start, mark.end, point)]
        return "".join(
            f"<div style='white-space:pre'>{html.escape(line)}</div>" for line in dict.fromkeys(lines)
        )

    def _shown_spans(self) -> tuple[Span, ...]:
        return self._shown_among(self._spans)

    def _shown_among(self, spans: Sequence[Span]) -> tuple[Span, ...]:
        if self._mode is SpanMode.PLAIN:
            return ()
        return tuple(span for span in spans if span.element not in self._hidden)

    def _page(self, width: int) -> Page:
        if width not in self._pages:
            if len(self._pages) >= _PAGES_KEPT:
                del self._pages[next(iter(self._pages))]
            self._pages[width] = self._laid_out(
                self._text, self._shown_spans(), self.font(), width, self._mode, self._has_headings
            )
        return self._pages[width]

    def _lay_out_again(self) -> None:
        self._pages.clear()
        self._describe()
        self.updateGeometry()
        self.update()

    def _describe(self) -> None:
        """A screen reader says the name, which is the text unless the owner gave one, and then this."""
        in_order = sorted(innermost_first(self._shown_spans()), key=lambda span: (span.start, -span.end))
        parts = [f"{span_label(span)}, {self._text[span.start : span.end]}." for span in in_order]
        self.setAccessibleDescription("\n".join([self._text, *parts] if self.accessibleName() else parts))
