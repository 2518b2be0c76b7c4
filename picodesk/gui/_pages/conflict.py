"""One conflict to settle: the votes, the reference, its notes and the criteria."""

from PySide6.QtWidgets import QFrame, QWidget

from picodesk.domain import Record, Stage
from picodesk.review import Logged, State
from picodesk.review._state.notes import note_parts

from .._browser import Browser
from .._kit.widgets import clear, column, frame, label, row, scrolling, shortened, show_text
from .._screening.side_panels import CriteriaPanel
from .._wording import STATES, citation, title_of, verdict_name
from ..spanview import SpanText

_CRITERIA_WIDTH = 230


def _card(decision: Logged) -> QWidget:
    said = f"{verdict_name(decision.verdict)}{': ' * bool(decision.reasons)}{', '.join(decision.reasons)}"
    lines = (
        label(shortened(decision.reviewer, 80) or "Unnamed", "muted"),
        label(shortened(said, 300), STATES[State(decision.verdict)][1]),
    )
    return frame(column(*lines, margins=(12, 8, 12, 8), spacing=2), "card")


class ConflictView(QFrame):
    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._review = browser.review
        self.title, self.citation, self.note = label(role="strong"), label(role="muted"), label()
        self.abstract, self._cards = SpanText(), row()
        text = frame(column(self.title, self.citation, self.note, self.abstract, None, margins=14), "paper")
        self.criteria = CriteriaPanel(browser)
        beside = scrolling(self.criteria, "Criteria")
        beside.setFixedWidth(_CRITERIA_WIDTH)
        reading = row((scrolling(text, "The reference in conflict"), 1), beside)
        self.setLayout(column(self._cards, (reading, 1)))

    def show_record(self, record: Record, stage: Stage) -> None:
        ledger = self._review.ledger
        clear(self._cards)
        for decision in {
            (d.reviewer, d.verdict): d for d in ledger.at(stage).standing(record.id).deciding
        }.values():
            self._cards.addWidget(_card(decision), 1)
        self.title.setText(shortened(title_of(record.reference), 600))
        self.citation.setText(shortened(citation(record.reference), 400))
        notes = (
            f"{part.event.author or 'Note'}: {part.text}"
            for part in note_parts(ledger, record.id)
            if part.text
        )
        show_text(self.note, shortened("\n".join(notes), 2000))
        self.abstract.set_content(
            record.reference.abstract, [s for s in record.spans if s.field == "abstract"]
        )
