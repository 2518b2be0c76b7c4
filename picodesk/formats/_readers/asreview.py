"""An ASReview project, with its decisions.

It is a zip. Version 0 lists its labels in JSON, and version 1 in SQLite, both by a record's place in the data
file. From version 2 the records are in SQLite too. Models and feature matrices are never unpacked.
"""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from typing import Any

from picodesk.domain import Decision, UserError

from .._common.column_names import column_key
from .._common.limits import MAX_RECORD_CHARACTERS, check_count, check_size
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.archives import names_inside, unzip
from .._parsing.fields import RawRecord, by_tag, make_entry
from .._parsing.format import ArchiveFormat, Reader
from .._parsing.json_records import text_of
from .._parsing.screening import Marks, parse_verdict
from .._parsing.sources import Source

Row = dict[str, Any]

_SETTINGS = re.compile(r"(?:(?!legacy)[^/]+/)?project\.json")
_RESULTS = re.compile(r"results\.db|reviews/[^/]+/results\.(?:db|sql)")
_FIELDS = ("title", "abstract", "authors", "keywords", "year", "doi", "url")


def _folder(names: list[str]) -> str | None:
    """Where the project lies in the zip: at the top, or in one folder if it was zipped by hand."""
    for name in sorted(filter(_SETTINGS.fullmatch, names), key=len):
        folder = name.removesuffix("project.json")
        starts = tuple(folder + start for start in ("data/", "data_store.db", "results.db"))
        if any(other.startswith(starts) for other in names):
            return folder
    return None


def _read(source: Source, read_inner: Reader) -> Iterator[Entry | Skipped]:
    project = _Project(source)
    results = project.table("results", *project.results_files) or project.old_results()
    if records := project.table("record", "results.db", "data_store.db"):
        items = _from_records(records, project, read_inner)
    else:
        items = project.data(read_inner)
        ids = project.old_ids(items)
        if len(ids) != len(items) and results:
            source.warnings.append(
                f"{source.name} lists {len(ids):,} records, but {len(items):,} were read from its "
                "data file, so its decisions cannot be placed. "
                "Export the results from ASReview as CSV, and import that."
            )
            results = []
        records = [{"record_id": id_} for id_ in (ids if results else range(len(items)))]
    by_id = {text_of(result.get("record_id")): result for result in results}
    for record, item in zip(records, items, strict=True):
        yield (
            item
            if isinstance(item, Skipped)
            else _decided(item, by_id.get(text_of(record.get("record_id")), {}))
        )


class _Project:
    def __init__(self, source: Source) -> None:
        self._source = source
        names = names_inside(source)
        self._folder = _folder(names) or ""
        self._names = [name.removeprefix(self._folder) for name in names if name.startswith(self._folder)]
        settings = self._json("project.json")
        self._settings = settings if isinstance(settings, dict) else {}
        # ASReview shows the first review that its settings list.
        first = "".join(text_of(review.get("id")) for review in _objects(self._settings.get("reviews"))[:1])
        self.results_files = sorted(
            filter(_RESULTS.fullmatch, self._names), key=lambda name: first not in name
        )[:1]

    def _file(self, name: str) -> Source | None:
        return unzip(self._source, [self._folder + name]).get(self._folder + name)

    def _json(self, name: str) -> object:
        try:
            return json.loads(file.data) if (file := self._file(name)) else None
        except (ValueError, RecursionError) as error:
            raise self._damaged(name) from error

    def _damaged(self, name: str) -> UserError:
        return UserError(
            f"{self._source.name} is an ASReview project whose {name} is damaged. Export the project again."
        )

    def table(self, table: str, *names: str) -> list[Row]:
        """Its rows, from the first of these databases that has any."""
        for name in names:
            if file := self._file(name):
                try:
                    if rows := _rows(file, table):
                        return rows
                except (sqlite3.Error, MemoryError, UnicodeDecodeError) as error:
                    raise self._damaged(name) from error
        return []

    def data(self, read_inner: Reader) -> list[Entry | Skipped]:
        named = [
            self._settings.get("dataset_path"),
            *(d.get("name") for d in _objects(self._settings.get("datasets"))),
        ]
        present = [name for name in self._names if re.fullmatch(r"data/[^/.][^/]*", name)]
        chosen = [name for name in present if name.removeprefix("data/") in named] or present
        if not (chosen and (file := self._file(chosen[0]))):
            raise UserError(f"{self._source.name} is an ASReview project with no records.")
        if file.data.startswith(b"PK") and _folder(names_inside(file)) is not None:
            raise self._damaged(chosen[0])
        return list(read_inner(file))

    def old_results(self) -> list[Row]:
        return [{"record_id": id_, "label": label} for id_, label in self._old_labels()]

    def _old_labels(self) -> list[list[Any]]:
        pairs = self._json("labeled.json")
        return (
            [pair for pair in pairs if isinstance(pair, list) and len(pair) == 2]
            if isinstance(pairs, list)
            else []
        )

    def old_ids(self, items: list[Entry | Skipped]) -> list[Any]:
        """The id of each record of the data file, in its order."""
        if listed := self.table("record_table", *self.results_files):
            return [row.get("record_id") for row in listed]
        own = [
            dict(item.reference.original).get("record_id") if isinstance(item, Entry) else None
            for item in items
        ]
        pool = self._json("pool.json")
        used = [*(pool if isinstance(pool, list) else ()), *(id_ for id_, _ in self._old_labels())]
        # A version that counts rows does so even if the data file has ids of its own.
        if all(own) and len(set(own)) == len(own) and set(map(text_of, used)) <= set(own):
            return own
        return list(range(len(used) if isinstance(pool, list) else len(items)))


