"""Connections and transactions. Any thread or process may read and write; decisions go first."""

import hashlib
import json
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from filelock import BaseFileLock, FileLock, Timeout
from sqlite_utils import Database

from picodesk.domain import UserError, user_folder

from ._errors import NotSaved, damaged, explained, result_code

PATIENCE_SECONDS = 5.0
_POLL_SECONDS = 0.001
_PRAGMAS = (
    # A file from a stranger must not be able to call functions from its schema.
    "trusted_schema = OFF",
    "cell_size_check = ON",
    "mmap_size = 0",
    # FULL would sync the journal twice, against a torn journal, which its checksums also reveal.
    "synchronous = NORMAL",
    "fullfsync = ON",
    # Spilling would lock readers out for the rest of a transaction.
    "cache_spill = OFF",
)
T = TypeVar("T")


def path_key(path: Path) -> str:
    """Names a review's locks, cache and backups. It needs nothing from the file, which may be damaged."""
    return hashlib.sha256(bytes(path.resolve())).hexdigest()[:20]


def _lock(path: Path, purpose: str) -> BaseFileLock:
    """The operating system frees it when its holder dies."""
    return FileLock(user_folder("cache") / "locks" / f"{path_key(path)}.{purpose}")


@contextmanager
def claimed(path: Path, purpose: str, refusal: str, *, seconds: float = 0) -> Iterator[None]:
    """Be the only process of this user that uses the review at `path` for `purpose`."""
    lock = _lock(path, purpose)
    try:
        lock.acquire(timeout=seconds)
    except Timeout as error:
        raise UserError(refusal) from error
    except OSError:
        # A cache that cannot be written must not stop the work. SQLite's own lock keeps the file safe.
        pass
    try:
        yield
    finally:
        lock.release()


def id_list(ids: Iterable[int]) -> str:
    """Binds any number of ids as one parameter, for `IN (SELECT value FROM json_each(?))`."""
    return json.dumps(list(ids))


def journal_of(path: Path) -> Path:
    return Path(f"{path}-journal")


def writable_uri(path: Path) -> str:
    """Never creates a file, and falls back to reading one that is write-protected."""
    # SQLite takes no host in a URI, so a network path such as //server/share goes in the path.
    place = path.resolve().as_uri().removeprefix("file:")
    return f"file:{'' if place.startswith('///') else '//'}{place}?mode=rw"


