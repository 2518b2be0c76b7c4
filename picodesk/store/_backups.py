"""Rotating backups, kept outside the review's folder."""

import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from picodesk.domain import replacing, user_folder

from ._connection import PATIENCE_SECONDS, path_key, writable_uri
from ._errors import explained, result_code
from ._log import LOG_TABLES
from ._schema import REBUILDABLE

NEWEST_KEPT = 5
DAYS_KEPT = 10
MAX_BYTES = 2 * 1024**3
_PAGE = 300
_OCCASIONS = ("routine", "upgrade")
_TIME = "%Y%m%dT%H%M%S%f"


class Backup(NamedTuple):
    path: Path
    time: datetime
    before_upgrade: bool


def backups_of(review: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in sorted(_folder(review).glob("*.picodesk"), reverse=True):
        stamp, _, occasion = path.stem.partition("-")
        # Drafts, and files that the user has renamed to keep, are neither listed nor rotated.
        with suppress(ValueError):
            made = datetime.strptime(stamp, _TIME).replace(tzinfo=UTC)
            found.append(Backup(path, made, bool(_OCCASIONS.index(occasion))))
    return found


def back_up(review: Path, *, before_upgrade: bool = False) -> Path:
    folder = _folder(review)
    target = folder / f"{datetime.now(UTC):{_TIME}}-{_OCCASIONS[before_upgrade]}.picodesk"
    with replacing(target) as draft:
        folder.mkdir(parents=True, exist_ok=True)
        draft.touch()
        uri = writable_uri(draft)
        try:
            with closing(sqlite3.connect(uri, PATIENCE_SECONDS, isolation_level=None, uri=True)) as copy:
                _copy_work(review, copy)
        except sqlite3.Error as error:
            if result_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise OSError(str(error)) from error
            raise explained(error, review, writing=False) from error
        _rotate(review)
    return target


def _folder(review: Path) -> Path:
    return (user_folder("backups") / path_key(review)).absolute()


def _copy_work(review: Path, copy: sqlite3.Connection) -> None:
    """In short reads, so that decisions go on. The actions, copied first, fix the moment that it shows."""
    for pragma in ("main.journal_mode = OFF", "main.synchronous = OFF", "trusted_schema = OFF"):
        copy.execute(f"PRAGMA {pragma}")
    # Writable only so that SQLite can roll back what a killed process left half done.
    copy.execute("ATTACH ? AS review", (writable_uri(review),))
    for pragma in ("application_id", "user_version"):
        copy.execute(f"PRAGMA {pragma} = {copy.execute(f'PRAGMA review.{pragma}').fetchone()[0]:d}")
    schema = copy.execute(
        "SELECT type, name, sql FROM review.sqlite_master "
        "WHERE sql LIKE 'CREATE %' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'passages_*' ORDER BY rowid"
    ).fetchall()
    for _, _, sql in schema:
        copy.execute(sql)
    copy.execute("INSERT INTO actions SELECT * FROM review.actions")
    for kind, name, _ in schema:
        if kind == "table" and name not in (*REBUILDABLE, "actions"):
            _copy_table(copy, '"' + name.replace('"', '""') + '"')
    # A file of an older format lacks some of these.
    for table in {*LOG_TABLES, "sources"} & {name for _, name, _ in schema}:
        copy.execute(f"DELETE FROM main.{table} WHERE action_id NOT IN (SELECT id FROM main.actions)")
    copy.execute("DELETE FROM main.refs WHERE source_id NOT IN (SELECT id FROM main.sources)")
    # An import that was removed meanwhile may have been copied only in part.
    copy.execute(
        "UPDATE main.actions SET state = 'removed' "
        "WHERE id IN (SELECT id FROM review.actions WHERE state = 'removed')"
    )
    # Ids are never reused, even those of rows that are gone.
    copy.execute("DELETE FROM main.sqlite_sequence")
    copy.execute("INSERT INTO main.sqlite_sequence SELECT * FROM review.sqlite_sequence")


def _copy_table(copy: sqlite3.Connection, table: str) -> None:
    last = -1
    page = f"FROM review.{table} WHERE rowid > ? ORDER BY rowid LIMIT {_PAGE}"
    while end := copy.execute(f"SELECT max(n) FROM (SELECT rowid AS n {page})", (last,)).fetchone()[0]:
        rows = f"SELECT * FROM review.{table} WHERE rowid > ? AND rowid <= ?"
        copy.execute(f"INSERT OR REPLACE INTO main.{table} {rows}", (last, end))
        last = end


def _rotate(review: Path) -> None:
    """Make room for one more: keep the newest few, the last of each recent day, and those before upgrades."""
    backups = backups_of(review)
    last_of_day = {backup.time.date(): backup for backup in reversed(backups)}
    wanted = {*backups[: NEWEST_KEPT - 1], *list(last_of_day.values())[-DAYS_KEPT:]}
    total = backups[0].path.stat().st_size if backups else 0
    for backup in backups:
        size = backup.path.stat().st_size
        if (backup in wanted or backup.before_upgrade) and total + size <= MAX_BYTES:
            total += size
        else:
            backup.path.unlink(missing_ok=True)
    for draft in _folder(review).glob(".*.picodesk"):
        if draft.stat().st_mtime < time.time() - 3600:
            draft.unlink(missing_ok=True)
