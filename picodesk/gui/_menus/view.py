"""The View menu: pages, panels, spans, text size and theme."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from picodesk.domain import ELEMENT_NAMES

from .._kit.preferences import Preferences
from .._workspace import PAGES, Workspace
from .actions import add, add_options


def add_view(menu: QMenu, space: Workspace | None, use_theme: Callable[[str], object]) -> list[QAction]:
    """Returns the entries that need a reference on show."""
    for_screening = []
    if space:
        for number, name in enumerate(PAGES, 1):
            add(menu, name, partial(space.show_page, name), f"Ctrl+{number}")
        menu.addSeparator()
        for_screening = _add_reading_options(menu, space)
    themes = {"system": "As the &system", "light": "&Light", "dark": "&Dark"}
    chosen = Preferences().get("theme", "system")
    add_options(menu.addMenu("&Theme"), themes, chosen, use_theme)
    return for_screening


def _add_reading_options(menu: QMenu, space: Workspace) -> list[QAction]:
    preferences = space.session.preferences

    def prefer(key: str, value: object) -> None:
        space.session.prefer(f"view/{key}", value)

    def zoom(step: int) -> None:
        space.at_work.reading.zoom(step)

    def toggle_panel(name: str) -> None:
        space.at_work.reading.toggle_panel(name)

    def add_switch(parent: QMenu, text: str, key: str, *keys: str) -> None:
        action = add(parent, text, lambda: prefer(key, action.isChecked()), *keys)
        action.setCheckable(True)
        action.setChecked(preferences.get(f"view/{key}", True))
        parent.aboutToShow.connect(lambda: action.setChecked(preferences.get(f"view/{key}", True)))

    for_screening = [
        add(menu, "&Criteria", partial(toggle_panel, "Criteria"), "C"),
        add(menu, "&PICO summary", partial(toggle_panel, "Summary"), "P"),
        add(menu, "&Why this rank", partial(toggle_panel, "Why this rank"), "W"),
        add(menu, "&Facets", lambda: space.at_work.lists.facet_switch.toggle(), "F"),
    ]
    menu.addSeparator()
    spans = menu.addMenu("&Spans")
    modes = {
        "compact": "&Few labels",
        "labels": "&All labels and types",
        "tints": "&Tints only",
        "plain": "&Plain text",
    }
    add_options(spans, modes, preferences.get("view/spans", "compact"), partial(prefer, "spans"))
    spans.addSeparator()
    for element, name in ELEMENT_NAMES.items():
        add_switch(spans, name, element)
    add_switch(menu, "&Highlight my words", "terms", "T")
    menu.addSeparator()
    add(menu, "&Larger text", partial(zoom, 1), "Ctrl++", "Ctrl+=", repeats=True)
    add(menu, "Sm&aller text", partial(zoom, -1), "Ctrl+-", repeats=True)
    add(menu, "&Usual size", partial(zoom, 0), "Ctrl+0")
    return for_screening
