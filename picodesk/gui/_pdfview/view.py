"""The scrolled pages."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QMargins, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from .._kit.theme import colours
from .._kit.widgets import tooltip
from .document import Document, Step
from .loader import Loader
from .painting import Marking, Placed, paint_page, placed
from .passage import Passage
from .sheets import GAP, Sheets

_LINE_PIXELS = 32
_WHEEL_NOTCH = 120


class PagesView(QAbstractScrollArea):
    # More of the document has been read.
    advanced = Signal()
    scrolled = Signal()
    # By how many steps.
    zoom_asked = Signal(int)

    def __init__(self, loader: Loader) -> None:
        super().__init__()
        self._loader = loader
        self.document: Document | None = None
        self.sheets, self.zoom = Sheets((), 0, 1), 1.0
        # Given a page whose text has been read.
        self.markings_of: Callable[[int], Iterable[Marking]] = lambda page: ()
        self._placed: dict[int, list[Placed]] = {}
        self._places: dict[object, tuple[int, float]] = {}
        self._to_reveal: Passage | None = None
        self._wheel_turned = 0
        self.setAccessibleName("The PDF")
        self.setFrameShape(self.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        loader.stepped.connect(self._take_in)
        for signal in (self.advanced, self.scrolled):
            signal.connect(self._offer_text)

    def set_document(self, document: Document | None) -> None:
        """A file that was open before opens where it was left."""
        if self.document and self.sheets:
            self._places[self.document.file] = self.place
        self.document, self.sheets, self._to_reveal = document, Sheets((), 0, 1), None
        self._placed.clear()
        self._lay_out()
        self._loader.load(document)

    def set_zoom(self, zoom: float) -> None:
        self.zoom = zoom
        self._lay_out()

    @property
    def place(self) -> tuple[int, float]:
        """The page at the top of the view, and how many points down it."""
        return self.sheets.place_at(self.verticalScrollBar().value())

    @property
    def page(self) -> int:
        """The one in the middle of the view."""
        return self.sheets.page_at(self.verticalScrollBar().value() + self.viewport().height() / 2)

    @property
    def seen(self) -> range:
        top = self.verticalScrollBar().value()
        return self.sheets.between(top, top + self.viewport().height())

    def go_to(self, page: int, down: float = 0) -> None:
        self.verticalScrollBar().setValue(self.sheets.y_of(page, down) - GAP)

    def scroll_by_page(self, pages: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + round(pages * bar.pageStep() * 0.85))

    def reveal(self, passage: Passage) -> None:
        """Scrolls to its start, as soon as it is known where that lies."""
        self._to_reveal, (page, start) = passage, passage.start
        if not self.document or page >= len(self.sheets):
            return
        if not (text := self.document.page_texts.get(page)):
            if page not in self.seen:
                self.go_to(page)
            return
        self._to_reveal, sheet = None, self.sheets[page]
        for box in text.boxes_of(start, passage.on(page, len(text.text))[1])[:1]:
            across, down = sheet.left + box.left * sheet.scale, sheet.top + box.top * sheet.scale
            for bar, at in ((self.horizontalScrollBar(), across), (self.verticalScrollBar(), down)):
                if not bar.value() <= at <= bar.value() + bar.pageStep() - 2 * _LINE_PIXELS:
                    bar.setValue(round(at - bar.pageStep() / 3))

    def mark_afresh(self) -> None:
        self._placed.clear()
        self.viewport().update()

    def point_at(self, position: QPoint | QPointF) -> tuple[int, float, float]:
        """The page under a position in the view, and the point on it."""
        x, y = position.x() + self._origin.x(), position.y() + self._origin.y()
        page, down = self.sheets.place_at(y)
        return page, (x - self.sheets[page].left) / self.sheets[page].scale, down

    @property
    def _origin(self) -> QPoint:
        return QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def _take_in(self, step: Step) -> None:
        if self.document and self.document.sizes and not self.sheets:
            self._lay_out()
        if self._to_reveal:
            self.reveal(self._to_reveal)
        if step.page in self.seen or not self.sheets:
            self.viewport().update()
        self.advanced.emit()

    def _offer_text(self) -> None:
        """To a screen reader."""
        text = self.document.texts.get(self.page, "") if self.document else ""
        if text != self.accessibleDescription():
            self.setAccessibleDescription(text)

    def _lay_out(self) -> None:
        document, room = self.document, self.viewport().size()
        place = self.place if self.sheets else self._places.get(document and document.file)
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        middle = (across.value() + across.pageStep() / 2) / self.sheets.width if self.sheets else 0.5
        sheets = self.sheets = Sheets(document.sizes if document else (), room.width(), self.zoom)
        for bar, whole, shown in ((across, sheets.width, room.width()), (down, sheets.height, room.height())):
            bar.setRange(0, max(whole - shown, 0))
            bar.setPageStep(shown)
            bar.setSingleStep(_LINE_PIXELS)
        across.setValue(round(middle * sheets.width - room.width() / 2))
        down.setValue(sheets.y_of(*place) if place and place[0] < len(sheets) else 0)
        self.scrollContentsBy(0, 0)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self.document and (seen := self.seen):
            near = [page for page in (seen.stop, seen.start - 1) if 0 <= page < len(self.sheets)]
            self.document.want(self._widths(seen), self._widths(near))
            self._placed = {page: each for page, each in self._placed.items() if page in seen}
            self._loader.go_on()
        self.viewport().update()
        self.scrolled.emit()

    def _widths(self, pages: Iterable[int]) -> dict[int, int]:
        return {page: round(self.sheets[page].width * self.devicePixelRatioF()) for page in pages}

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
            return
        # A touchpad sends many small turns.
        self._wheel_turned += event.angleDelta().y()
        if steps := int(self._wheel_turned / _WHEEL_NOTCH):
            self._wheel_turned = 0
            self.zoom_asked.emit(steps)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colours().hover))
            if self.document and not self.sheets:
                room = self.viewport().rect().marginsRemoved(QMargins() + _LINE_PIXELS)
                painter.setPen(QColor(colours().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(room, flags, self.document.problem or "Opening…")
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(-self._origin)
            for page in self.seen:
                assert self.document
                paint_page(painter, self.document, page, self.sheets[page], self.markings_on(page))

    def markings_on(self, page: int) -> list[Placed]:
        if not self.document or not (text := self.document.page_texts.get(page)):
            return []
        if page not in self._placed:
            self._placed[page] = placed(self.markings_of(page), text)
        return self._placed[page]

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.scrollContentsBy(0, 0)
        if not (isinstance(event, QHelpEvent) and self.sheets):
            return super().viewportEvent(event)
        page, x, y = self.point_at(event.pos())
        tips = (
            marking.tip
            for marking, boxes in self.markings_on(page)
            if any(box.left <= x <= box.right and box.top <= y <= box.bottom for box in boxes)
        )
        QToolTip.showText(event.globalPos(), tooltip("\n".join(dict.fromkeys(filter(None, tips)))), self)
        return True
