"""A second reviewer, at either stage: the copies that are out, agreement, and conflicts to settle."""

from functools import partial

from PySide6.QtGui import QShowEvent

from picodesk.domain import Stage
from picodesk.review import Agreement, agreements
from picodesk.review._state.change import Change
from picodesk.review._state.pdf_folder import pdf_folder
from picodesk.review._team.blind_copy import COPY, CopyOut, copies_out
from picodesk.review._team.conflicts import conflicts, differing_reasons
from picodesk.review._team.merging import MERGE

from .._browser import Browser
from .._dialogs.second_reviewer import make_blind_copy, merge_colleague
from .._kit.table import Table
from .._kit.widgets import Offer, button, choice, column, counted, frame, label, row, shortened, show_text
from .._wording import STAGES, local_time
from .agreement import AgreementView
from .conflict import ConflictView
from .page import Page

_COPIES_NAMED = 3
_LEFT_WIDTH = 380


def _whereabouts(copy: CopyOut) -> str:
    back = "still out"
    if copy.merged_at:
        back = f"merged {local_time(copy.merged_at)[:10]}"
        back += f" ({shortened(', '.join(copy.reviewers), 40)})" * bool(copy.reviewers)
    held = counted(copy.references, "reference")
    return f"{shortened(copy.file_name, 70)}: {held}, saved {local_time(copy.saved_at)[:10]}, {back}."


def _listed(copies: list[CopyOut]) -> str:
    """Those still out come first, and all of them are named."""
    out, back = ([copy for copy in copies if bool(copy.merged_at) is is_back] for is_back in (False, True))
    named = out + back[::-1][: max(0, _COPIES_NAMED - len(out))]
    more = len(copies) - len(named)
    return "\n".join([*map(_whereabouts, named), *[f"And {more:,} merged earlier."] * bool(more)])


class TeamPage(Page):
    def __init__(self, browser: Browser) -> None:
        super().__init__(
            browser,
            "Second reviewer",
            "Send a colleague a blind copy, and merge it when it comes back. Settling a conflict keeps both "
            "original votes.",
        )
        self.stages, self.copies = choice("Stage", STAGES), label(role="muted")
        self.agreements, self.open_count = AgreementView(), label(role="strong")
        self.agreement = self.agreements.words
        self.conflicts = Table[tuple[int, str]](
            "Conflicts", ("Conflict",), lambda pair: pair[1:], widths=(0,)
        )
        self.conflicts.horizontalHeader().hide()
        left = frame(column(self.agreements, self.open_count, (self.conflicts, 1)))
        left.setFixedWidth(_LEFT_WIDTH)
        self.conflict, self._settled = ConflictView(browser), Offer(centred=True)
        self.lay_out(
            [
                self.stages,
                button("Save a blind copy…", lambda: make_blind_copy(self, self.session, self.stage)),
                button("Merge their file…", lambda: merge_colleague(self, self.session)),
            ],
            self.copies,
            (row(left, (self.conflict, 1), (self._settled, 1), spacing=16), 1),
        )
        self.setFocusProxy(self.conflicts)
        self.stages.activated.connect(self.refresh)
        self.conflicts.selectionModel().currentChanged.connect(self._show_conflict)
        self.session.changed.connect(self._follow)

    @property
    def stage(self) -> Stage:
        return Stage(self.stages.currentData())

    def showEvent(self, event: QShowEvent) -> None:
        self._choose_stage()
        super().showEvent(event)

    def _choose_stage(self) -> None:
        """One that has something to settle, or else that of the latest copy."""
        ledger = self.session.review.ledger
        busy = [stage for stage in Stage if conflicts(ledger, stage) or differing_reasons(ledger, stage)]
        stages = busy or [copy.stage for copy in copies_out(ledger)[-1:]]
        if stages and self.stage not in stages:
            self.stages.setCurrentIndex(self.stages.findData(stages[0].value))

    def _follow(self, change: Change) -> None:
        """At once, or a second key press would settle the same conflict again."""
        if self.isVisible() and (change.standings or change.events):
            if any(event.kind in (COPY, MERGE) for event in change.events):
                self._choose_stage()
            self.refresh()

    def refresh(self) -> None:
        review, stage = self.session.review, self.stage
        ledger = review.ledger
        opposed, reasons = conflicts(ledger, stage), differing_reasons(ledger, stage)
        titles = {id_: title or "(No title)" for id_, title in review.titles(opposed + reasons).items()}
        rows = [(id_, titles[id_]) for id_ in opposed] + [(id_, f"Reason: {titles[id_]}") for id_ in reasons]
        self.conflicts.fill(rows)
        also = f", and {len(reasons):,} excluded for different reasons" * bool(reasons)
        self.open_count.setText(counted(len(opposed), "open conflict") + also)
        show_text(self.copies, _listed([copy for copy in copies_out(ledger) if copy.stage is stage]))
        self.conflict.setVisible(bool(rows))
        self._offer_other_stage(is_wanted=not rows)
        self.agreements.fill([each for each in self.agreements.found if each.stage == stage])
        self._show_any()
        self.session.counting.ask("agreement", partial(agreements, ledger, stage), self._take)

    def _offer_other_stage(self, *, is_wanted: bool) -> None:
        other = next(stage for stage in Stage if stage is not self.stage)
        text, action = "Any that a merge brings appear here.", ""
        if waiting := len(conflicts(self.session.review.ledger, other)):
            text, action = f"{STAGES[other]} have {counted(waiting, 'open conflict')}.", "Show them"
        turn = partial(self._turn_to, other)
        self._settled.say(text if is_wanted else "", action, turn, heading="No open conflicts here")

    def _turn_to(self, stage: Stage) -> None:
        self.stages.setCurrentIndex(self.stages.findData(stage.value))
        self.refresh()
        self.setFocus()

    def _show_any(self) -> None:
        what = "the abstracts" if self.stage is Stage.ABSTRACT else "the full texts, with their PDFs,"
        advice = f"Save a blind copy of {what} for a colleague. Once you merge it,"
        if self.copies.text():
            advice = f"{self.copies.text()}\n\nOnce you have both screened the same references and merged,"
        advice += " your agreement and conflicts appear here."
        heading = "No second opinion yet"
        if self.session.review.settings.copy_of:
            heading = "This is a blind copy"
            advice = (
                "Screen it, then send this file back to your colleague, who merges it. If you attached PDFs, "
                f"send the folder {pdf_folder(self.session.review.path).name} too."
            )
        self.show_body(bool(self.agreements.found or self.conflicts.items), heading, advice)

    def _take(self, found: list[Agreement]) -> None:
        self.agreements.fill(found)
        self._show_any()

    def _show_conflict(self) -> None:
        chosen = self.conflicts.chosen()
        for record in self.session.review.records([chosen[0]] if chosen else []):
            self.conflict.show_record(record, self.stage)
