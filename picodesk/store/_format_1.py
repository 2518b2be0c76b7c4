"""The tables of format 1. It is released, so nothing here may change."""

from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"PICO")

_TABLES = """
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    label TEXT NOT NULL,
    time TEXT NOT NULL,
    undoable INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('pending', 'done', 'undone', 'removed')),
    revision INTEGER NOT NULL
);
CREATE INDEX actions_by_revision ON actions (revision);
CREATE INDEX actions_by_state ON actions (state, undoable);

CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    action_id INTEGER NOT NULL,
    file_name TEXT NOT NULL,
    digest TEXT NOT NULL,
    format TEXT NOT NULL,
    database TEXT NOT NULL,
    kind TEXT NOT NULL,
    search_date TEXT NOT NULL,
    records INTEGER NOT NULL,
    without_abstract INTEGER NOT NULL,
    remarks TEXT NOT NULL,
    restarts_after INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE refs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL,
    source_id INTEGER NOT NULL,
    has_abstract INTEGER NOT NULL,
    completeness TEXT NOT NULL,
    edited_by_action INTEGER NOT NULL DEFAULT 0,
    year INTEGER,
    doi TEXT COLLATE NOCASE,
    pmid TEXT,
    title TEXT NOT NULL
);
CREATE INDEX refs_by_source ON refs (source_id);
CREATE INDEX refs_by_year ON refs (year);
CREATE INDEX refs_by_edit ON refs (edited_by_action);
CREATE TABLE ref_details (ref_id INTEGER PRIMARY KEY, abstract TEXT NOT NULL, details TEXT NOT NULL);
CREATE TABLE originals (ref_id INTEGER PRIMARY KEY, fields TEXT NOT NULL);
CREATE TABLE removed_refs (id INTEGER PRIMARY KEY, uuid TEXT NOT NULL);
CREATE TABLE annotations (ref_id INTEGER PRIMARY KEY, note TEXT NOT NULL, tags TEXT NOT NULL);

CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    action_id INTEGER NOT NULL,
    uuid TEXT NOT NULL,
    ref_id INTEGER NOT NULL,
    reviewer TEXT NOT NULL,
    time TEXT NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('include', 'maybe', 'exclude', 'skip', 'withdrawn')),
    reasons TEXT NOT NULL,
    route TEXT NOT NULL,
    query TEXT NOT NULL,
    replaces TEXT NOT NULL,
    settles INTEGER NOT NULL,
    saw_abstract INTEGER NOT NULL,
    merged INTEGER NOT NULL,
    seconds REAL NOT NULL
);
CREATE INDEX decisions_by_action ON decisions (action_id);

CREATE TABLE links (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    action_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('join', 'leave', 'suggest', 'reject')),
    ref_id INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX links_by_action ON links (action_id);

CREATE TABLE index_entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    part TEXT NOT NULL,
    ref_id INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    sample_size INTEGER,
    UNIQUE (part, ref_id)
);
CREATE TABLE taggings (ref_id INTEGER PRIMARY KEY, spans TEXT NOT NULL, terms TEXT NOT NULL);
CREATE TABLE vocabulary (spelling TEXT PRIMARY KEY, stem TEXT NOT NULL) WITHOUT ROWID;
CREATE VIRTUAL TABLE passages USING fts5 (words, content='', columnsize=0, tokenize='ascii');
CREATE TABLE designs (
    ref_id INTEGER NOT NULL,
    design TEXT NOT NULL,
    probability REAL NOT NULL,
    PRIMARY KEY (ref_id, design)
) WITHOUT ROWID;
CREATE INDEX designs_by_probability ON designs (design, probability);
CREATE TABLE ranking (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    stamp TEXT NOT NULL,
    mode TEXT NOT NULL,
    decided INTEGER NOT NULL,
    ids BLOB NOT NULL,
    scores BLOB NOT NULL
);
"""


def create(database: Database) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.executescript(_TABLES)
