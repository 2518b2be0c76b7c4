"""Which references are listed, which one is open, and where each decision leads."""

import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import chain, filterfalse, islice
from typing import Any, NamedTuple

from picodesk.domain import FullTextVerdict, Record, Stage, UserError, Verdict
from picodesk.store import NOTE, TAG, Route

from .._state.attachments import FILE
from .._state.change import Change
from .._state.review import Review
from .._state.standing import UNSCREENED, Standing, State
from .._state.update import UPDATE
from .._stopping.samples import SAMPLE
from .deciding import decide, skip
from .lists import WITH_PDF, WITHOUT_PDF, Listing, View, listing
from .undoing import undo_or_redo

# Further down than this, the reviewer has picked a reference for themselves, which the stopping test ignores.
_QUEUE_ROWS = 25
# Each decision on a selection counts as read, which nobody could claim of more titles than this at once.
MOST_DECIDED_TOGETHER = 500
_ROUTES = {View.SECOND_LOOK.value: Route.SECOND_LOOK, View.SAMPLE.value: Route.SAMPLE}


class Selection(NamedTuple):
    view: str = View.QUEUE
    query: str = ""
    order: str = "model"
    synonyms: bool = False


def check_selection(ids: Sequence[int]) -> None:
    if len(ids) > MOST_DECIDED_TOGETHER:
        raise UserError(
            f"At most {MOST_DECIDED_TOGETHER} selected references can be decided at once: each counts as "
            "read. For more, search for them and choose Decide on all, which reports them as unread."
        )


