"""One conflict to settle: the votes, the reference, what each reviewer noted, and the criteria."""

from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from picodesk.domain import FullTextVerdict, Record, Stage, Verdict
from picodesk.review import Logged, State
from picodesk.review._state.attachments import quotations
from picodesk.review._state.ledger import Ledger
from picodesk.review._state.notes import signed_note
from picodesk.review._team.conflicts import main_reasons, settle, sides

from .._browser import Browser
from .._kit.widgets import (
    button,
    choice,
    clear,
    column,
    frame,
    label,
    page_key,
    row,
    scrolling,
    shortened,
    show_text,
)
from .._screening.criteria_panel import CriteriaPanel
from .._wording import STATES, citation, title_of, verdict_name
from ..spanview import SpanText

_CRITERIA_WIDTH = 230
_LONGEST_REMARKS = 4000


def _card(decision: Logged) -> QWidget:
    said = f"{verdict_name(decision.verdict)}{': ' * bool(decision.reasons)}{', '.join(decision.reasons)}"
    lines = (
        label(shortened(decision.reviewer, 80) or "Unnamed", "muted"),
        label(shortened(said, 300), STATES[State(decision.verdict)][1]),
    )
    return frame(column(*lines, None, margins=(12, 8, 12, 8), spacing=2), "card")


def _remarks(ledger: Ledger, ref_id: int) -> str:
    quoted = [
        f"{each.event.author or 'Someone'} quoted {each.pages}: “{shortened(each.text, 600)}”"
        for each in quotations(ledger, ref_id)
    ]
    return "\n".join(filter(None, (signed_note(ledger, ref_id), *quoted)))


class ConflictView(QFrame):
    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser, self._ref_id, self._stage = browser, 0, Stage.ABSTRACT
        self.title, self.citation = label(role="strong"), label(role="muted")
        self.remarks = label(selectable=True)
        self._remarks = frame(column(self.remarks, margins=10), "notice")
        self.abstract, self._cards = SpanText(), row()
        parts = (self.title, self.citation, self._remarks, self.abstract, None)
        text = frame(column(*parts, margins=14), "paper")
        self.criteria = CriteriaPanel(browser, follows_reader=False)
        beside = scrolling(self.criteria, "Criteria")
        beside.setFixedWidth(_CRITERIA_WIDTH)
        self._text = scrolling(text, "The reference in conflict")
        reading = row((self._text, 1), beside)
        self.setLayout(column(self._cards, (reading, 1), *self._settling()))

    def _settling(self) -> tuple[QWidget, QWidget]:
        self.reason = choice("Main reason, if excluded", {})
        self.reason.setSizeAdjustPolicy(self.reason.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.reason.setMinimumContentsLength(28)
        read = button("Read the full text  (F)", self._read)
        page_key(read, "F", read)
        reason = frame(row(read, None, label(self.reason.accessibleName(), "muted", wrap=False), self.reason))
        include, self._maybe, exclude = (self._keyed_button(v, v[0].upper(), v) for v in Verdict)
        others = [
            self._keyed_button(FullTextVerdict.ONGOING, "O"),
            self._keyed_button(FullTextVerdict.NOT_RETRIEVED, "X"),
        ]
        self._for_full_texts: list[QWidget] = [reason, *others]
        buttons = row(None, label("Settle as", "muted", wrap=False), *others, include, self._maybe, exclude)
        return reason, frame(buttons)

    def _keyed_button(self, verdict: str, key: str, role: str = "") -> QPushButton:
        made = button(f"{verdict_name(verdict)}  ({key})", partial(self._settle, verdict), role)
        # On the button itself, so that the key does nothing while that is hidden.
        page_key(made, key, made)
        return made

    def show_record(self, record: Record, stage: Stage) -> None:
        ledger = self._browser.review.ledger
        is_another = (record.id, stage) != (self._ref_id, self._stage)
        self._ref_id, self._stage = record.id, stage
        if is_another:
            self._text.verticalScrollBar().setValue(0)
        clear(self._cards)
        for decision in sides(ledger, record.id, stage):
            self._cards.addWidget(_card(decision), 1)
        self.title.setText(shortened(title_of(record.reference), 600))
        self.citation.setText(shortened(citation(record.reference), 400))
        show_text(self.remarks, shortened(_remarks(ledger, record.id), _LONGEST_REMARKS))
        self._remarks.setVisible(bool(self.remarks.text()))
        spans = [span for span in record.spans if span.field == "abstract"]
        self.abstract.set_content(record.reference.abstract, spans)
        self._maybe.setText("Maybe  (M)" if stage is Stage.ABSTRACT else "Awaiting  (M)")
        for widget in self._for_full_texts:
            widget.setVisible(stage is Stage.FULL_TEXT)
        self._offer_reasons(
            main_reasons(ledger, record.id), None if is_another else self.reason.currentData()
        )

    def _offer_reasons(self, given: list[str], chosen: str | None) -> None:
        """Those that the reviewers gave come first. Only a lone one is chosen for them."""
        self.reason.clear()
        self.reason.addItem("Choose…", "")
        for reason in dict.fromkeys((*given, *self._browser.review.settings.reasons)):
            self.reason.addItem(shortened(reason, 80), reason)
        self.reason.setCurrentIndex(max(0, self.reason.findData(chosen)) if chosen else len(given) == 1)

    def _read(self) -> None:
        self._browser.session.full_text_wanted.emit(self._ref_id)

    def _settle(self, verdict: str) -> None:
        browser, ref_id, stage = self._browser, self._ref_id, self._stage
        reason = self.reason.currentData()
        if stage is Stage.FULL_TEXT and verdict == FullTextVerdict.EXCLUDE and not reason:
            browser.session.announced.emit("Choose the main reason, then Exclude.")
            self.reason.setFocus()
            self.reason.showPopup()
            return
        settling = partial(settle, browser.review, ref_id, verdict, stage, reason)
        browser.after_warning([ref_id], verdict, settling, stage)
