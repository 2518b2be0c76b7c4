"""Pages whose text can be selected and copied, by mouse or keyboard."""

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent

from .document import Document
from .loader import Loader
from .painting import Marking, Placed, placed
from .passage import Passage, Place, moved, widened
from .view import PagesView

_SELECTED = QColor("#a9c4ff")
_DRAG_MILLISECONDS = 30
# With Shift: the step, and whether it is by a sentence rather than a word.
_EXTENDING = {
    Qt.Key.Key_Right: (1, False),
    Qt.Key.Key_Left: (-1, False),
    Qt.Key.Key_Down: (1, True),
    Qt.Key.Key_Up: (-1, True),
}


class PdfView(PagesView):
    selected = Signal()

    def __init__(self, loader: Loader) -> None:
        super().__init__(loader)
        self._anchor: Place | None = None
        self._cursor: Place = (0, 0)
        self._pointer = QPointF()
        # Scrolls on while the pointer is held still beyond the edge.
        self._dragging = QTimer(self, interval=_DRAG_MILLISECONDS)
        self._dragging.timeout.connect(self._drag)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)

    @property
    def selection(self) -> Passage | None:
        if self._anchor is None or self._anchor == self._cursor:
            return None
        return Passage(*sorted((self._anchor, self._cursor)))

    @property
    def selected_text(self) -> str:
        return self.selection.text(self.document.texts) if self.document and self.selection else ""

    def select(self, passage: Passage | None) -> None:
        self._select(*passage or (None, (0, 0)))

    def _select(self, anchor: Place | None, cursor: Place) -> None:
        self._anchor, self._cursor = anchor, cursor
        self.viewport().update()
        self.selected.emit()

    def copy(self) -> None:
        if text := self.selected_text:
            QGuiApplication.clipboard().setText(text)

    def set_document(self, document: Document | None) -> None:
        super().set_document(document)
        self.select(None)

    def markings_on(self, page: int) -> list[Placed]:
        markings, selection = super().markings_on(page), self.selection
        if not (selection and self.document and (text := self.document.page_texts.get(page))):
            return markings
        return markings + placed([Marking(*selection.on(page, len(text.text)), _SELECTED)], text)

    def _place_at(self, position: QPointF) -> Place | None:
        if not (self.document and self.sheets):
            return None
        page, x, y = self.point_at(position)
        text = self.document.page_texts.get(page)
        return (page, text.offset_at(x, y)) if text else None

    def _first_on_show(self) -> Place | None:
        first, down = self.place
        for page in self.seen:
            text = self.document.page_texts.get(page) if self.document else None
            if text and (offset := text.first_below(down if page == first else 0)) is not None:
                return page, offset
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (place := self._place_at(event.position())):
            extends = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self._anchor
            self._select(self._anchor if extends else place, place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.document and (place := self._place_at(event.position())):
            self.select(widened(Passage(place, place), self.document.texts, by_sentence=False))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self._anchor:
            self._pointer = event.position()
            self._extend_to_pointer()
            if not self._dragging.isActive():
                self._dragging.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging.stop()

    def _drag(self) -> None:
        y, bar = round(self._pointer.y()), self.verticalScrollBar()
        if beyond := y - min(max(y, 0), self.viewport().height()):
            bar.setValue(bar.value() + beyond)
            self._extend_to_pointer()

    def _extend_to_pointer(self) -> None:
        if place := self._place_at(self._pointer):
            self._select(self._anchor, place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, bar = Qt.Key(event.key()), self.verticalScrollBar()
        has_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif has_shift and key in _EXTENDING:
            self._extend(*_EXTENDING[key])
        elif key == Qt.Key.Key_Escape:
            self.select(None)
        elif key == Qt.Key.Key_Space:
            self.scroll_by_page(-1 if has_shift else 1)
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if key == Qt.Key.Key_Home else bar.maximum())
        else:
            super().keyPressEvent(event)

    def _extend(self, step: int, by_sentence: bool) -> None:
        """With nothing selected, it starts from the top of the view."""
        if not self.document:
            return
        texts = self.document.texts
        if self._anchor is None and (top := self._first_on_show()):
            self._anchor = self._cursor = widened(Passage(top, top), texts, by_sentence=by_sentence).start
        if self._anchor is not None:
            page, offset = cursor = moved(self._cursor, texts, step, by_sentence=by_sentence)
            self._select(self._anchor, cursor)
            self.reveal(Passage((page, max(offset - 1, 0)), (page, offset + 1)))
