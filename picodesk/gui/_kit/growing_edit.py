"""A box for one line of text, which wraps and grows as the text gets long."""

import math
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from .widgets import button

_MOST_LINES = 6
_CLEAR_WIDTH = 22
_EDITING = ("Copy", "Cut", "Paste", "Undo", "Redo", "SelectAll")


class MenuKeysFirst(QObject):
    """On Linux a text box takes Ctrl+E and the like for Emacs's keys, and the menus never see them."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride:
            return False
        key = cast(QKeyEvent, event)
        return (
            bool(key.modifiers() & Qt.KeyboardModifier.ControlModifier)
            and Qt.Key.Key_A <= key.key() <= Qt.Key.Key_Z
            # Windows reports AltGr, which types letters, as Ctrl and Alt.
            and not key.modifiers() & Qt.KeyboardModifier.AltModifier
            and not any(key.matches(QKeySequence.StandardKey[name]) for name in _EDITING)
        )


class GrowingEdit(QPlainTextEdit):
    def __init__(self, name: str, hint: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(2)
        self.setViewportMargins(0, 0, _CLEAR_WIDTH - 6, 0)
        self.installEventFilter(MenuKeysFirst(self))
        self._clear = button("×", self.clear, "reason", "Clear")
        self._clear.setAccessibleName("Clear")
        self._clear.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._clear.setParent(self)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.textChanged.connect(self._fit)
        self._fit()

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def before_cursor(self) -> str:
        # Qt counts UTF-16 units, so its position is no offset into a Python string.
        return (
            self.text().encode("utf-16-le", "replace")[: 2 * self.textCursor().position()].decode("utf-16-le")
        )

    def is_on_last_line(self) -> bool:
        return not self.textCursor().movePosition(QTextCursor.MoveOperation.Down)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        # This document's height is counted in lines.
        lines = max(1, round(self.document().size().height()))
        spacing, margins = self.fontMetrics().lineSpacing(), self.contentsMargins()
        around = margins.top() + margins.bottom() + 2 * math.ceil(self.document().documentMargin()) + 1
        self.setFixedHeight(min(lines, _MOST_LINES) * spacing + around)
        self._clear.setGeometry(self.width() - _CLEAR_WIDTH - 3, 3, _CLEAR_WIDTH, spacing + around - 6)
        self._clear.setVisible(not self.document().isEmpty())
