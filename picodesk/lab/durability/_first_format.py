"""Makes a file of format 1, so that the kill test has a real upgrade to interrupt."""

from contextlib import closing
from pathlib import Path

from picodesk.store import _format_1
from picodesk.store._connection import Connection, insert_rows

NOTE = "Noted before the upgrade"
_COPIED = ("settings", "actions", "sources", "refs", "ref_details", "originals", "decisions", "links")


def write_as_format_1(review: Path, target: Path) -> None:
    """With the review's references and decisions, and a note on each reference."""
    target.touch()
    with closing(Connection(review)) as new, closing(Connection(target)) as old, old.writing() as database:
        _format_1.create(database)
        database.execute("PRAGMA user_version = 1")
        for table in _COPIED:
            columns = ", ".join(database.table(table).columns_dict)
            insert_rows(database, table, columns, new.rows(f"SELECT {columns} FROM {table}"))
        database.execute("INSERT INTO annotations SELECT id, ?, '[]' FROM refs", (NOTE,))
