"""From format 1 to 2: decisions gain a stage, and notes and all that happened move into a log of events."""

import json
import uuid
from typing import Any

from sqlite_utils import Database

from ._log import Event, add_action, append

_TABLES = """
DROP TABLE IF EXISTS _sqlite_migrations;

ALTER TABLE decisions RENAME TO old_decisions;
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    action_id INTEGER NOT NULL,
    uuid TEXT NOT NULL,
    ref_id INTEGER NOT NULL,
    reviewer TEXT NOT NULL,
    time TEXT NOT NULL,
    verdict TEXT NOT NULL,
    reasons TEXT NOT NULL,
    route TEXT NOT NULL,
    query TEXT NOT NULL,
    replaces TEXT NOT NULL,
    settles INTEGER NOT NULL,
    saw_abstract INTEGER NOT NULL,
    merged INTEGER NOT NULL,
    seconds REAL NOT NULL,
    stage TEXT NOT NULL,
    ranked INTEGER NOT NULL,
    version INTEGER NOT NULL
);
INSERT INTO decisions SELECT *, 'abstract', 0, 0 FROM old_decisions;
DELETE FROM sqlite_sequence WHERE name = 'decisions';
UPDATE sqlite_sequence SET name = 'decisions' WHERE name = 'old_decisions';
DROP TABLE old_decisions;
CREATE INDEX decisions_by_action ON decisions (action_id);

CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    action_id INTEGER NOT NULL,
    uuid TEXT NOT NULL,
    kind TEXT NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    data TEXT NOT NULL,
    ref_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    replaces TEXT NOT NULL,
    shared INTEGER NOT NULL,
    merged INTEGER NOT NULL,
    version INTEGER NOT NULL
);
CREATE INDEX events_by_action ON events (action_id);

ALTER TABLE sources ADD COLUMN platform TEXT NOT NULL DEFAULT '';
ALTER TABLE sources ADD COLUMN strategy TEXT NOT NULL DEFAULT '';
ALTER TABLE sources ADD COLUMN limits TEXT NOT NULL DEFAULT '';

ALTER TABLE ranking ADD COLUMN own_say TEXT NOT NULL DEFAULT '[]';

CREATE TABLE abbreviations (passage INTEGER PRIMARY KEY, short TEXT NOT NULL, long TEXT NOT NULL);
CREATE INDEX abbreviations_by_short ON abbreviations (short, long);
CREATE TABLE mentions (
    id INTEGER PRIMARY KEY, entry INTEGER NOT NULL, version INTEGER NOT NULL, codes BLOB NOT NULL
);
"""
_WHAT_HAPPENED = (
    "batch_sizes_used",
    "taggers_used",
    "sample",
    "sampled_from",
    "sampled_up_to_id",
    "finished_on",
    "finished_counts",
    "finished_p",
    "finished_rule_met",
    "finished_recall_target",
    "finished_confidence",
)
_DONE = "action_id IN (SELECT id FROM actions WHERE state = 'done')"


def upgrade(database: Database) -> None:
    database.executescript(_TABLES)
    settings = {key: json.loads(value) for key, value in database.execute("SELECT key, value FROM settings")}
    # A new file has no work to move.
    if database.execute("SELECT 1 FROM actions").fetchall():
        _move_work(database, settings)
    database.execute("DROP TABLE annotations")
    database.conn.executemany("DELETE FROM settings WHERE key = ?", [(key,) for key in _WHAT_HAPPENED])


def _move_work(database: Database, settings: dict[str, Any]) -> None:
    # It cannot be undone, so undo and redo go on from where they were.
    action = add_action(database, "Upgrade the file", undoable=False)
    # Adopted verdicts belonged to their import, and would go if it were removed.
    adopted = f"{_DONE} AND action_id IN (SELECT action_id FROM sources)"
    database.execute(f"UPDATE decisions SET action_id = ? WHERE {adopted}", (action,))
    # Format 1 knew only whether a model had ever ranked the queue. That takes an include and an exclude.
    if (
        settings.get("batch_sizes_used")
        or database.execute("SELECT 1 FROM ranking WHERE mode = 'model'").fetchall()
    ):
        database.execute(
            f"UPDATE decisions SET ranked = 1 WHERE route = 'queue' AND id > {_first('include')} "
            f"AND id > {_first('exclude')}"
        )

    def event(kind: str, data: dict[str, Any], ref_id: int = 0, ref_uuid: str = "") -> Event:
        # The same in every copy, so that a colleague's file merges only once however often it is sent.
        name = json.dumps([settings.get("uuid"), ref_uuid, kind, data])
        key = str(uuid.uuid5(uuid.NAMESPACE_OID, name))
        return Event(key, kind, author="", time="", data=data, ref_id=ref_id, shared=bool(ref_id))

    events = [event("batch size", {"size": size}) for size in settings.get("batch_sizes_used", ())]
    events += [event("tagger", {"name": name}) for name in settings.get("taggers_used", ())]
    if settings.get("sample"):
        events.append(event("sample", _sample(database, settings)))
    if settings.get("finished_on"):
        events.append(event("finish", _finish(settings)))
    notes = database.execute(
        "SELECT ref_id, uuid, note, tags FROM annotations JOIN "
        f"(SELECT id, uuid FROM refs WHERE source_id IN (SELECT id FROM sources WHERE {_DONE} "
        "OR action_id IN (SELECT id FROM actions WHERE state = 'removed')) "
        "UNION SELECT id, uuid FROM removed_refs) ON id = ref_id ORDER BY ref_id"
    )
    for ref_id, ref_uuid, note, tags in notes.fetchall():
        events += [event("note", {"text": note}, ref_id, ref_uuid)] * bool(note)
        events += [event("tag", {"name": tag}, ref_id, ref_uuid) for tag in json.loads(tags)]
    append(database, action, events=events)


def _first(verdict: str) -> str:
    return f"(SELECT min(id) FROM decisions WHERE verdict = '{verdict}')"


def _sample(database: Database, settings: dict[str, Any]) -> dict[str, Any]:
    """Format 1 kept how many were unread at the draw, but not which. Those still unread stand in for them."""
    unread = database.execute(
        f"SELECT id FROM refs WHERE id <= ? AND id NOT IN (SELECT ref_id FROM decisions WHERE {_DONE} "
        "AND verdict IN ('include', 'maybe', 'exclude') AND (saw_abstract OR verdict != 'exclude'))",
        (settings.get("sampled_up_to_id", 0),),
    )
    return {
        "ids": settings["sample"],
        "frame": sorted({id_ for (id_,) in unread}.union(settings["sample"])),
        "drawn_from": settings.get("sampled_from", 0),
    }


def _finish(settings: dict[str, Any]) -> dict[str, Any]:
    return {
        "date": settings["finished_on"],
        "counts": {state: count for state, count in settings.get("finished_counts", {}).items() if count},
        "p": settings.get("finished_p", 1.0),
        "recall_target": settings.get("finished_recall_target", 0.95),
        "confidence": settings.get("finished_confidence", 0.95),
    }
