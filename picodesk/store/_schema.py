"""The steps that make a review file, or bring an older one up to date."""

from collections.abc import Callable

from sqlite_utils import Database

from . import _format_1, _format_2

# Rebuilt from the rest, so backups leave them out. "passages" also covers FTS5's own tables.
REBUILDABLE = (
    "index_entries",
    "taggings",
    "vocabulary",
    "abbreviations",
    "mentions",
    "designs",
    "ranking",
    "passages",
)

# A file's format version is the count of these that it has had. Add steps; never change a released one.
STEPS: list[Callable[[Database], None]] = [_format_1.create, _format_2.upgrade]


def migrate(database: Database) -> None:
    """Called inside one transaction, so that a file is never left between versions."""
    [(version,)] = database.execute("PRAGMA user_version")
    for step in STEPS[version:]:
        step(database)
    database.execute(f"PRAGMA user_version = {len(STEPS)}")
