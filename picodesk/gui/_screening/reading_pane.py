"""The right of the screening page: the reference, what stands beside it, and the decision bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QStackedWidget

from picodesk.domain import ELEMENT_NAMES, Element
from picodesk.review import State, View

from .._browser import Browser
from .._kit.theme import is_dark
from .._kit.widgets import Offer, button, column, counted, frame, row, scrolling
from ..spanview import element_colour
from .decision_bar import DecisionBar
from .reader import Reader
from .side_panels import CriteriaPanel, RankPanel, SummaryPanel

_PANEL_WIDTH = 230


class ReadingPane(QFrame):
    def __init__(self, browser: Browser, show_progress: Callable[[], object]) -> None:
        super().__init__()
        self._browser, self._show_progress = browser, show_progress
        self._preferences = browser.session.preferences
        self.setProperty("role", "paper")
        self.reader, self.bar, self.empty = Reader(browser), DecisionBar(browser), Offer(centred=True)
        self.why = RankPanel(browser)
        self.why.explained.connect(self.reader.light_up)
        self.panels = {
            "Criteria": CriteriaPanel(browser),
            "Summary": SummaryPanel(browser),
            "Why this rank": self.why,
        }
        self._side = QStackedWidget()
        self._side.setFixedWidth(_PANEL_WIDTH)
        self._switches: dict[str, QPushButton] = {}
        for name, panel in self.panels.items():
            self._side.addWidget(scrolling(panel, name))
            self._switches[name] = button(
                name, partial(self.toggle_panel, name), "flat", f"{name} ({name[0]})"
            )
            self._switches[name].setCheckable(True)
        self._switches["Summary"].setToolTip("PICO summary (P)")
        self._legend = {
            element: button(
                "", partial(self.toggle_element, element), "flat", f"Show or hide {name.lower()} spans"
            )
            for element, name in ELEMENT_NAMES.items()
        }
        tools = row(*self._legend.values(), None, *self._switches.values(), margins=(12, 6, 8, 4), spacing=0)
        self._content = frame(column(tools, (row((self.reader, 1), self._side, spacing=0), 1), spacing=0))
        self.setLayout(column((self._content, 1), (self.empty, 1), self.bar, spacing=0))
        browser.opened.connect(self._show)
        browser.session.configured.connect(self._paint_legend)
        self.empty.hide()
        self._show_panel()
        self._paint_legend()

    def toggle_panel(self, name: str) -> None:
        self._preferences.set("view/panel", "" if self._preferences.get("view/panel", "") == name else name)
        self._show_panel()

    def _show_panel(self) -> None:
        chosen = self._preferences.get("view/panel", "")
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
        browser = self._browser
        self._content.setVisible(bool(browser.record))
        if browser.record:
            self.empty.hide()
        elif browser.listing.tree:
            advice = "Try fewer words, a word's start with *, or no field."
            self.empty.say(
                advice, "Clear the search", lambda: browser.select(query=""), heading="Nothing matches"
            )
        elif browser.shown.view != View.QUEUE:
            back = partial(browser.select, view=View.QUEUE)
            self.empty.say("This list fills as you screen.", "Go to To screen", back, heading="Nothing here")
        elif skipped := browser.session.review.ledger.counts[State.SKIPPED]:
            onwards = partial(browser.select, view=View.SKIPPED)
            text = f"You set aside {counted(skipped, 'reference')}."
            self.empty.say(text, "Screen the skipped", onwards, heading="Nearly done")
        else:
            text = "Go through your Maybes, or finish and write the report."
            self.empty.say(text, "Go to Progress", self._show_progress, heading="Every reference is screened")
