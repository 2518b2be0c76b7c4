"""In an updated review: which references belong to the previous version, and which are new."""

from dataclasses import dataclass
from functools import cached_property

from picodesk.domain import Stage
from picodesk.store import Event, Source

from .groups import Groups
from .ledger import Ledger
from .standing import UNSCREENED, State, standing_of

UPDATE = "update"


@dataclass(frozen=True)
class _Division:
    """The part that no decision made since the update began can change."""

    groups: Groups
    previous: frozenset[int]
    found: frozenset[int]
    unread_before: frozenset[int]
    # Those of them with anything in the log when this was worked out, such as a skip.
    touched: frozenset[int]


# The latest, by its event's UUID. It outlives a ledger, which every decision replaces.
_divisions: dict[str, _Division] = {}


@dataclass(frozen=True)
class Update:
    """Its sets hold the record shown for each group.

    The records of `sources`, and `carried`, are together `duplicates`, `seen_again` and `new`.
    """

    started: str
    # The imports of the new search.
    sources: tuple[Source, ...]
    # Decided before the update began, whatever their verdicts have become.
    previous: frozenset[int]
    # All that the new search found.
    found: frozenset[int]
    # Never read in the previous version nor found again, and those of them that were decided after all.
    unread_before: frozenset[int]
    carried: frozenset[int]
    # Left unread, and skipped.
    skipped: frozenset[int]
    # As the user gave them, where the previous version's full texts were assessed elsewhere.
    previous_studies: int | None
    previous_reports: int | None

    @cached_property
    def left_unread(self) -> frozenset[int]:
        return self.unread_before - self.carried if self.carried else self.unread_before

    @cached_property
    def new(self) -> frozenset[int]:
        """What the update screens. One that was left unread and is found again has never been seen."""
        return (self.found - self.previous) | self.carried

    @cached_property
    def seen_again(self) -> int:
        return len(self.found & self.previous)

    @property
    def duplicates(self) -> int:
        return sum(source.records for source in self.sources) - len(self.found)


def update_of(ledger: Ledger) -> Update | None:
    """The latest one. Any before it is part of the previous version."""
    if not (events := ledger.events.of_kind(UPDATE)):
        return None
    event = events[-1]
    sources = tuple(
        s for s in ledger.sources if s.action_id > event.action_id or s.id in event.data["sources"]
    )
    division = _divisions.get(event.uuid)
    if not division or division.groups is not ledger.groups:
        _divisions.clear()
        division = _divisions[event.uuid] = _divide(ledger, event, {source.id for source in sources})
    # Found from the update's own actions, since this is asked after every decision.
    actions = range(event.action_id, max(ledger.actions) + 1)
    since = division.unread_before.intersection(
        ledger.head(id_) for action in actions for id_ in ledger.actions.get(action, ())
    )
    states = {id_: ledger.standing(id_).state for id_ in since | division.touched}
    return Update(
        started=event.data["date"],
        sources=sources,
        previous=division.previous,
        found=division.found,
        unread_before=division.unread_before,
        carried=frozenset(id_ for id_, state in states.items() if state not in UNSCREENED),
        skipped=frozenset(id_ for id_, state in states.items() if state is State.SKIPPED),
        previous_studies=event.data["studies"],
        previous_reports=event.data["reports"],
    )


def left_unread(ledger: Ledger) -> frozenset[int]:
    """The undecided references that are no part of the screening now under way."""
    update = update_of(ledger)
    return update.left_unread if update else frozenset()


def of_previous_version(ledger: Ledger, stage: Stage) -> frozenset[int]:
    """The candidates that an update does not ask to have read at this stage, decided since or not."""
    if not (update := update_of(ledger)):
        return frozenset()
    if stage == Stage.ABSTRACT:
        return update.unread_before
    if update.previous_studies is None:
        return frozenset()
    return update.previous.intersection(ledger.full_texts.candidates)


def _divide(ledger: Ledger, event: Event, new_sources: set[int]) -> _Division:
    is_new = {id_ for id_, outline in ledger.outlines.items() if outline.source_id in new_sources}

    def was_decided(head: int) -> bool:
        before = [decision for decision in ledger.history(head) if decision.action_id < event.action_id]
        return (
            bool(before) and standing_of(before, ledger.outlines[head].has_abstract).state not in UNSCREENED
        )

    previous = frozenset(
        head for head in ledger.standings if not is_new.issuperset(ledger.members(head)) and was_decided(head)
    )
    found = frozenset(ledger.heads(is_new))
    unread = frozenset(ledger.groups.unique) - previous - found
    return _Division(ledger.groups, previous, found, unread, unread.intersection(ledger.standings))
