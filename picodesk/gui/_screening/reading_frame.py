"""What surrounds the text at either stage: the legend, the side panels and the decision bar."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QStackedWidget, QWidget

from picodesk.domain import ELEMENT_NAMES, Element

from .._browser import Browser
from .._kit.theme import is_dark
from .._kit.widgets import Offer, button, column, frame, row, scrolling
from ..spanview import element_colour
from .decision_bar import DecisionBar

_PANEL_WIDTH = 230
_ZOOM_LIMITS = (-3, 14)
_PANEL_TIPS = {"Summary": "PICO summary (P)", "Quotations": "Quotations (Shift+Q)"}


class ReadingFrame(QFrame):
    def __init__(
        self, browser: Browser, reader: QWidget, panels: Mapping[str, QWidget], panel_key: str = "view/panel"
    ) -> None:
        """`panel_key` is the preference that remembers which panel is open."""
        super().__init__()
        self._browser, self._preferences = browser, browser.session.preferences
        self.panels, self._panel_key = panels, panel_key
        self.setProperty("role", "paper")
        self.bar, self.empty = DecisionBar(browser), Offer(centred=True)
        self._side = QStackedWidget()
        self._side.setFixedWidth(_PANEL_WIDTH)
        self._switches: dict[str, QPushButton] = {}
        for name, panel in panels.items():
            self._side.addWidget(scrolling(panel, name))
            tip = _PANEL_TIPS.get(name, f"{name} ({name[0]})")
            self._switches[name] = button(name, partial(self.toggle_panel, name), "flat", tip)
            self._switches[name].setCheckable(True)
        self._legend = {
            element: button(
                "", partial(self.toggle_element, element), "flat", f"Show or hide {name.lower()} spans"
            )
            for element, name in ELEMENT_NAMES.items()
        }
        self.tools = row(
            *self._legend.values(), None, *self._switches.values(), margins=(12, 6, 8, 4), spacing=0
        )
        self.above_reader = column(self.tools, spacing=0)
        self._content = frame(
            column(self.above_reader, (row((reader, 1), self._side, spacing=0), 1), spacing=0)
        )
        self.setLayout(column((self._content, 1), (self.empty, 1), self.bar, spacing=0))
        browser.opened.connect(self._show)
        browser.session.configured.connect(self._paint_legend)
        self.empty.hide()
        self._show_panel()
        self._paint_legend()

    def scroll_by_page(self, pages: int) -> None:
        raise NotImplementedError

    def zoom(self, steps: int) -> None:
        """With 0, back to the usual size."""
        size = min(max(self._preferences.get("view/zoom", 0) + steps, _ZOOM_LIMITS[0]), _ZOOM_LIMITS[1])
        self._browser.session.prefer("view/zoom", size if steps else 0)

    def toggle_panel(self, name: str) -> None:
        if name in self.panels:
            self._preferences.set(self._panel_key, "" if self._switched_on() == name else name)
            self._show_panel()

    def _switched_on(self) -> str:
        return self._preferences.get(self._panel_key, "")

    def _show_panel(self) -> None:
        chosen = self._switched_on()
        for at, (name, switch) in enumerate(self._switches.items()):
            switch.setChecked(name == chosen)
            if name == chosen:
                self._side.setCurrentIndex(at)
        self._side.setVisible(chosen in self.panels)

    def toggle_element(self, element: Element) -> None:
        self._browser.session.prefer(f"view/{element}", not self._preferences.get(f"view/{element}", True))

    def _paint_legend(self) -> None:
        for element, switch in self._legend.items():
            is_shown = self._preferences.get(f"view/{element}", True)
            switch.setText(f"{'●' if is_shown else '○'} {ELEMENT_NAMES[element]}")
            switch.setAccessibleName(f"{'Hide' if is_shown else 'Show'} {ELEMENT_NAMES[element]} spans")
            switch.setStyleSheet(
                f"QPushButton {{ color: {element_colour(element, is_dark()).name()}; padding: 4px; }}"
            )

    def _show(self) -> None:
        self._content.setVisible(bool(self._browser.record))
        if self._browser.record:
            self.empty.hide()
        else:
            self.explain_empty_list()

    def explain_empty_list(self) -> None:
        """Has `empty` say what to do next."""
        raise NotImplementedError
