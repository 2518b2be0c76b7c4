"""How screening has gone, and whether it can stop."""

from functools import partial
from itertools import accumulate

from PySide6.QtWidgets import QGridLayout

from picodesk.report import Course
from picodesk.review import Advice, View, finished_on, write_plots
from picodesk.review._screening.known_includes import known_includes_found

from .. import _forecast
from .._browser import Browser
from .._dialogs.exporting import write
from .._dialogs.finishing import ask_for_sample, finish_screening
from .._dialogs.settings import edit_ranking
from .._kit.charts import Chart, Series
from .._kit.dialog import Dialog, choose_target
from .._kit.widgets import (
    button,
    choice,
    column,
    counted,
    form,
    frame,
    label,
    row,
    set_role,
    shortened,
    show_text,
)
from .page import Page

_MOST_POINTS = 1500
_FIGURES = (
    "screened",
    "going on to full text",
    "left to screen",
    "includes probably left",
    "spent reading",
    "screened an hour",
)
_EMPTY = "Appears as you screen."


class ProgressPage(Page):
    def __init__(self, browser: Browser) -> None:
        super().__init__(browser)
        self._advice: Advice | None = None
        self._course = Course()
        self.figures = {name: label("–", "heading") for name in _FIGURES}
        self.forecast, self.rules, self.sample = label(role="strong"), label(role="muted"), label()
        self.known = label(selectable=True)
        self.recall = Chart("Includes and Maybes found", "References screened", _EMPTY)
        self.batches = Chart("Found in each batch", "References screened", _EMPTY)
        self.test = Chart("Strict test (p)", "References screened", _EMPTY)
        self.pace = Chart("Minutes spent", "References screened", _EMPTY)
        charts = QGridLayout()
        charts.setSpacing(10)
        for at, chart in enumerate((self.recall, self.batches, self.test, self.pace)):
            charts.addWidget(chart, *divmod(at, 2))
        cards = [
            (frame(column(figure, label(name, "muted"), margins=(12, 8, 12, 8), spacing=0), "card"), 1)
            for name, figure in self.figures.items()
        ]
        self.finish = button("Finish screening…", lambda: finish_screening(self, browser))
        self.go_on = button("Go on screening", lambda: browser.select(view=View.QUEUE, query=""), "primary")
        buttons = [
            button("Rule…", lambda: edit_ranking(self, self.session), tip="The stopping rule and its target"),
            button("Random sample…", lambda: ask_for_sample(self, browser)),
            button("Save plots…", self._save_plots),
            self.finish,
            self.go_on,
        ]
        texts = column(self.forecast, self.rules, self.sample, self.known, spacing=3)
        self.lay_out([*buttons], texts, row(*cards, spacing=10), (charts, 1))
        self.refresh_on(self.session.changed)
        self.session.advised.connect(self._advise)
        self.session.charted.connect(self._chart)
        self._advise(None)

    def refresh(self) -> None:
        show_text(self.known, shortened(known_includes_found(self.session.review), 400))
        self._advise(self.session.background.advice)
        self.session.background.advise()
        self.session.background.chart()

    def _advise(self, advice: Advice | None) -> None:
        self._advice = advice
        if not self.isVisible() and advice:
            return
        finished = finished_on(self.session.review)
        self.heading.setText(
            f"Finished on {finished}" if finished else advice.headline if advice else "Progress"
        )
        self.about.setText(advice.explanation if advice else "Working out how far you are…")
        can_finish = bool(advice and advice.met and not finished)
        set_role(self.finish, "primary" if can_finish else "")
        self.go_on.setVisible(not can_finish and not finished)
        show_text(self.forecast, _forecast.in_full(advice) if advice else "")
        show_text(self.rules, _rules(advice) if advice and advice.unscreened else "")
        show_text(self.sample, _sample(advice) if advice else "")
        if advice:
            for name, count in zip(_FIGURES, (advice.screened, advice.kept, advice.unscreened), strict=False):
                self.figures[name].setText(f"{count:,}")
            self.figures["includes probably left"].setText(_forecast.includes_left(advice) or "–")
        self._plot_recall()

    def _plot_recall(self) -> None:
        course, advice = self._course, self._advice
        screened, found = len(course.found), sum(course.found)
        curve = list(enumerate(accumulate(course.found, initial=0)))
        series = [Series(curve[:: -max(1, screened // _MOST_POINTS)] * bool(screened), name="Your order")]
        if advice and screened and (left := advice.outlook.left):
            low, likely, high = (_ahead(course, more) for more in (left.low, left.likely, left.high))
            series += [Series(likely, name="Forecast", dashed=True), Series(low + high[::-1], filled=True)]
        # At random, the includes known so far would be spread evenly over the whole library.
        by_chance = [(0, 0), (screened, found * screened / max(course.population, 1))]
        self.recall.plot(
            *series,
            Series(by_chance * bool(screened), "muted", "Random order", dashed=True),
            description=f"{found:,} found in {screened:,} screened. {self.forecast.text()}".strip(),
        )

    def _chart(self, course: Course) -> None:
        self._course = course
        self._plot_recall()
        screened, size = len(course.found), course.batch_size
        batches = [(at, sum(course.found[at : at + size])) for at in range(0, screened, size)]
        latest = ", ".join(str(count) for _, count in batches[-5:])
        self.batches.plot(
            Series(batches, bar_width=size), description=latest and f"The latest batches: {latest}"
        )
        level = 1 - course.confidence
        self.test.plot(
            Series([(0, 1.0), *course.stopping] * bool(screened)),
            Series([(0, level), (screened, level)] * bool(screened), "include", "Passed below", dashed=True),
            description=self.rules.text(),
        )
        spent = _forecast.duration(course.minutes)
        self.pace.plot(Series([(0, 0.0), *course.pace] * bool(course.minutes)), description=spent)
        self.figures["spent reading"].setText(spent)
        self.figures["screened an hour"].setText(f"{course.per_hour:,.0f}" if course.per_hour else "–")

    def _save_plots(self) -> None:
        kind = choice("Save as", {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF"})

        def choose_place() -> None:
            name = f"{self.session.review.path.stem} - progress{kind.currentData()}"
            choose_target(self, "Save the plots", name, partial(write, self.session, write_plots))

        Dialog(self, "Save the plots", form(kind), yes="Save…", then=choose_place)


def _ahead(course: Course, more: int) -> list[tuple[float, float]]:
    """A sketch of finding `more` includes in the rest, the most of them soon."""
    screened, found = len(course.found), sum(course.found)
    shares = [step / 20 for step in range(21)]
    return [
        (screened + s * (course.population - screened), found + more * (1 - (1 - s) ** 3)) for s in shares
    ]


def _rules(advice: Advice) -> str:
    strict = f"{'passed' if advice.passes_strict_test else 'not passed yet'} (p = {advice.p:.3f})"
    if advice.is_calibrated:
        return (
            f"Your rule is the calibrated one, which rests on simulated reviews. The strict test is {strict}."
        )
    return f"The strict test, a statistical test of your decisions, is {strict}."


def _sample(advice: Advice) -> str:
    if not (sample := advice.sample):
        return ""
    text = f"Random sample: {sample.screened:,} of {sample.size:,} screened, {sample.found:,} found."
    if sample.missed_at_most is not None:
        text += (
            f" With {advice.confidence * 100:g}% confidence, at most "
            f"{counted(sample.missed_at_most, 'include')} remained among the "
            f"{sample.drawn_from - sample.size:,} that were not drawn."
        )
    return text