def _patiently(attempt: Callable[[], T]) -> T:
    """SQLite's own busy handler sleeps ever longer, which would add to the wait for a key press."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return attempt()
        except UnicodeDecodeError as error:
            # SQLite's message quotes a damaged part of the file, and Python cannot decode it.
            raise sqlite3.OperationalError("it holds text that cannot be read") from error
        except sqlite3.OperationalError as error:
            if result_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(_POLL_SECONDS)


def _sync_folder(folder: Path) -> None:
    """A commit outlasts a power cut only once the journal's removal is on the disk.

    SQLite's EXTRA does the same, but while other writers wait. It too goes on where a folder cannot be
    synced, as on Windows.
    """
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


class _Handle(NamedTuple):
    database: Database
    # Held for each use, so that another thread can close the handle or copy through it.
    in_use: "threading.RLock"


class Connection:
    def __init__(
        self, path: Path, *, shared: bool = True, stand_in: Path | None = None, read_only: bool = False
    ) -> None:
        """A file that is not `shared` is a draft that nothing else knows of yet.

        A `stand_in` is opened in the place of `path`, which messages still name.
        """
        self.path = path
        self._place = (stand_in or path).resolve()
        self._inode = self._place.stat().st_ino
        self._pragmas = (*_PRAGMAS, f"query_only = {read_only:d}")
        self._handles: dict[int, _Handle] = {}
        self._turnstile = _lock(path, "turnstile") if shared else None

    @contextmanager
    def _database(self) -> Iterator[Database]:
        thread = threading.get_ident()
        handle = self._handles.get(thread)
        if not self._is_in_place():
            # Only a handle that is already open still reaches the file. It would take the journal of
            # another file in its place for its own, and spoil both.
            handle = handle or next(iter(self._handles.values()), None)
            if not handle or journal_of(self._place).exists():
                raise UserError(f"{self.path} has been moved, replaced or deleted.")
        elif not handle:
            handle = self._handles[thread] = _Handle(self._opened(), threading.RLock())
        with handle.in_use:
            yield handle.database

    def _opened(self) -> Database:
        uri = writable_uri(self._place)
        raw = sqlite3.connect(uri, uri=True, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            _patiently(lambda: [raw.execute(f"PRAGMA {pragma}") for pragma in self._pragmas])
        except sqlite3.Error:
            raw.close()
            raise
        return Database(raw, execute_plugins=False, recursive_triggers=False)

    def rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        try:
            with self._database() as database:
                return _patiently(lambda: database.execute(sql, parameters).fetchall())
        except sqlite3.Error as error:
            raise explained(error, self.path, writing=False) from error

    def value(self, sql: str, *parameters: object) -> Any:
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    def decoded(self, text: str) -> Any:
        try:
            return json.loads(text)
        except (TypeError, ValueError, RecursionError) as error:
            raise damaged(self.path, error) from error

    def gathered(self, sql: str, *parameters: object) -> list[Any]:
        """The result of a json_group_array: one row, where many would each wait for Python's lock."""
        return list(self.decoded(self.value(sql, *parameters)))

    @contextmanager
    def writing(self, *, urgent: bool = False) -> Iterator[Database]:
        """One transaction. While an urgent one waits, no other begins, in this process or another."""
        if not self._is_in_place():
            raise NotSaved(
                f"The change was not saved: {self.path} has been moved, replaced or deleted. "
                "Save a copy elsewhere."
            )
        try:
            with self._database() as database, self.right_of_way() if urgent else nullcontext():
                _patiently(lambda: self._begin(database, give_way=not urgent))
                try:
                    yield database
                    _patiently(database.commit)
                finally:
                    database.rollback()
        except sqlite3.Error as error:
            raise explained(error, self.path, writing=True) from error
        _sync_folder(self._place.parent)

    def _is_in_place(self) -> bool:
        with suppress(OSError):
            return self._place.stat().st_ino == self._inode
        return False

    @contextmanager
    def right_of_way(self, seconds: float = 1) -> Iterator[None]:
        """Meanwhile, other threads and processes wait up to a second before they begin a write."""
        with ExitStack() as held:
            # The turnstile only orders writers. Without it, SQLite's own lock still keeps them safe.
            with suppress(Timeout, OSError):
                if self._turnstile:
                    held.enter_context(self._turnstile.acquire(seconds, _POLL_SECONDS))
            yield

    def _begin(self, database: Database, *, give_way: bool) -> None:
        if give_way:
            with self.right_of_way():
                pass
        database.conn.execute("BEGIN IMMEDIATE")

    def copy_to(self, draft: Path) -> None:
        """Through the open connection, so that it works after the file has been deleted."""
        deadline = time.monotonic() + PATIENCE_SECONDS

        def give_up_if_late(status: int, remaining: int, total: int) -> None:
            # Python would wait for the lock for ever.
            if status == sqlite3.SQLITE_BUSY and time.monotonic() > deadline:
                raise UserError(f"Could not copy {self.path}: another program is using it.")

        try:
            with closing(sqlite3.connect(draft)) as copy, self._database() as database:
                database.conn.backup(copy, progress=give_up_if_late, sleep=_POLL_SECONDS)
        except sqlite3.Error as error:
            raise OSError(str(error)) from error

    def close(self) -> None:
        while self._handles:
            database, in_use = self._handles.popitem()[1]
            with in_use:
                database.close()


def insert_rows(database: Database, table: str, columns: str, rows: Sequence[Sequence[object]]) -> None:
    marks = ", ".join("?" * len(columns.split(",")))
    database.conn.executemany(f"INSERT OR REPLACE INTO {table} ({columns}) VALUES ({marks})", rows)
