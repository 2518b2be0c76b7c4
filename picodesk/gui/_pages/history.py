"""Every decision, to search and to change."""

from functools import partial
from typing import NamedTuple

from picodesk.domain import Stage, Verdict
from picodesk.review import Logged, Review, Route, decide, history
from picodesk.review._screening.deciding import verdict_at
from picodesk.text import fold

from .._browser import Browser
from .._kit.table import Table
from .._kit.widgets import button, counted, label, line_edit, row
from .._wording import local_time, verdict_name
from .page import Page


class Entry(NamedTuple):
    decision: Logged
    title: str
    is_in_effect: bool


def _entries(review: Review, words: list[str]) -> list[Entry]:
    ledger, decisions = review.ledger, history(review, list(Stage))
    titles = review.titles({ledger.head(d.ref_id) for d in decisions})
    entries = [
        Entry(
            d, titles.get(ledger.head(d.ref_id), ""), d in ledger.at(Stage(d.stage)).standing(d.ref_id).live
        )
        for d in decisions
    ]
    if not words:
        return entries
    return [
        entry
        for entry in entries
        for text in [fold(" ".join(_cells(entry)))]
        if all(w in text for w in words)
    ]


def _cells(entry: Entry) -> tuple[str, ...]:
    decision = entry.decision
    return (
        local_time(decision.time),
        "Full text: " * (decision.stage == Stage.FULL_TEXT)
        + verdict_name(decision.verdict)
        + " (changed)" * (not entry.is_in_effect),
        f"#{decision.ref_id}  {entry.title}",
        ", ".join(decision.reasons),
        decision.reviewer,
        "merge" if decision.merged else f"{decision.route} {decision.query}".strip(),
    )


class HistoryPage(Page):
    def __init__(self, browser: Browser) -> None:
        super().__init__(
            browser,
            "History",
            "Every decision, newest first. A change is added to the history; nothing is overwritten.",
        )
        self.search = line_edit("Search the history", hint="Search titles, decisions, reasons, names")
        self.search.setClearButtonEnabled(True)
        self.search.setMinimumWidth(340)
        headings = ("When", "Decision", "Reference", "Reasons", "Reviewer", "From")
        self.table = Table[Entry]("Decisions", headings, _cells, widths=(17, 22, 0, 21, 13, 13))
        self.count = label(role="muted")
        changing = (label("Change to", "muted", wrap=False), *self.verdict_buttons(self._change))
        self.lay_out(
            [self.search], (self.table, 1), row(button("Read it", self._open), (self.count, 1), *changing)
        )
        self.setFocusProxy(self.table)
        self.table.activated.connect(self._open)
        self.search.returnPressed.connect(self.table.setFocus)
        self.refresh_on(self.session.changed, self.search.textChanged)

    def refresh(self) -> None:
        words = fold(self.search.text()).split()
        self.session.counting.ask("history", partial(_entries, self.session.review, words), self._fill)

    def _fill(self, entries: list[Entry]) -> None:
        chosen = self.table.chosen()
        self.table.fill(entries)
        # A change adds a row above, and the next key must not fall on another reference.
        if chosen and chosen.decision in (decisions := [entry.decision for entry in entries]):
            self.table.selectRow(decisions.index(chosen.decision))
        self.count.setText(counted(len(entries), "decision"))
        if self.search.text():
            self.show_body(bool(entries), "Nothing matches", "Try fewer words.")
        else:
            self.show_body(bool(entries), "No decisions yet", "They appear here as you screen.")

    def _open(self) -> None:
        if entry := self.table.chosen():
            self.browser.reveal(entry.decision.ref_id)

    def _change(self, verdict: Verdict) -> None:
        if not (entry := self.table.chosen()):
            return
        ref_id, stage = entry.decision.ref_id, Stage(entry.decision.stage)

        def change() -> None:
            decide(self.session.review, [ref_id], verdict, Route.FILTER, stage=stage)
            self.session.announced.emit(
                f"Changed #{ref_id} to {verdict_name(verdict_at(stage, verdict)).lower()}."
            )

        self.browser.after_warning([ref_id], verdict, change, stage)
