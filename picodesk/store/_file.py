"""Creates, checks and opens a review file."""

import json
import os
import uuid
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from picodesk.domain import UserError, replacing

from . import _schema
from ._backups import back_up
from ._connection import PATIENCE_SECONDS, Connection, claimed, insert_rows, journal_of
from ._derived import Derived
from ._errors import damaged, not_a_review
from ._format_1 import APPLICATION_ID
from ._index import Index
from ._library import Library
from ._log import Log
from ._working_copy import is_writable, working_copy


class ReviewFile:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        """Opens an existing file, and upgrades it after a backup if it is from an older version.

        A file that cannot or must not be written to is read through a working copy, where there is need.
        """
        self.path = path
        with ExitStack() as stack:
            try:
                if not path.is_file():
                    raise UserError(f"There is no review file at {path}. Check the name, or create it first.")
                work = derived = stack.enter_context(closing(Connection(path)))
                is_old = _checked_version(work) < len(_schema.STEPS)
                if is_old if read_only else not is_writable(path):
                    work, derived = _through_working_copy(work, stack, is_old)
                elif is_old:
                    back_up(path, before_upgrade=True)
                    _upgrade(work)
            except OSError as error:
                raise UserError(f"Could not read {path}: {error.strerror}.") from error
            self._connections = stack.pop_all()
        self._connection = work
        self.log, self.library = Log(work), Library(work)
        self.derived, self.index = Derived(derived), Index(derived)

    @staticmethod
    def create(path: Path, settings: Mapping[str, Any]) -> None:
        """Replaces whatever is at `path`."""
        with (
            replacing_review(path) as draft,
            closing(Connection(draft, shared=False)) as connection,
            connection.writing() as database,
        ):
            _schema.migrate(database)
            _write_settings(database, {"uuid": str(uuid.uuid4()), **settings})

    @staticmethod
    def create_if_absent(path: Path, settings: Mapping[str, Any] | None = None) -> None:
        """Of two commands that start at once, the second must not replace what the first has made."""
        with claimed(path, "creating", f"Another program is creating {path}.", seconds=PATIENCE_SECONDS):
            if not os.path.lexists(path):
                ReviewFile.create(path, settings or {})

    def settings(self) -> dict[str, Any]:
        rows = self._connection.rows("SELECT key, value FROM settings")
        return {key: self._connection.decoded(value) for key, value in rows}

    def save_settings(self, settings: Mapping[str, Any]) -> None:
        with self._connection.writing(urgent=True) as database:
            _write_settings(database, settings)

    def claimed(self, purpose: str, refusal: str, *, seconds: float = 0) -> AbstractContextManager[None]:
        """Be the only process that uses this review for `purpose`."""
        return claimed(self.path, purpose, refusal, seconds=seconds)

    def undisturbed(self) -> AbstractContextManager[object]:
        """While this lasts, no other process is in the middle of a write."""
        return self._connection.writing(urgent=True)

    def right_of_way(self, seconds: float) -> AbstractContextManager[None]:
        """While this lasts, this thread's writes go first. It waits `seconds` for its turn."""
        return self._connection.right_of_way(seconds)

    def check_integrity(self) -> None:
        """Reads the whole file, and keeps writers waiting meanwhile."""
        if (finding := self._connection.value("PRAGMA integrity_check(1)")) != "ok":
            raise damaged(self.path, " ".join(finding.split()))

    def save_copy(self, target: Path) -> None:
        with replacing_review(target) as draft:
            self._connection.copy_to(draft)

    def close(self) -> None:
        self._connections.close()


def _checked_version(connection: Connection) -> int:
    path, value = connection.path, connection.value
    if value("PRAGMA application_id") != APPLICATION_ID:
        raise not_a_review(path)
    version = int(value("PRAGMA user_version"))
    if version > len(_schema.STEPS):
        raise UserError(f"{path} was saved by a newer PicoDesk. Update PicoDesk to open it.")
    # The format has neither, and they are the only way that a file could run anything.
    if value("SELECT count(*) FROM sqlite_master WHERE lower(type) IN ('trigger', 'view')"):
        raise damaged(path, "it holds triggers or views that PicoDesk did not make")
    return version


def _upgrade(connection: Connection) -> None:
    try:
        with connection.writing() as database:
            _schema.migrate(database)
    except (TypeError, ValueError, AttributeError) as error:
        raise damaged(connection.path, error) from error


def _through_working_copy(
    original: Connection, stack: ExitStack, is_old: bool
) -> tuple[Connection, Connection]:
    """Connections for the reviewer's work, which is refused, and for what can be rebuilt."""
    try:
        copy = working_copy(original)
    except (UserError, OSError):
        # With no room for a copy, the file can still be read and exported.
        if is_old:
            raise
        return original, original
    derived = stack.enter_context(closing(Connection(original.path, stand_in=copy)))
    if _checked_version(derived) < len(_schema.STEPS):
        _upgrade(derived)
    return stack.enter_context(closing(Connection(original.path, stand_in=copy, read_only=True))), derived


@contextmanager
def replacing_review(path: Path) -> Iterator[Path]:
    """Yields an empty draft. SQLite would play a journal left by an earlier file back into the new one."""
    with replacing(path) as draft:
        draft.touch()
        try:
            yield draft
        finally:
            journal_of(draft).unlink(missing_ok=True)
        journal_of(path).unlink(missing_ok=True)


def _write_settings(database: Database, settings: Mapping[str, Any]) -> None:
    insert_rows(database, "settings", "key, value", [(key, json.dumps(v)) for key, v in settings.items()])
