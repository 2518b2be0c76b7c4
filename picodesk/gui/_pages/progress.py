"""How screening has gone, and whether it can stop."""

from functools import partial
from itertools import accumulate, pairwise

from PySide6.QtWidgets import QGridLayout

from picodesk.report import Course
from picodesk.review import KEPT, SCREENED, UNSCREENED, Advice, finished_on, write_plots

from .._browser import Browser
from .._dialogs.exporting import write
from .._dialogs.finishing import ask_for_sample, finish_screening
from .._dialogs.settings import edit_ranking
from .._kit.charts import Chart, Series
from .._kit.dialog import Dialog, choose_target
from .._kit.widgets import button, choice, column, counted, form, frame, label, row, show_text
from .page import Page

_MOST_POINTS = 1500
_FIGURES = ("screened", "going on to full text", "left to screen", "spent reading", "screened an hour")
_EMPTY = "Appears as you screen."


class ProgressPage(Page):
    def __init__(self, browser: Browser) -> None:
        super().__init__(browser)
        self.figures = {name: label("–", "heading") for name in _FIGURES}
        self.sample = label()
        self.recall = Chart("Includes and Maybes found", "References screened", _EMPTY)
        self.batches = Chart("Found in each batch", "References screened", _EMPTY)
        self.test = Chart("Stopping test (p)", "References screened", _EMPTY)
        self.pace = Chart("Minutes spent", "References screened", _EMPTY)
        charts = QGridLayout()
        charts.setSpacing(10)
        for at, chart in enumerate((self.recall, self.batches, self.test, self.pace)):
            charts.addWidget(chart, *divmod(at, 2))
        cards = [
            (frame(column(figure, label(name, "muted"), margins=(12, 8, 12, 8), spacing=0), "card"), 1)
            for name, figure in self.figures.items()
        ]
        self.finish = button("Finish screening…", lambda: finish_screening(self, browser), "primary")
        buttons = [
            button("Target…", lambda: edit_ranking(self, self.session)),
            button("Random sample…", lambda: ask_for_sample(self, browser)),
            button("Save plots…", self._save_plots),
            self.finish,
        ]
        self.lay_out([*buttons], self.sample, row(*cards, spacing=10), (charts, 1))
        self.refresh_on(self.session.changed)
        self.session.advised.connect(self._advise)
        self.session.charted.connect(self._chart)
        self._advise(None)

    def refresh(self) -> None:
        ledger = self.session.review.ledger
        for name, states in zip(_FIGURES, (SCREENED, KEPT, UNSCREENED), strict=False):
            self.figures[name].setText(f"{ledger.count(states):,}")
        self.session.background.advise()
        self.session.background.chart()

    def _advise(self, advice: Advice | None) -> None:
        finished = finished_on(self.session.review)
        self.heading.setText(
            f"Finished on {finished}" if finished else advice.headline if advice else "Progress"
        )
        self.about.setText(advice.explanation if advice else "Running the stopping test…")
        text = ""
        if advice and (sample := advice.sample):
            text = f"Random sample: {sample.screened:,} of {sample.size:,} screened, {sample.found:,} found."
            if sample.missed_at_most is not None:
                text += (
                    f" With {advice.confidence * 100:g}% confidence, at most "
                    f"{counted(sample.missed_at_most, 'include')} remained among the "
                    f"{sample.drawn_from - sample.size:,} that were not drawn."
                )
        show_text(self.sample, text)

    def _chart(self, course: Course) -> None:
        screened, found, size = len(course.found), sum(course.found), course.batch_size
        curve = list(enumerate(accumulate(course.found, initial=0)))
        # At random, the includes known so far would be spread evenly over the whole library.
        by_chance = [(0, 0), (screened, found * screened / max(course.population, 1))]
        self.recall.plot(
            Series(curve[:: -max(1, screened // _MOST_POINTS)] * bool(screened), name="Your order"),
            Series(by_chance * bool(screened), "muted", "Random order", dashed=True),
            description=f"{found:,} found in {screened:,} screened",
        )
        batches = [(at, sum(course.found[at : at + size])) for at in range(0, screened, size)]
        latest = ", ".join(str(count) for _, count in batches[-5:])
        self.batches.plot(
            Series(batches, bar_width=size), description=latest and f"The latest batches: {latest}"
        )
        level = 1 - course.confidence
        self.test.plot(
            Series([(0, 1.0), *course.stopping] * bool(screened)),
            Series([(0, level), (screened, level)] * bool(screened), "include", "Stop below", dashed=True),
            description=self.about.text(),
        )
        minutes = course.pace[-1][1] if course.pace else 0
        spent = (
            f"{minutes // 60:.0f} h {minutes % 60 // 1:.0f} min" if minutes >= 60 else f"{minutes:.0f} min"
        )
        self.pace.plot(Series([(0, 0.0), *course.pace] * bool(minutes)), description=spent)
        self.figures["spent reading"].setText(spent)
        timed = sum(
            count - before for (before, was), (count, now) in pairwise([(0, 0.0), *course.pace]) if now > was
        )
        self.figures["screened an hour"].setText(f"{timed / minutes * 60:,.0f}" if minutes >= 1 else "–")

    def _save_plots(self) -> None:
        kind = choice("Save as", {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF"})

        def choose_place() -> None:
            name = f"{self.session.review.path.stem} - progress{kind.currentData()}"
            choose_target(self, "Save the plots", name, partial(write, self.session, write_plots))

        Dialog(self, "Save the plots", form(kind), yes="Save…", then=choose_place)