class Worklist:
    """Pass it each change to the review. A view overrides `refresh`, `open` and the two `_while` methods."""

    def __init__(self, review: Review, stage: Stage = Stage.ABSTRACT) -> None:
        self.review, self.stage = review, stage
        self.wanted = self.shown = Selection()
        self.listing = Listing([], 0, {}, None)
        self.record: Record | None = None
        # The references that are selected together, in the list's order. Empty unless there are several.
        self.picked: list[int] = []
        self.is_loaded = self._has_decided = False
        self._row = 0
        self._opened_at = 0.0
        self._opened_at_random = False
        self._to_open: int | None = None
        self._decided_meanwhile: list[int] = []
        # While this list makes a change itself, it is kept here and does not make the list afresh.
        self._own_changes: list[Change] | None = None

    @property
    def ids(self) -> list[int]:
        return self.listing.ids

    @property
    def row(self) -> int:
        if not self.record:
            return -1
        # It is seldom far from where it was, and a search from the top grows with the list.
        for start in (max(self._row - 1, 0), 0):
            with suppress(ValueError):
                self._row = self.ids.index(self.record.id, start)
                return self._row
        return -1

    @property
    def chosen(self) -> list[int]:
        """What a decision or a tag is for: the selection, or else the open reference."""
        return self.picked or ([self.record.id] if self.record else [])

    def pick(self, ids: Sequence[int]) -> None:
        self.picked = list(ids) if len(ids) > 1 else []

    def standing(self, ref_id: int) -> Standing:
        return self.review.ledger.at(self.stage).standing(ref_id)

    def select(self, *, opening: int | None = None, **changes: Any) -> None:
        """Lists afresh, and opens `opening` or else the first."""
        self.wanted, self._to_open = self.wanted._replace(**changes), opening or 0
        self.refresh()

    def reveal(self, ref_id: int) -> None:
        self.select(view=View.ALL, query="", opening=self.review.ledger.head(ref_id))

    def refresh(self) -> None:
        self.take_listing(self.wanted, self.find(self.wanted))

    def find(self, selection: Selection) -> Listing:
        """The slow part of a refresh, which any thread may run."""
        return listing(self.review, *selection, stage=self.stage)

    def take_listing(self, selection: Selection, found: Listing) -> None:
        ledger, ids = self.review.ledger, found.ids
        is_new, to_open, self._to_open = self._to_open is not None, self._to_open, None
        decided, self._decided_meanwhile = self._decided_meanwhile, []
        if selection.view == View.QUEUE:
            gone = {id_ for id_ in decided if self.standing(id_).state is not State.UNDECIDED}
            if gone:
                ids[:] = filterfalse(gone.__contains__, ids)
        reading = self.record.id if self.record and self._can_list(self.record.id) else None
        if reading and not is_new and selection.view != View.DUPLICATES:
            # Whatever has changed, the reference being read stays open.
            reading = ledger.head(reading)
            if reading not in ids:
                ids.insert(0, reading)
            elif selection.order == "model" and self.standing(reading).state is State.UNDECIDED:
                ids.insert(0, ids.pop(ids.index(reading)))
        picked = set() if is_new else set(self.picked)
        with self._while_listing():
            self.shown, self.listing, self.is_loaded = selection, found, True
            self.pick([id_ for id_ in ids if id_ in picked] if picked else [])
        target = to_open if is_new else reading
        self.open(target if target in ids else next(iter(ids), None))

    def _can_list(self, ref_id: int) -> bool:
        ledger = self.review.ledger
        return ref_id in ledger.outlines and ledger.at(self.stage).is_candidate(ref_id)

    def _while_listing(self) -> AbstractContextManager[object]:
        return nullcontext()

    def _while_removing(self, row: int) -> AbstractContextManager[object]:
        return nullcontext()

    def open(self, ref_id: int | None) -> None:
        if not self.record or self.record.id != ref_id:
            self._opened_at = time.monotonic()
            self._opened_at_random = not self._is_ranked(ref_id)
        self.record = next(self.review.records([ref_id]), None) if ref_id else None

    def reopen(self) -> None:
        if self.record:
            self.open(self.record.id)

    def step(self, rows: int) -> None:
        if self.ids:
            self.pick([])
            self.open(self.ids[min(max(self.row + rows, 0), len(self.ids) - 1)])

    def take_in(self, change: Change) -> None:
        self._has_decided &= not change.library
        is_update = any(event.kind == UPDATE for event in change.events)
        if self._own_changes is not None:
            self._own_changes.append(change)
        elif self.is_loaded and (is_update or (change.scores and self._shows_a_random_first())):
            self.select()
        elif self.is_loaded and self._is_outdated_by(change):
            self.refresh()
        elif change.events or change.stages:
            self.reopen()

    def _shows_a_random_first(self) -> bool:
        """Before any decision since an import, a reference drawn at random gives way to the best."""
        is_queue = self.wanted._replace(synonyms=False) == Selection()
        is_untouched = is_queue and self.row == 0 and not (self._has_decided or self.picked)
        return self._opened_at_random and is_untouched and self._is_ranked(self.ids[0])

    def _is_ranked(self, ref_id: int | None) -> bool:
        return self.review.scores.mode != "random" and ref_id in self.review.scores.by_id

    def _is_outdated_by(self, change: Change) -> bool:
        if change.library or change.groups or change.sources or change.stages & {Stage.ABSTRACT, self.stage}:
            return True
        if self.wanted.view == View.SAMPLE and change.has_events(SAMPLE):
            return True
        if self.wanted.view in (WITH_PDF, WITHOUT_PDF) and change.has_events(FILE):
            return True
        if (self.wanted.query or ":" in self.wanted.view) and (change.stages or change.has_events(NOTE, TAG)):
            return True
        # The list holds still under a selection, and while references already decided are worked through.
        is_decided = self.record and self.standing(self.record.id).state not in UNSCREENED
        return change.scores and self.wanted.order == "model" and not (is_decided or self.picked)

    @contextmanager
    def _changing(self) -> Iterator[list[Change]]:
        changes = self._own_changes = []
        try:
            yield changes
        finally:
            self._own_changes = None
        # Another program's import can arrive together with a decision.
        if any(change.library for change in changes):
            self.refresh()

    def _route(self) -> Route:
        shown = self.shown
        if shown.query.strip():
            return Route.SEARCH
        if (shown.view, shown.order) == (View.QUEUE, "model") and self.row < _QUEUE_ROWS:
            return Route.QUEUE
        return _ROUTES.get(shown.view, Route.FILTER)

    def decide(self, verdict: Verdict | FullTextVerdict, reasons: Sequence[str] = ()) -> None:
        if self.picked:
            self._decide_picked(verdict, reasons)
        elif record := self.record:
            seconds, before = time.monotonic() - self._opened_at, self.standing(record.id).state
            with self._changing():
                route = self._route()
                decide(
                    self.review,
                    [record.id],
                    verdict,
                    route,
                    reasons=reasons,
                    seconds=seconds,
                    stage=self.stage,
                )
                self._move_on(record.id, before)

    def _decide_picked(self, verdict: Verdict | FullTextVerdict, reasons: Sequence[str]) -> None:
        """They were not read in the queue's order, so the stopping test has them in its totals alone."""
        picked, route = self.picked, self._route()
        check_selection(picked)
        onwards = self.after(*picked)
        with self._changing():
            route = Route.FILTER if route is Route.QUEUE else route
            decide(self.review, picked, verdict, route, reasons=reasons, stage=self.stage)
        self._decided_meanwhile += picked
        with self._while_listing():
            self.pick([])
            if self.shown.view == View.QUEUE:
                gone = set(picked)
                self.ids[:] = [id_ for id_ in self.ids if id_ not in gone]
        self.open(onwards or next(iter(self.ids), None))

    def skip(self) -> None:
        if self.picked:
            raise UserError("Skip sets one reference aside. Clear the selection first.")
        if record := self.record:
            before = self.standing(record.id).state
            with self._changing():
                skip(self.review, record.id, self._route(), self.stage)
                self._move_on(record.id, before)

    def _move_on(self, ref_id: int, before: State) -> None:
        """Opens the next reference. `before` is how this one stood until now."""
        row, ids = self.row, self.ids
        self._decided_meanwhile.append(ref_id)
        self._has_decided = True
        if self.shown.view == View.QUEUE:
            with self._while_removing(row):
                del ids[row]
            self.open(ids[row] if row < len(ids) else next(iter(ids), None))
        elif before not in UNSCREENED:
            self.step(1)
        else:
            onwards = (ids[at] for at in chain(range(row + 1, len(ids)), range(row + 1)))
            self.open(next((id_ for id_ in onwards if self.standing(id_).state in UNSCREENED), ids[row]))

    def after(self, *gone: int) -> int | None:
        """What comes next once these have been grouped or decided."""
        passed = set(gone)
        return next((id_ for id_ in islice(self.ids, max(self.row, 0), None) if id_ not in passed), None)

    def undo(self, *, again: bool = False) -> str:
        """Or redo, with `again`. One decision's reference is opened. Returns the action's label, if any."""
        with self._changing() as changes:
            undone = undo_or_redo(self.review, again=again)
        if not undone:
            return ""
        if len(undone.ids) == 1 and not any(c.groups or c.stages != {self.stage} for c in changes):
            self._return_to(undone.ids[0])
        elif any(change.groups or self.stage in change.stages for change in changes):
            self.select()
        else:
            for change in changes:
                self.take_in(change)
        return undone.label

    def _return_to(self, head: int) -> None:
        is_decided = self.standing(head).state is not State.UNDECIDED
        if not self._can_list(head) or (self.shown.view == View.QUEUE and is_decided):
            self.select(opening=self.record.id if self.record else None)
            return
        self.pick([])
        if head not in self.ids:
            with self._while_listing():
                self.ids.insert(max(self.row, 0), head)
        self.open(head)
