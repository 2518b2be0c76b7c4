"""Selecting and copying, for a widget that lays out its own text."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QClipboard,
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QScrollArea, QWidget

from picodesk.text import WORD

_COPY = QKeySequence.StandardKey.Copy
_SELECT_ALL = QKeySequence.StandardKey.SelectAll


class SelectableText(QLabel):
    """A QLabel only so that screen readers are given the text. Every other key goes on to the window."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._text = ""
        self._anchor = self._caret = 0
        self._pressed_at: QPointF | None = None
        self._dragging = False
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.IBeamCursor)

    def selected_text(self) -> str:
        start, end = self._selection()
        return self._text[start:end]

    def select_all(self) -> None:
        self._select(0, len(self._text))

    def copy(self) -> None:
        if text := self.selected_text():
            QGuiApplication.clipboard().setText(text)

    def _offset_at(self, position: QPointF) -> int:
        raise NotImplementedError

    def _clicked(self, position: QPointF) -> None:
        raise NotImplementedError

    def _set_text(self, text: str) -> None:
        """The same text keeps its selection: spans may arrive while it is being read."""
        if text != self._text:
            self._text = text
            self._pressed_at = None
            self._select(0, 0)
            self.setText(text)

    def _selection(self) -> tuple[int, int]:
        return min(self._anchor, self._caret), max(self._anchor, self._caret)

    def _select(self, anchor: int, caret: int) -> None:
        self._anchor, self._caret = anchor, caret
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._is_own_key(event):
            event.accept()
            return True
        return super().event(event)

    def _is_own_key(self, event: QEvent) -> bool:
        return isinstance(event, QKeyEvent) and (
            event.matches(_SELECT_ALL) or (event.matches(_COPY) and self._anchor != self._caret)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._is_own_key(event):
            event.ignore()
        elif event.matches(_COPY):
            self.copy()
        else:
            self.select_all()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        self._pressed_at = event.position()
        self._dragging = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        offset = self._offset_at(event.position())
        self._select(self._anchor if self._dragging else offset, offset)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        moved = (event.position() - self._pressed_at).manhattanLength()
        self._dragging = self._dragging or moved >= QApplication.startDragDistance() / 2
        if self._dragging:
            self._select(self._anchor, self._offset_at(event.position()))
            self._scroll_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._pressed_at is None:
            return
        self._pressed_at = None
        if not self._dragging:
            self._clicked(event.position())
        elif QGuiApplication.clipboard().supportsSelection():
            QGuiApplication.clipboard().setText(self.selected_text(), QClipboard.Mode.Selection)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = None
        offset = self._offset_at(event.position())
        word = next((word for word in WORD.finditer(self._text) if word.end() >= offset), None)
        if event.button() == Qt.MouseButton.LeftButton and word and word.start() <= offset:
            self._select(*word.span())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._add_actions(menu)
        menu.popup(event.globalPos())

    def _add_actions(self, menu: QMenu) -> None:
        for name, key, act, enabled in (
            ("&Copy", _COPY, self.copy, self._anchor != self._caret),
            ("Select &all", _SELECT_ALL, self.select_all, bool(self._text)),
        ):
            action = menu.addAction(name)
            action.setShortcut(key)
            action.setEnabled(enabled)
            action.triggered.connect(act)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # Two texts never both show a selection, but a button or a menu may still ask for this one's.
        if isinstance(QApplication.focusWidget(), SelectableText) and not self.hasFocus():
            self._select(0, 0)
        super().focusOutEvent(event)

    def _scroll_to(self, position: QPointF) -> None:
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (content := area.widget()):
            point = self.mapTo(content, position.toPoint())
            area.ensureVisible(point.x(), point.y(), 0, 0)
