"""A second reviewer, at either stage: the copies that are out, agreement, and conflicts to settle."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from picodesk.domain import Stage, Verdict
from picodesk.review import Agreement, Route, State, agreements, decide
from picodesk.review._team.blind_copy import CopyOut, copies_out

from .._browser import Browser
from .._dialogs.second_reviewer import make_blind_copy, merge_colleague
from .._kit.table import Table
from .._kit.widgets import Offer, button, choice, column, counted, frame, label, row, shortened, show_text
from .._wording import STAGES, local_time
from .conflict import ConflictView
from .page import Page

_COPIES_NAMED = 4


def _whereabouts(copy: CopyOut) -> str:
    back = "still out"
    if copy.merged_at:
        back = f"merged {local_time(copy.merged_at)[:10]}"
        back += f" ({shortened(', '.join(copy.reviewers), 40)})" * bool(copy.reviewers)
    held = counted(copy.references, "reference")
    return f"{shortened(copy.file_name, 60)}: {held}, saved {local_time(copy.saved_at)[:10]}, {back}."


def _as_verdict(verdict: str) -> Verdict:
    """Awaiting and ongoing share the table's middle place."""
    return Verdict(verdict) if verdict in list(Verdict) else Verdict.MAYBE


class TeamPage(Page):
    def __init__(self, browser: Browser) -> None:
        super().__init__(
            browser,
            "Second reviewer",
            "Send a colleague a blind copy, and merge it when it comes back. Settling a conflict keeps both "
            "original verdicts.",
        )
        self._agreements: list[Agreement] = []
        self.stages, self.copies = choice("Stage", STAGES), label(role="muted")
        self.pair, self.agreement = choice("Which two reviewers", {}), label(selectable=True)
        self.matrix = Table[tuple[str | int, ...]](
            "Agreement table", ("", *map(str.capitalize, Verdict)), lambda cells: cells, widths=(0, 8, 7, 8)
        )
        self.matrix.setSelectionMode(self.matrix.SelectionMode.NoSelection)
        self.matrix.setFixedHeight(self.matrix.verticalHeader().defaultSectionSize() * 4 + 8)
        self.matrix.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.axes, self.open_count = label(role="muted"), label(role="strong")
        self.conflicts = Table[tuple[int, str]](
            "Conflicts", ("Conflict",), lambda pair: pair[1:], widths=(0,)
        )
        self.conflicts.horizontalHeader().hide()
        left = frame(
            column(self.pair, self.agreement, self.matrix, self.axes, self.open_count, (self.conflicts, 1))
        )
        left.setFixedWidth(360)
        self.conflict, self._verdicts = ConflictView(browser), self.verdict_buttons(self._settle)
        settling = row(None, label("Settle as", "muted", wrap=False), *self._verdicts)
        self._right, self._settled = frame(column((self.conflict, 1), settling)), Offer(centred=True)
        buttons = [
            self.stages,
            button("Save a blind copy…", lambda: make_blind_copy(self, self.session, self.stage)),
            button("Merge their file…", lambda: merge_colleague(self, self.session)),
        ]
        self.lay_out(
            [*buttons], self.copies, (row(left, (self._right, 1), (self._settled, 1), spacing=16), 1)
        )
        self.setFocusProxy(self.conflicts)
        self.stages.activated.connect(self.refresh)
        self.pair.activated.connect(self._show_agreement)
        self.conflicts.selectionModel().currentChanged.connect(self._show_conflict)
        self.refresh_on(self.session.changed)

    @property
    def stage(self) -> Stage:
        return Stage(self.stages.currentData())

    def showEvent(self, event: QShowEvent) -> None:
        """The tab counts both stages' conflicts, so it opens on a stage that has some."""
        with_any = [stage for stage in Stage if self.session.review.ledger.at(stage).counts[State.CONFLICT]]
        if with_any and self.stage not in with_any:
            self.stages.setCurrentIndex(self.stages.findData(with_any[0]))
        super().showEvent(event)

    def refresh(self) -> None:
        review = self.session.review
        ids = sorted(review.ledger.at(self.stage).in_state({State.CONFLICT}))
        titles = review.titles(ids)
        self.conflicts.fill([(id_, titles.get(id_) or "(No title)") for id_ in ids])
        self.open_count.setText(counted(len(ids), "open conflict"))
        copies = [copy for copy in copies_out(review.ledger) if copy.stage is self.stage]
        copies.sort(key=lambda copy: not copy.merged_at)
        show_text(self.copies, "\n".join(map(_whereabouts, copies[-_COPIES_NAMED:])))
        self._verdicts[1].setText("Maybe  (M)" if self.stage is Stage.ABSTRACT else "Awaiting  (M)")
        self._right.setVisible(bool(ids))
        self._settled.say("" if ids else "Any that a merge brings appear here.", heading="No open conflicts")
        self._show_any()
        self.session.counting.ask("agreement", partial(agreements, review.ledger, self.stage), self._take)

    def _show_any(self) -> None:
        advice = (
            "Save a blind copy for a colleague. Once you merge it, your agreement and conflicts appear here."
        )
        if self.copies.text():
            advice = f"{self.copies.text()}\nOnce you merge a copy, your agreement and conflicts appear here."
        self.show_body(bool(self._agreements or self.conflicts.items), "No second opinion yet", advice)

    def _take(self, found: list[Agreement]) -> None:
        self._agreements, chosen = found, max(self.pair.currentIndex(), 0)
        self.pair.clear()
        self.pair.addItems([shortened(f"{each.first} and {each.second}", 50) for each in found])
        self.pair.setCurrentIndex(min(chosen, len(found) - 1))
        self.pair.setVisible(len(found) > 1)
        for part in (self.agreement, self.matrix, self.axes):
            part.setVisible(bool(found))
        if found:
            self._show_agreement()
        self._show_any()

    def _show_agreement(self) -> None:
        pair = self._agreements[self.pair.currentIndex()]
        self.agreement.setText(shortened(str(pair), 500))
        table: Counter[tuple[Verdict, Verdict]] = Counter()
        for (one, two), count in pair.table.items():
            table[_as_verdict(one), _as_verdict(two)] += count
        self.matrix.fill([(one.capitalize(), *(table[one, two] for two in Verdict)) for one in Verdict])
        middle = " Maybe stands for awaiting or ongoing." * (pair.stage is Stage.FULL_TEXT)
        self.axes.setText(shortened(f"Rows: {pair.first}. Columns: {pair.second}.{middle}", 200))

    def _show_conflict(self) -> None:
        chosen = self.conflicts.chosen()
        for record in self.session.review.records([chosen[0]] if chosen else []):
            self.conflict.show_record(record, self.stage)

    def _settle(self, verdict: Verdict) -> None:
        if not (chosen := self.conflicts.chosen()):
            return
        review, stage, ids = self.session.review, self.stage, [chosen[0]]
        votes = review.ledger.at(stage).standing(chosen[0]).deciding
        reasons = [reason for vote in votes if vote.verdict == verdict for reason in vote.reasons]

        def settle() -> None:
            decide(review, ids, verdict, Route.FILTER, reasons=reasons, stage=stage)
            self.refresh()

        self.browser.after_warning(ids, verdict, settle, stage)
