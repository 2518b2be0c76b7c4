"""The kinds of entry that a menu has."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from .._kit.keyboard import OncePerPress


def add(menu: QMenu, text: str, act: Callable[[], object], *keys: str, repeats: bool = False) -> QAction:
    action = menu.addAction(text)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.setAutoRepeat(repeats)
    action.triggered.connect(lambda: act())
    return action


def add_deciding(menu: QMenu, text: str, act: Callable[[], object], *keys: str) -> QAction:
    once = OncePerPress(menu, act)
    menu.aboutToShow.connect(once.release)
    return add(menu, text, once, *keys)


def add_options(
    menu: QMenu, options: Mapping[str, str], chosen: str, choose: Callable[[str], object]
) -> None:
    group = QActionGroup(menu)
    for value, text in options.items():
        action = add(menu, text, partial(choose, value))
        action.setCheckable(True)
        action.setChecked(value == chosen)
        group.addAction(action)
