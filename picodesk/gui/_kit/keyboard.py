"""Keys that work alike on every system and keyboard layout."""

import sys
from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

# What a US keyboard has at each of Windows' scan codes. X11 and Wayland count from 8 higher.
_ROWS = {2: "1234567890", 16: "qwertyuiop", 30: "asdfghjkl", 44: "zxcvbnm"}
_BY_SCAN_CODE = {first + at: key for first, row in _ROWS.items() for at, key in enumerate(row)}
# The same for macOS's virtual key codes, from 0.
_BY_MAC_CODE = {
    at: key for at, key in enumerate("asdfhgzxcv bqweryt123465 97 80 ou ip lj k    nm") if key != " "
}


def key_name(keys: str) -> str:
    """As this system writes it: macOS has ⌘ where Qt says Ctrl."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def _stand_in(event: QKeyEvent) -> str:
    """The US key in the same place, for a letter that is not Latin or a digit that needs Shift."""
    if sys.platform == "darwin":
        key = _BY_MAC_CODE.get(event.nativeVirtualKey(), "")
    else:
        key = _BY_SCAN_CODE.get(event.nativeScanCode() - (0 if sys.platform == "win32" else 8), "")
    typed, modifiers = event.text(), event.modifiers()
    if key.isdigit():
        return key if typed and not typed.isdigit() and not modifiers else ""
    is_plain = not modifiers & ~Qt.KeyboardModifier.ShiftModifier
    return key if typed.isalpha() and not typed.isascii() and is_plain else ""


class AnyLayout(QObject):
    """Filters a QWindow, which is sent only the keys that no shortcut has taken."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not (focus := QApplication.focusWidget()):
            return False
        pressed = cast(QKeyEvent, event)
        if focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled) or not (key := _stand_in(pressed)):
            return False
        latin = QKeyEvent(event.type(), ord(key.upper()), pressed.modifiers(), key, pressed.isAutoRepeat())
        QApplication.sendEvent(focus, latin)
        return True


class OncePerPress(QObject):
    """macOS's menus repeat a held key whatever Qt asks of them, which would decide references unseen."""

    def __init__(self, owner: QObject, act: Callable[[], object]) -> None:
        super().__init__(owner)
        self._act = act
        self._is_held = False

    def __call__(self) -> None:
        if not self._is_held:
            watched = [each for each in (QApplication.focusWindow(), QApplication.focusWidget()) if each]
            for each in watched:
                each.installEventFilter(self)
            self._is_held = bool(watched)
            self._act()

    def release(self) -> None:
        self._is_held = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_let_go = event.type() == QEvent.Type.KeyRelease and not cast(QKeyEvent, event).isAutoRepeat()
        # Another window takes the release if it opens while the key is down.
        is_left = event.type() == QEvent.Type.FocusOut and watched.isWindowType()
        if is_let_go or is_left:
            self.release()
        if not self._is_held:
            watched.removeEventFilter(self)
        return False
