"""What has happened besides decisions and duplicate links: notes, samples, merges and the rest."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter

from picodesk.store import Event

from .entries import in_effect, unreplaced

_by_id = attrgetter("id")


@dataclass(frozen=True, eq=False)
class Events:
    """A ledger keeps the same one until an event comes or goes."""

    by_action: Mapping[int, tuple[Event, ...]] = field(default_factory=dict)

    def updated(self, ended: Collection[int], added: Iterable[Event]) -> "Events":
        new = defaultdict(list)
        for event in added:
            new[event.action_id].append(event)
        if not new and self.by_action.keys().isdisjoint(ended):
            return self
        kept = {action: events for action, events in self.by_action.items() if action not in ended}
        return Events(kept | {action: tuple(events) for action, events in new.items()})

    def logged(self) -> list[Event]:
        """All of them, oldest first, with those since replaced or withdrawn."""
        return sorted((event for events in self.by_action.values() for event in events), key=_by_id)

    @cached_property
    def _by_kind(self) -> Mapping[str, Mapping[int, list[Event]]]:
        found: dict[str, dict[int, list[Event]]] = {}
        for event in in_effect(self.logged()):
            found.setdefault(event.kind, {}).setdefault(event.ref_id, []).append(event)
        return found

    def subjects(self, kind: str) -> Collection[int]:
        """The references that have had an event of this kind."""
        return self._by_kind.get(kind, {}).keys()

    def of_kind(self, kind: str) -> list[Event]:
        """Those that stand, oldest first."""
        return self.about(self.subjects(kind), kind)

    def about(self, ids: Iterable[int], kind: str) -> list[Event]:
        """Those that stand among these references' own, oldest first.

        So what was replaced while a record was in a group is its own again once it has left.
        """
        if not (by_record := self._by_kind.get(kind)):
            return []
        events = sorted((event for id_ in ids for event in by_record.get(id_, ())), key=_by_id)
        return [event for event in unreplaced(events) if event.data]
