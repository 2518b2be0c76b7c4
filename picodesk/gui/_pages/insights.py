"""Words that predict inclusion better inside a PICO element than anywhere."""

from pathlib import Path

from picodesk.domain import PredictiveWord, UserError
from picodesk.query import phrase_query
from picodesk.review import PREDICTIVE_COLUMNS, View, export_predictive_words, predictive_row

from .._browser import Browser
from .._kit.dialog import choose_target
from .._kit.table import Table
from .._kit.widgets import button
from .page import Page


class InsightsPage(Page):
    def __init__(self, browser: Browser) -> None:
        super().__init__(
            browser,
            "Words that predict inclusion",
            "Each is tied to your includes and Maybes (Pearson's χ², p < 0.01), and is more precise inside "
            "its PICO element than anywhere in the text (Leisenring's test, p < 0.01).",
        )
        widths = (9, 0, 19, 18, 9, 9, 18, 18, 9, 12)
        self.table = Table[PredictiveWord](
            "Predictive words", PREDICTIVE_COLUMNS, predictive_row, widths=widths, sortable=True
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
            self._fill([])
            self.show_body(False, "Counting words…", "This takes a few seconds for each thousand decisions.")
        self.session.background.find_words()

    def _fill(self, words: list[PredictiveWord]) -> None:
        self.table.fill(words)
        for each in self._buttons:
            each.setEnabled(bool(words))
        advice = "No word passes both tests yet. That usually takes some hundreds of tagged decisions."
        self.show_body(bool(words), "Nothing stands out yet", advice)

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