def _objects(value: object) -> list[Row]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _rows(file: Source, table: str) -> list[Row]:
    """Only a stored table's stored columns are read, so that nothing in the file is run."""
    with closing(sqlite3.connect(":memory:")) as database:
        # The two bytes say "no write-ahead log", which a database in memory cannot have.
        database.deserialize(file.data[:18] + b"\1\1" + file.data[20:])
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 8 * MAX_RECORD_CHARACTERS)
        database.text_factory = lambda data: data.decode(errors="replace")
        database.execute("PRAGMA trusted_schema = OFF")
        stored = "SELECT 1 FROM pragma_table_list WHERE type = 'table' AND name = ?"
        if not database.execute(stored, [table]).fetchone():
            return []
        names = [
            row[1] for row in database.execute(f"PRAGMA table_info({table})") if re.fullmatch(r"\w+", row[1])
        ]
        quoted = ", ".join(f'"{name}"' for name in names)
        rows, size = [], 0
        for cells in database.execute(f"SELECT {quoted} FROM {table}"):
            rows.append(
                {name: cell for name, cell in zip(names, cells, strict=True) if not isinstance(cell, bytes)}
            )
            size += sum(len(cell) if isinstance(cell, str | bytes) else 8 for cell in cells)
            check_count(file.name, len(rows))
            check_size(file.name, size)
        return rows


def _from_records(records: list[Row], project: _Project, read_inner: Reader) -> list[Entry | Skipped]:
    """ASReview keeps few fields, so the data file's record is taken where it is surely the same one."""
    in_file: list[Entry | Skipped] = []
    with suppress(UserError):
        in_file = project.data(read_inner)
    items = []
    for number, record in enumerate(records):
        item = make_entry(RawRecord(number + 1, _fields(record)), "asreview", by_tag, Marks())
        fuller = in_file[number] if len(in_file) == len(records) else None
        is_same = (
            isinstance(item, Entry)
            and isinstance(fuller, Entry)
            and column_key(item.reference.title) == column_key(fuller.reference.title)
            and (fuller.reference.abstract or not item.reference.abstract)
        )
        items.append(fuller if fuller and is_same else item)
    return items


def _fields(record: Row) -> Fields:
    fields = []
    for name in _FIELDS:
        listed = _parsed(record.get(name)) if name in ("authors", "keywords") else None
        fields += [
            (name, text_of(value)) for value in (listed if isinstance(listed, list) else [record.get(name)])
        ]
    return [(name, text) for name, text in fields if text and text != "null"]


def _parsed(cell: object) -> object:
    try:
        return json.loads(cell) if isinstance(cell, str) else None
    except (ValueError, RecursionError):
        return None


def _decided(entry: Entry, result: Row) -> Entry:
    """Labels in the data file are not the project's decisions. A label of null or -1 is still on screen."""
    verdict = parse_verdict(text_of(result.get("label")))
    votes = (Decision(verdict, time=_time(result.get("time"))),) if verdict else ()
    tags = [
        text_of(tag.get("label") or tag.get("name") or tag.get("export"))
        for group in _objects(_parsed(result.get("tags")))
        for tag in _objects(group.get("values"))
        if tag.get("checked")
    ]
    note = text_of(result.get("note") or result.get("notes"))
    return Entry(entry.reference, votes, note, tuple(filter(None, tags)), entry.labels, votes)


def _time(seconds: object) -> str:
    """Before version 2 a time is local, with no zone, and so is left out."""
    if isinstance(seconds, int | float):
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromtimestamp(int(seconds), UTC).isoformat()
    return ""


ASREVIEW = ArchiveFormat("asreview", lambda names: _folder(names) is not None, _read)
