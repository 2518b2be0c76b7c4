"""Brings a colleague's work back. Where verdicts differ, a conflict opens; nothing is overruled."""

import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from picodesk.domain import Progress, Stage, UserError, no_progress
from picodesk.store import NOTE, SKIP, SOUGHT_IN_COPY, TAG, WITHDRAWN, Event, Link, Logged, now

from .._state.entries import Entry
from .._state.ledger import Ledger
from .._state.notes import annotation
from .._state.records import pages
from .._state.review import Review
from .._state.standing import State
from .._state.typed import storable

MERGE = "merge"


class MergeReport(NamedTuple):
    decisions: int
    notes: int
    # Decisions on references that this review does not hold.
    left_out: int
    open_conflicts: int

    def __str__(self) -> str:
        text = f"New decisions: {self.decisions:,}. New notes: {self.notes:,}."
        text += f" Open conflicts: {self.open_conflicts:,}."
        if self.left_out:
            text += (
                f" Decisions left out, because this review does not hold their references: {self.left_out:,}."
            )
        return text


def merge(review: Review, path: Path, *, progress: Progress = no_progress) -> MergeReport:
    review.refuse_to_overwrite(path)
    with Review(path, read_only=True) as other, review.long_action():
        if other.settings.lineage != review.settings.lineage:
            raise UserError(
                f"{path} belongs to another review: it is not a copy of {review.path.name}. "
                "A second reviewer starts from a blind copy."
            )
        other.file.check_integrity()
        before, ours = review.ledger, {key: id_ for id_, key in _uuids(review).items()}
        here = {id_: ours[key] for id_, key in _uuids(other).items() if key in ours}
        our_log, their_log = _whole_log(review), _whole_log(other)
        decisions, new_decisions = _new_decisions(our_log, their_log, here)
        events = _new_events(our_log, their_log, here | {0: 0})
        links = _new_suggestions(before, other, here)
        if decisions or events or links:
            names = sorted({d.reviewer for d in decisions} - {""})
            merged = review.event(
                MERGE, {"copy": other.settings.uuid, "file": storable(path.name), "reviewers": names}
            )
            action = review.file.log.begin(f"Merge {storable(path.name)}", undoable=True)
            review.file.log.extend(action, links=links, events=[*events, merged])
            for page in pages(decisions, 500, progress):
                review.file.log.extend(action, page)
            review.file.log.reveal([action])
        left_out = sum(
            here.keys().isdisjoint(other.ledger.members(id_))
            for stage in Stage
            for id_, standing in other.ledger.at(stage).standings.items()
            if any(d.route != SOUGHT_IN_COPY for d in standing.deciding)
        )
    after = review.ledger
    annotated = after.heads(event.ref_id for event in events if event.kind in (NOTE, TAG, WITHDRAWN))
    notes = sum(annotation(before, id_) != annotation(after, id_) for id_ in annotated)
    return MergeReport(new_decisions, notes, left_out, sum(after.at(s).counts[State.CONFLICT] for s in Stage))


def _uuids(review: Review) -> dict[int, str]:
    """A record of a removed import counts while its group has another."""
    ledger = review.ledger
    return {
        id_: key for id_, key in review.file.library.uuids().items() if ledger.head(id_) in ledger.outlines
    }


class _Log(NamedTuple):
    """A file's entries, oldest first, with those of its own that were undone."""

    decisions: list[Logged]
    events: list[Event]
    undone: set[int]
    revisions: Mapping[int, int]


def _whole_log(review: Review) -> _Log:
    log = review.file.log
    actions = {a.id: a for a in log.changed_since(0) if a.state in ("done", "undone")}
    undone = {id_ for id_, action in actions.items() if action.state == "undone"}
    return _Log(
        [d for d in log.decisions(actions) if not (d.merged and d.action_id in undone)],
        [e for e in log.events(actions) if not (e.merged and e.action_id in undone)],
        undone,
        {id_: action.revision for id_, action in actions.items()},
    )


def _latest_word(entries: Iterable[Entry], log: _Log) -> dict[str, tuple[bool, int]]:
    """For each entry that a file knows of: whether it stands, and as of which version."""
    words = {}
    for entry in entries:
        version = entry.version if entry.merged else log.revisions[entry.action_id]
        for key in entry.replaces if entry.is_withdrawal else [entry.uuid]:
            words[key] = (not entry.is_withdrawal and entry.action_id not in log.undone, version)
    return words


def _news(
    ours: Sequence[Entry],
    our_log: _Log,
    theirs: Sequence[Entry],
    their_log: _Log,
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


def _new_decisions(ours: _Log, theirs: _Log, here: Mapping[int, int]) -> tuple[list[Logged], int]:
    offered = [
        d._replace(ref_id=here[d.ref_id], seconds=0.0)
        for d in theirs.decisions
        if d.ref_id in here and d.verdict != SKIP and d.route != SOUGHT_IN_COPY
    ]
    return _news(ours.decisions, ours, offered, theirs, lambda d: d._replace(verdict=WITHDRAWN))


def _new_events(ours: _Log, theirs: _Log, here: Mapping[int, int]) -> list[Event]:
    offered = [
        e._replace(ref_id=here[e.ref_id], other_id=here[e.other_id])
        for e in theirs.events
        if e.shared and e.ref_id in here and e.other_id in here
    ]
    return _news(ours.events, ours, offered, theirs, lambda e: e._replace(kind=WITHDRAWN, data={}))[0]


def _new_suggestions(ledger: Ledger, other: Review, here: Mapping[int, int]) -> list[Link]:
    linked = {frozenset((link.ref_id, link.other_id)) for link in ledger.links}
    joins = (k for k in other.ledger.links if k.kind == "join" and k.ref_id in here and k.other_id in here)
    return [
        Link("suggest", first, second, "The other reviewer took these for duplicates")
        for first, second in ((here[link.ref_id], here[link.other_id]) for link in joins)
        if ledger.head(first) != ledger.head(second) and frozenset((first, second)) not in linked
    ]
