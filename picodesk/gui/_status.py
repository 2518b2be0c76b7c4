"""The strip along the bottom: counts, work in the background, and the stopping advice."""

import os
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy

from picodesk.review import KEPT, Advice, State, TaggingStep, can_learn, until_rerank
from picodesk.review._state.standing import UNSCREENED
from picodesk.review._state.update import update_of
from picodesk.review._stopping.steps import tally

from . import _forecast
from ._kit.widgets import button, counted, label, row, set_role, show_text, tooltip
from ._session import Session

_MESSAGE_MILLISECONDS = 8000
_BAR_STEPS = 1000


def _bar(name: str) -> QProgressBar:
    made = QProgressBar(textVisible=False, maximum=_BAR_STEPS)
    made.setAccessibleName(name)
    made.setFixedWidth(90)
    return made


class StatusStrip(QFrame):
    def __init__(self, session: Session, show_progress: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self.setProperty("role", "bottom")
        self.counts, self.message = label(wrap=False), label(role="muted", wrap=False)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.job, self.job_bar = label(wrap=False), _bar("Progress of the present job")
        self.cancel = button("Cancel", session.jobs.cancel, "link")
        self.tagging, self.tagging_bar = label(role="muted", wrap=False), _bar("Tagging progress")
        self.pause = button("Pause", self.toggle_tagging, "link", "Pause or resume tagging")
        self.rerank = button("", session.background.rerank, "link", "Rerank now (R)")
        self.advice = button("", show_progress, "link")
        self.forecast = label(role="muted", wrap=False)
        # It gives way before the window would have to grow.
        self.forecast.setMinimumWidth(1)
        work = (self.job, self.job_bar, self.cancel, self.tagging, self.tagging_bar, self.pause)
        self.setLayout(
            row(
                self.counts,
                (self.message, 1),
                *work,
                self.rerank,
                self.advice,
                self.forecast,
                margins=(12, 2, 8, 2),
                spacing=10,
            )
        )
        self.setMinimumHeight(self.fontMetrics().height() + 12)
        for each in (*work, self.advice, self.forecast):
            each.hide()
        self._preparing: dict[str, str] = {}
        self._step: TaggingStep | None = None
        self._fading = QTimer(self, singleShot=True, interval=_MESSAGE_MILLISECONDS)
        self._fading.timeout.connect(self._show_preparing)
        session.changed.connect(self._count)
        session.tagged.connect(self._show_tagging)
        session.troubled.connect(self._take_trouble)
        session.preparing.connect(self._take_preparing)
        session.advised.connect(self._advise)
        session.announced.connect(self._announce)
        session.jobs.progressed.connect(self._show_job)
        self._count()

    def _count(self) -> None:
        review = self._session.review
        ledger = review.ledger
        total, screened, kept = tally(ledger)
        counts = f"{screened:,} of {total:,} {'new ' * bool(update_of(ledger))}screened · {kept:,} found"
        if decided := ledger.count(KEPT) - ledger.full_texts.count(UNSCREENED):
            counts += f" · {counted(decided, 'full text')} decided"
        self.counts.setText(counts)
        left = until_rerank(review)
        self.rerank.setText(f"Rerank in {left}" if left and review.scores.mode == "model" else "Reranking…")
        self.rerank.setVisible(can_learn(ledger) and bool(ledger.counts[State.UNDECIDED]))
        self._advise(self._session.background.advice)

    def _advise(self, advice: Advice | None) -> None:
        self.advice.setVisible(bool(advice and advice.screened))
        show_text(self.forecast, _forecast.in_brief(advice) if advice else "")
        # The announcement of advice to stop must not outlive the advice.
        if not (advice and advice.met) and self.message.toolTip() == self.advice.toolTip() != "":
            self._show_preparing()
        if advice:
            if advice.met and advice.headline != self.advice.text():
                self._announce(advice.explanation)
            self.advice.setText(advice.headline)
            self.advice.setToolTip(tooltip(advice.explanation))
            self.forecast.setToolTip(tooltip(_forecast.in_full(advice)))

    def toggle_tagging(self) -> None:
        background = self._session.background
        background.pause_tagging(not background.paused)
        self._show_tagging(self._step)

    def _show_tagging(self, step: TaggingStep | None) -> None:
        self._step, total = step, len(self._session.review.ledger.outlines)
        paused, remaining = self._session.background.paused, step.remaining if step else 0
        text = ""
        if paused:
            text = "Tagging is paused"
        elif step and remaining:
            text = f"Tagging on {self._session.device}: {remaining:,} to go"
            self.tagging_bar.setValue(round(_BAR_STEPS * (1 - remaining / max(total, remaining))))
        show_text(self.tagging, text)
        self.tagging_bar.setVisible(bool(remaining))
        self.pause.setVisible(bool(text))
        self.pause.setText("Resume" if paused else "Pause")

    def _take_trouble(self, trouble: tuple[str, str]) -> None:
        if trouble[0] == "Tagging":
            self._show_tagging(None)

    def _take_preparing(self, news: tuple[str, int, int]) -> None:
        what, done, total = news
        self._preparing[what] = f"{what}: {done / total:.0%}" if total else ""
        if not self._fading.isActive():
            self._show_preparing()

    def _show_preparing(self) -> None:
        self._say(" · ".join(filter(None, self._preparing.values())), "muted")

    def _announce(self, text: str) -> None:
        self._say(text, "strong")
        self._fading.start()

    def _say(self, text: str, role: str) -> None:
        set_role(self.message, role)
        if layout := self.layout():
            layout.activate()
        # A sentence is read from its start, and a path is known by its end.
        cut = Qt.TextElideMode.ElideMiddle if os.sep in text else Qt.TextElideMode.ElideRight
        self.message.setText(self.message.fontMetrics().elidedText(text, cut, self.message.width()))
        self.message.setToolTip(tooltip(text))

    def _show_job(self, doing: str, done: float, total: float) -> None:
        show_text(self.job, doing and f"{doing}…")
        self.job_bar.setMaximum(_BAR_STEPS if total else 0)
        self.job_bar.setValue(round(_BAR_STEPS * done / total) if total else 0)
        for each in (self.job_bar, self.cancel):
            each.setVisible(bool(doing))
