"""What another file's log has that ours lacks. `here` gives our id for each of their references."""

import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from picodesk.store import SKIP, SOUGHT_IN_COPY, WITHDRAWN, Event, Logged, now

from .._state.entries import Entry
from .._state.review import Review


class WholeLog(NamedTuple):
    """A file's entries, oldest first, with those of its own that were undone."""

    decisions: list[Logged]
    events: list[Event]
    undone: set[int]
    revisions: Mapping[int, int]


def whole_log(review: Review) -> WholeLog:
    log = review.file.log
    actions = {a.id: a for a in log.changed_since(0) if a.state in ("done", "undone")}
    undone = {id_ for id_, action in actions.items() if action.state == "undone"}
    return WholeLog(
        [d for d in log.decisions(actions) if not (d.merged and d.action_id in undone)],
        [e for e in log.events(actions) if not (e.merged and e.action_id in undone)],
        undone,
        {id_: action.revision for id_, action in actions.items()},
    )


def _latest_word(entries: Iterable[Entry], log: WholeLog) -> dict[str, tuple[bool, int]]:
    """For each entry that a file knows of: whether it stands, and as of which version."""
    words = {}
    for entry in entries:
        version = entry.version if entry.merged else log.revisions[entry.action_id]
        for key in entry.replaces if entry.is_withdrawal else [entry.uuid]:
            words[key] = (not entry.is_withdrawal and entry.action_id not in log.undone, version)
    return words


def _news(
    ours: Sequence[Entry],
    our_log: WholeLog,
    theirs: Sequence[Entry],
    their_log: WholeLog,
    withdrawn: Callable[[Entry], Entry],
) -> tuple[list[Entry], int]:
    """What they have done, undone or redone since we last heard, and how much of that makes a difference.

    The rest is logged for its version, so that an older file, merged later, has no news.
    """
    known, told = _latest_word(ours, our_log), _latest_word(theirs, their_log)
    own = {entry.uuid for entry in ours if not entry.merged}
    news, differences = [], 0
    for key, entry in {entry.uuid: entry for entry in theirs if not entry.is_withdrawal}.items():
        (stands, version), (stood, known_version) = told[key], known.get(key, (False, -1))
        # What was merged in format 1 has version 0.
        if key in own or version <= known_version or (stands == stood and known_version == 0):
            continue
        if stands:
            # What we did is ours to change: their entry stands beside it.
            entry = entry._replace(replaces=tuple(k for k in entry.replaces if k not in own))
        else:
            entry = withdrawn(entry)._replace(uuid=str(uuid.uuid4()), time=now(), replaces=(key,))
        news.append(entry._replace(merged=True, version=version))
        differences += stands != stood
    return news, differences


def new_decisions(ours: WholeLog, theirs: WholeLog, here: Mapping[int, int]) -> tuple[list[Logged], int]:
    # Whoever changes an abstract's verdict in a copy of the full texts knew that it had been kept.
    sought = {d.uuid for d in theirs.decisions if d.route == SOUGHT_IN_COPY}
    offered = [
        d._replace(ref_id=here[d.ref_id], seconds=0.0, settles=d.settles or not sought.isdisjoint(d.replaces))
        for d in theirs.decisions
        if d.ref_id in here and d.verdict != SKIP and d.route != SOUGHT_IN_COPY
    ]
    return _news(ours.decisions, ours, offered, theirs, lambda d: d._replace(verdict=WITHDRAWN))


def new_events(ours: WholeLog, theirs: WholeLog, here: Mapping[int, int]) -> list[Event]:
    offered = [
        e._replace(ref_id=here[e.ref_id], other_id=here[e.other_id])
        for e in theirs.events
        if e.shared and e.ref_id in here and e.other_id in here
    ]
    return _news(ours.events, ours, offered, theirs, lambda e: e._replace(kind=WITHDRAWN, data={}))[0]
