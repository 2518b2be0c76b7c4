"""Which entries of a log still count. Decisions and events follow the same two rules."""

from collections.abc import Iterable
from typing import TypeVar

from picodesk.store import Event, Logged

Entry = TypeVar("Entry", Logged, Event)


def in_effect(entries: Iterable[Entry]) -> list[Entry]:
    """Without those that a colleague undid after they were merged. Oldest first, as given."""
    held: dict[str, Entry] = {}
    for entry in entries:
        if entry.is_withdrawal:
            for key in entry.replaces:
                held.pop(key, None)
        else:
            held[entry.uuid] = entry
    return list(held.values())


def unreplaced(entries: list[Entry]) -> list[Entry]:
    """Those whose place no other of them has taken."""
    replaced = {key for entry in entries for key in entry.replaces}
    return [entry for entry in entries if entry.uuid not in replaced]
