"""The right of the screening page: the reference, what stands beside it, and the decision bar."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtWidgets import QBoxLayout

from picodesk.review import State, View

from .._browser import Browser
from .._kit.widgets import counted
from .criteria_panel import CriteriaPanel
from .rank_panel import RankPanel
from .reader import Reader
from .reading_frame import ReadingFrame
from .search_advice import explain_no_match
from .side_panels import SummaryPanel
from .span_bar import SpanBar


class ReadingPane(ReadingFrame):
    def __init__(self, browser: Browser, show_progress: Callable[[], object]) -> None:
        reader, why, criteria = Reader(browser), RankPanel(browser), CriteriaPanel(browser)
        panels = {"Criteria": criteria, "Summary": SummaryPanel(browser), "Why this rank": why}
        super().__init__(browser, reader, panels)
        self.reader, self.why, self._show_progress = reader, why, show_progress
        self.span_bar = SpanBar(browser, list(reader.texts.values()))
        cast(QBoxLayout, self._content.layout()).addWidget(self.span_bar)
        why.explained.connect(reader.light_up)
        criteria.matched.connect(reader.mark_criteria)

    def scroll_by_page(self, pages: int) -> None:
        self.reader.scroll_by_page(pages)

    def explain_empty_list(self) -> None:
        browser = self._browser
        if browser.listing.tree:
            explain_no_match(self.empty, browser, "Try fewer words, a word's start with *, or no field.")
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
