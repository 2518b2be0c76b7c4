"""A worklist for the window: it lists off the window's thread, and tells the widgets with signals."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from picodesk.domain import FullTextVerdict, Stage, UserError, Verdict
from picodesk.review import Listing
from picodesk.review._screening.deciding import full_text_warning, verdict_at
from picodesk.review._screening.worklist import Selection, Worklist, check_selection
from picodesk.review._state.standing import UNSCREENED, State

from ._highlights import SYNONYMS_KEY
from ._session import Session
from ._wording import STATES, undo_hint, verdict_name

_TAGGED_AHEAD = 12
_CATCH_UP_MILLISECONDS = 3000
# Once the open reference has been painted.
_LOOK_AHEAD_MILLISECONDS = 25
# About as many rows as a large screen shows.
_DECIDED_UNASKED = 20


class Browser(Worklist, QObject):
    about_to_list = Signal()
    listed = Signal()
    about_to_remove = Signal(int)
    removed = Signal()
    opened = Signal()
    # The Record that a decision would open, told while the user reads, so that the key finds it laid out.
    coming = Signal(object)
    picked_anew = Signal()
    # The user, or a link on another page, asked for another list.
    redirected = Signal()
    refused = Signal(object)

    def __init__(self, session: Session, stage: Stage = Stage.ABSTRACT) -> None:
        QObject.__init__(self, session)
        Worklist.__init__(self, session.review, stage)
        self.session = session
        self.request_key = f"listing {stage}"
        self._catching_up = QTimer(self, singleShot=True, interval=_CATCH_UP_MILLISECONDS)
        self._catching_up.timeout.connect(self.refresh)
        self._looking_ahead = QTimer(self, singleShot=True, interval=_LOOK_AHEAD_MILLISECONDS)
        self._looking_ahead.timeout.connect(self._look_ahead)
        session.changed.connect(self.take_in)
        session.indexed.connect(self._take_in_index)
        session.preparing.connect(lambda _: self._catch_up_soon())
        session.tagged.connect(lambda step: self._take_in_spans(step.just_tagged))

    def select(self, *, opening: int | None = None, **changes: Any) -> None:
        """With no `changes`, the user stays on whichever page they are on."""
        if "query" in changes:
            changes.setdefault("synonyms", self.session.preferences.get(SYNONYMS_KEY, True))
        super().select(opening=opening, **changes)
        if changes:
            self.redirected.emit()

    def refresh(self) -> None:
        job, then = partial(self.find, self.wanted), partial(self.take_listing, self.wanted)
        self.session.lookups.ask(self.request_key, job, then, self.refused.emit)

    def take_listing(self, selection: Selection, found: Listing) -> None:
        if found.unseen.keys() - {"tagged"}:
            self.session.background.index_at_full_speed()
        super().take_listing(selection, found)

    @contextmanager
    def _while_listing(self) -> Iterator[None]:
        self.about_to_list.emit()
        yield
        self.listed.emit()

    @contextmanager
    def _while_removing(self, row: int) -> Iterator[None]:
        self.about_to_remove.emit(row)
        yield
        self.removed.emit()

    def open(self, ref_id: int | None) -> None:
        super().open(ref_id)
        row = max(self.row, 0)
        self.session.background.on_screen = self.ids[row : row + _TAGGED_AHEAD]
        self.opened.emit()
        self._looking_ahead.start()

    def _look_ahead(self) -> None:
        # It only saves time, and opening the reference will tell of any trouble with the file.
        with suppress(UserError):
            for record in (
                () if self.session.closed else self.review.records(self.ids[self.row + 1 : self.row + 2])
            ):
                self.coming.emit(record)

    def _take_in_index(self) -> None:
        if self.wanted.query or any(
            key.startswith("design:") for key in (self.wanted.view, self.wanted.order)
        ):
            self.refresh()
        else:
            self.reopen()

    def _take_in_spans(self, ids: Sequence[int]) -> None:
        if self.record and self.record.id in ids:
            self.reopen()
        self._catch_up_soon()

    def _catch_up_soon(self) -> None:
        if self.listing.unseen and not self._catching_up.isActive():
            self._catching_up.start()

    def pick(self, ids: Sequence[int]) -> None:
        if self.picked or len(ids) > 1:
            super().pick(ids)
            self.picked_anew.emit()

    def decide(self, verdict: Verdict | FullTextVerdict, reasons: Sequence[str] = ()) -> None:
        ids, decide = self.chosen, partial(super().decide, verdict, reasons)
        if len(ids) > 1:
            with self.session.showing_failures():
                self._decide_together(ids, verdict_at(self.stage, verdict), decide)
        elif ids:
            self.after_warning(ids, verdict, decide, self.stage)

    def _decide_together(self, ids: Sequence[int], verdict: str, decide: Callable[[], object]) -> None:
        check_selection(ids)
        which = f"{len(ids):,} references"

        def go_ahead() -> None:
            with self.session.showing_failures():
                decide()
                self.session.announced.emit(f"{STATES[State(verdict)][0]}: {which}. {undo_hint()}")

        warnings = [full_text_warning(self.review.ledger, ids, verdict, self.stage)]
        if changed := sum(self.standing(id_).state not in (*UNSCREENED, verdict) for id_ in ids):
            warnings.append(f"This replaces a different decision on {changed:,} of them.")
        if len(ids) > _DECIDED_UNASKED:
            warnings.append("The report counts each as screened by you, so go on only if you have read them.")
        if any(warnings):
            text, name = "\n\n".join(filter(None, warnings)), verdict_name(verdict)
            self.session.confirming.emit(f"Decide on {which}?", text, name, go_ahead)
        else:
            go_ahead()

    def after_warning(
        self, ids: Sequence[int], verdict: str, decide: Callable[[], object], stage: Stage
    ) -> None:
        """Calls `decide`, but asks first if it would set a full-text decision aside."""

        def attempt() -> None:
            with self.session.showing_failures():
                decide()

        if warning := full_text_warning(self.review.ledger, ids, verdict, stage):
            self.session.confirming.emit("Exclude it on its abstract?", warning, "Exclude", attempt)
        else:
            attempt()

    def skip(self) -> None:
        with self.session.showing_failures():
            super().skip()

    def undo_and_announce(self, *, again: bool = False) -> None:
        with self.session.showing_failures():
            if label := self.undo(again=again):
                self.session.announced.emit(f"{'Redone' if again else 'Undone'}: {label}")
