"""What a verb, a worker or another program has changed. Views and background jobs follow this alone."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

from picodesk.domain import Stage
from picodesk.store import Event

from .ledger import Ledger
from .settings import Settings


@dataclass(frozen=True)
class Change:
    # References came or went, or one's text was edited.
    library: bool = False
    # An import was described anew.
    sources: bool = False
    # Duplicates were grouped, parted or suggested.
    groups: bool = False
    # The stages at which decisions came or went, and the references that those are about.
    stages: frozenset[Stage] = frozenset()
    decided: frozenset[int] = frozenset()
    # The events that came or went.
    events: tuple[Event, ...] = ()
    # By name.
    settings: frozenset[str] = frozenset()
    scores: bool = False

    def __bool__(self) -> bool:
        return self != Change()

    @property
    def standings(self) -> bool:
        """Whether any group may now stand otherwise, at either stage."""
        return self.library or self.groups or bool(self.stages)

    def has_events(self, *kinds: str) -> bool:
        """A withdrawal may be of any kind."""
        return any(event.kind in kinds or event.is_withdrawal for event in self.events)

    def has_settings(self, *names: str) -> bool:
        return not self.settings.isdisjoint(names)

    def with_settings(self, old: Settings, new: Settings) -> "Change":
        names = (f.name for f in fields(Settings) if getattr(old, f.name) != getattr(new, f.name))
        return replace(self, settings=frozenset(names))


def change_between(old: Ledger, new: Ledger, actions: Iterable[int] | None = None) -> Change:
    """Naming the `actions` that came or went saves looking for them."""
    if old is new:
        return Change()
    actions = sorted(old.actions.keys() ^ new.actions.keys() if actions is None else actions)
    both = [(ledger, action) for ledger in (old, new) for action in actions]
    return Change(
        library=old.outlines is not new.outlines,
        sources=old.sources != new.sources,
        groups=old.links is not new.links,
        stages=frozenset(s for s in Stage if old.at(s).decisions is not new.at(s).decisions),
        decided=frozenset(id_ for ledger, action in both for id_ in ledger.actions.get(action, ())),
        events=tuple(event for ledger, action in both for event in ledger.events.by_action.get(action, ())),
    )
