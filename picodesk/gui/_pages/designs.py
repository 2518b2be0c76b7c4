"""How the library spreads over one design's probability, and what a cut-off would cost."""

from bisect import bisect_left
from collections import Counter
from functools import cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSlider

from picodesk.review import DesignSpread, View, design_spread
from picodesk.studytype import DESIGN_NAMES, OFFERED_DESIGNS, Classifier

from .._browser import Browser
from .._kit.charts import Chart, Series
from .._kit.widgets import button, choice, counted, label, row
from .page import Page

_BAR_PERCENT = 2


@cache
def _classifier() -> Classifier:
    return Classifier.load()


class _Histogram(Chart):
    def __init__(self, slider: QSlider) -> None:
        super().__init__("References", "Probability of this design (%)")
        self._slider = slider
        self.setCursor(Qt.CursorShape.SplitHCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._slider.setValue(round((event.position().x() - self.area().left()) / self.area().width() * 100))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)


class DesignsPage(Page):
    def __init__(self, browser: Browser) -> None:
        super().__init__(
            browser,
            "Study designs",
            "Estimated from each reference's text, whatever its subject. Move the cut-off to see what "
            "leaving out the references below it would cost. Nothing is excluded unless you say so.",
        )
        wanted = next(iter(self.session.review.settings.designs), "rct")
        self.design = choice("Design", {key: DESIGN_NAMES[key] for key in OFFERED_DESIGNS}, wanted)
        self.cutoff = QSlider(Qt.Orientation.Horizontal)
        self.cutoff.setRange(1, 99)
        self.cutoff.setValue(4)
        self.cutoff.setAccessibleName("Cut-off, in per cent")
        self.histogram, self.effect = _Histogram(self.cutoff), label()
        self.effect.setMinimumHeight(self.fontMetrics().lineSpacing() * 3)
        self._spread, self._bars = DesignSpread([], [], [], []), Counter[int]()
        self.list_below = button("List the unscreened below it", self._list_below, "primary")
        self.lay_out(
            [self.design],
            (self.histogram, 1),
            row(label("Cut-off", wrap=False), (self.cutoff, 1)),
            row((self.effect, 1), self.list_below),
        )
        self.setFocusProxy(self.cutoff)
        self.design.currentIndexChanged.connect(self.refresh)
        self.cutoff.valueChanged.connect(self._describe)
        self.refresh_on(self.session.indexed, self.session.changed)

    def refresh(self) -> None:
        self.session.background.index_at_full_speed()

        def measure(design: str) -> DesignSpread:
            _classifier()
            return design_spread(self.session.review, design)

        self.session.lookups.ask("spread", partial(measure, self.design.currentData()), self._take)

    def _take(self, spread: DesignSpread) -> None:
        self._spread = spread
        self._bars = Counter(min(int(p * 100), 99) // _BAR_PERCENT * _BAR_PERCENT for p in spread.everything)
        advice = "Designs are estimated in the background, shortly after an import."
        self.show_body(bool(spread.everything), "No estimates yet", advice)
        self._describe()

    def _describe(self) -> None:
        if not self._spread.everything:
            return
        percent, spread = self.cutoff.value(), self._spread
        everything, unscreened, includes, maybes = (bisect_left(each, percent / 100) for each in spread)
        text = (
            f"Below {percent}%: {everything:,} of {counted(len(spread.everything), 'reference')}, "
            f"{unscreened:,} of them unscreened.\n"
            f"Also below it: {includes:,} of your {counted(len(spread.includes), 'include')} and "
            f"{maybes:,} of your {counted(len(spread.maybes), 'Maybe')}."
        )
        if self.design.currentData() == "dta":
            lost = _classifier().dta_includes_lost(percent / 100)
            text += (
                f"\nIn CLEF's diagnostic reviews, this cut-off would have lost {lost:.0%} of the includes."
            )
        self.effect.setText(text)
        bars = [(at, self._bars[at]) for at in range(0, 100, _BAR_PERCENT)]
        self.histogram.plot(
            Series([bar for bar in bars if bar[0] < percent], "muted", bar_width=_BAR_PERCENT),
            Series([bar for bar in bars if bar[0] >= percent], bar_width=_BAR_PERCENT),
            Series([(percent, 0), (percent, max(self._bars.values()))], "exclude", "Cut-off", dashed=True),
            description=text,
        )

    def _list_below(self) -> None:
        self.browser.select(
            view=View.QUEUE, query=f"design:{self.design.currentData()}<{self.cutoff.value() / 100}"
        )
