"""The words that go with the includes."""

from pathlib import Path

from picodesk.domain import ELEMENT_NAMES, Element, PredictiveWord, UserError
from picodesk.query import phrase_query
from picodesk.review import View, export_predictive_words
from picodesk.review._ranking.ranker import Insights

from .._browser import Browser
from .._kit.dialog import choose_target
from .._kit.table import Table
from .._kit.widgets import button
from .page import Page

_HEADINGS = ("Marked as", "Word", "In includes", "In excludes", "% included", "% if anywhere in the text")
_PREDICTIVE = (
    "Words that point to an include",
    "Each is commoner in your includes and Maybes than chance would explain, and says more where it is "
    "marked as the population, intervention or outcome than elsewhere. They may improve your search.",
)
_COMMONEST = (
    "Common in your includes",
    "The marked words that your includes and Maybes use most. After some hundreds of decisions, this page "
    "shows the words that set them apart.",
)


def _cells(word: PredictiveWord) -> tuple[str | float, ...]:
    return (
        ELEMENT_NAMES[Element(word.element)],
        word.lemma,
        word.included,
        word.excluded,
        round(100 * word.included / (word.included + word.excluded)),
        round(100 * word.included_anywhere / (word.included_anywhere + word.excluded_anywhere)),
    )


class InsightsPage(Page):
    def __init__(self, browser: Browser) -> None:
        super().__init__(browser, *_COMMONEST)
        self.table = Table[PredictiveWord](
            "Words", _HEADINGS, _cells, widths=(14, 0, 14, 14, 14, 26), sortable=True
        )
        self.table.activated.connect(self._search)
        self._buttons = [button("Search for it", self._search), button("Export…", self._export)]
        self.lay_out([*self._buttons], (self.table, 1))
        self.setFocusProxy(self.table)
        self.refresh_on(self.session.ranked)
        self.session.tagged.connect(
            lambda step: self.refresh() if self.isVisible() and not step.just_tagged else None
        )
        self.session.words_found.connect(self._fill)

    def refresh(self) -> None:
        if not self.table.items:
            self._fill(Insights([], False))
            self.show_body(False, "Counting words…", "This takes a few seconds for each thousand decisions.")
        self.session.background.find_words()

    def _fill(self, insights: Insights) -> None:
        heading, about = _PREDICTIVE if insights.are_predictive else _COMMONEST
        self.heading.setText(heading)
        self.about.setText(about)
        self.table.fill(insights.words)
        for each in self._buttons:
            each.setEnabled(bool(insights.words))
        advice = "Include a reference. Once it is tagged, its words appear here."
        self.show_body(bool(insights.words), "No includes yet", advice)

    def _search(self) -> None:
        if word := self.table.chosen():
            self.browser.select(view=View.ALL, query=phrase_query(word.element, word.lemma))

    def _export(self) -> None:
        def save(path: Path) -> None:
            try:
                export_predictive_words(path, self.table.items)
            except UserError as error:
                self.session.failed.emit(error)
            else:
                self.session.announced.emit(f"Saved {path}")

        choose_target(self, "Export the words", f"{self.session.review.path.stem} - words.csv", save)
