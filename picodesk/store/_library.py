"""The imported references and their sources."""

import json
import uuid
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from picodesk.domain import Reference

from ._connection import Connection, id_list, insert_rows
from ._errors import damaged
from ._log import LOG_TABLES, Event, add_action, append, now, require_pending

NOTE, TAG = "note", "tag"
# The format of a source that is one reference, typed or pasted in.
BY_HAND = "By hand"
# The fields of a source that are the user's to say.
DESCRIBED = ("database", "kind", "search_date", "platform", "strategy", "limits")

_IN = "IN (SELECT value FROM json_each(?))"
_DETAILS = ("journal", "volume", "issue", "pages", "language", "url", "original_format")
_LISTS = ("authors", "keywords", "publication_types")
_BY_REFERENCE = ("ref_details", "originals", "taggings", "designs")
_PAGE = 200
_NARROW_PAGE = 4000


class Source(NamedTuple):
    file_name: str
    digest: str
    format: str
    database: str
    kind: str
    search_date: str
    records: int
    without_abstract: int
    # Warnings and skipped records, one to a line.
    remarks: str
    # The last decision logged before this import added references, or 0 if it added none.
    restarts_after: int = 0
    id: int = 0
    action_id: int = 0
    # For the report's list of searches.
    platform: str = ""
    strategy: str = ""
    limits: str = ""

    @property
    def name(self) -> str:
        return self.database or self.file_name

    @property
    def is_by_hand(self) -> bool:
        return self.format == BY_HAND


class Annotation(NamedTuple):
    note: str = ""
    tags: tuple[str, ...] = ()

    def events(self, ref_id: int, author: str = "") -> list[Event]:
        """The events that give a reference this note and these tags."""
        parts = [(NOTE, {"text": self.note})] * bool(self.note) + [(TAG, {"name": tag}) for tag in self.tags]
        return [
            Event(str(uuid.uuid4()), kind, author, now(), data, ref_id, shared=True) for kind, data in parts
        ]


class NewReference(NamedTuple):
    uuid: str
    reference: Reference
    completeness: tuple
    annotation: Annotation = Annotation()


class Outline(NamedTuple):
    """The little that the queue needs to know of every reference."""

    source_id: int
    has_abstract: bool
    completeness: list


class Library:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add_source(self, source: Source) -> int:
        with self._connection.writing() as database:
            require_pending(database, source.action_id)
            fields = {name: value for name, value in source._asdict().items() if name != "id"}
            return int(database.table("sources").insert(fields).last_rowid or 0)

    def describe_source(self, source: Source) -> None:
        with self._connection.writing(urgent=True) as database:
            sql = f"UPDATE sources SET {' = ?, '.join(DESCRIBED)} = ? WHERE id = ?"
            database.execute(sql, (*(getattr(source, name) for name in DESCRIBED), source.id))
            add_action(database, "Describe an import", undoable=False)

    def sources(self) -> list[Source]:
        sql = (
            f"SELECT {', '.join(Source._fields)} FROM sources "
            "WHERE (SELECT state FROM actions WHERE id = action_id) = 'done' ORDER BY id"
        )
        return [Source(*row) for row in self._connection.rows(sql)]

    def add(self, source_id: int, page: Sequence[NewReference]) -> list[int]:
        """One short transaction. Returns the new ids."""
        outlines = [
            (
                new.uuid,
                source_id,
                bool(r.abstract),
                json.dumps(new.completeness),
                r.year,
                r.doi,
                r.pmid,
                r.title,
            )
            for new in page
            for r in [new.reference]
        ]
        details = [(new.reference.abstract, _details(new.reference)) for new in page]
        originals = [(json.dumps(new.reference.original, ensure_ascii=False),) for new in page]
        with self._connection.writing() as database:
            [(action,)] = database.execute("SELECT max(action_id) FROM sources WHERE id = ?", (source_id,))
            require_pending(database, action)
            columns = "uuid, source_id, has_abstract, completeness, year, doi, pmid, title"
            insert_rows(database, "refs", columns, outlines)
            last = database.execute("SELECT max(id) FROM refs").fetchone()[0]
            ids = list(range(last - len(page) + 1, last + 1))
            insert_rows(database, "ref_details", "ref_id, abstract, details", _keyed(ids, details))
            insert_rows(database, "originals", "ref_id, fields", _keyed(ids, originals))
            notes = [e for id_, new in zip(ids, page, strict=True) for e in new.annotation.events(id_)]
            append(database, action, events=notes)
        return ids

    def edits(self) -> dict[int, int]:
        """For each reference that was ever edited, a number that rises whenever its fields change."""
        return dict(self._connection.rows("SELECT id, edited_by_action FROM refs WHERE edited_by_action > 0"))

    def ids_of_source(self, source_id: int) -> list[int]:
        return sorted(self._ids("source_id = ?", source_id))

    def ids_by_year(self, low: float, high: float) -> list[int]:
        return self._ids("year BETWEEN ? AND ?", low, high)

    def ids_by_identifier(self, name: str, value: str) -> list[int]:
        return self._ids({"doi": "doi = ?", "pmid": "pmid = ?"}[name], value)

    def _ids(self, condition: str, *parameters: object) -> list[int]:
        return self._connection.gathered(
            f"SELECT json_group_array(id) FROM refs WHERE {condition}", *parameters
        )

    def uuids(self) -> dict[int, str]:
        """Of every reference, and of those of removed imports, which live on in their duplicate groups."""
        removed = self._connection.gathered("SELECT json_group_array(json_array(id, uuid)) FROM removed_refs")
        return dict(removed) | self.column("uuid", self._ids("1"))

    def outlines(self, ids: Sequence[int]) -> dict[int, Outline]:
        rows = self._columns("source_id, has_abstract, json(completeness)", ids)
        return {id_: Outline(*rest) for id_, *rest in rows}

    def column(self, name: str, ids: Sequence[int]) -> dict[int, Any]:
        """The "uuid", "title" or "year" of each reference."""
        return dict(self._columns({"uuid": "uuid", "title": "title", "year": "year"}[name], ids))

    def _columns(self, columns: str, ids: Sequence[int]) -> Iterable[Any]:
        sql = f"SELECT json_group_array(json_array(id, {columns})) FROM refs WHERE id {_IN}"
        for start in range(0, len(ids), _NARROW_PAGE):
            yield from self._connection.gathered(sql, id_list(ids[start : start + _NARROW_PAGE]))

    def references(self, ids: Sequence[int], *, with_original: bool = False) -> dict[int, Reference]:
        original = "(SELECT fields FROM originals WHERE ref_id = id)" if with_original else "'[]'"
        sql = (
            f"SELECT id, title, abstract, year, doi, pmid, details, {original} "
            f"FROM refs JOIN ref_details ON ref_id = id WHERE id {_IN}"
        )
        pages = (id_list(ids[start : start + _PAGE]) for start in range(0, len(ids), _PAGE))
        return {
            row[0]: self._reference(*row[1:]) for page in pages for row in self._connection.rows(sql, page)
        }

    def _reference(
        self, title: str, abstract: str, year: int, doi: str, pmid: str, details: str, original: str
    ) -> Reference:
        fields = self._connection.decoded(details)
        try:
            return Reference(
                title=title,
                abstract=abstract,
                year=year,
                doi=doi,
                pmid=pmid,
                identifiers=tuple(map(tuple, fields["identifiers"])),
                original=tuple(map(tuple, self._connection.decoded(original))),
                **{name: fields[name] for name in _DETAILS},
                **{name: tuple(fields[name]) for name in _LISTS},  # type: ignore[arg-type]
            )
        except (KeyError, TypeError) as error:
            raise damaged(self._connection.path, error) from error

    def has_leftovers(self) -> bool:
        return bool(self._leftover_sources() or self._pending())

    def _leftover_sources(self) -> list[tuple[int, bool]]:
        """Each with whether it was removed, as against never finished."""
        return self._connection.rows(
            "SELECT sources.id, state IS 'removed' FROM sources LEFT JOIN actions ON actions.id = action_id "
            "WHERE state IS NULL OR state = 'removed'"
        )

    def _pending(self) -> list[int]:
        return [id_ for (id_,) in self._connection.rows("SELECT id FROM actions WHERE state = 'pending'")]

    def sweep(self) -> None:
        """Delete unfinished actions and removed imports. The caller holds the lock on long actions."""
        # The action goes first, so that whoever is still writing under it cannot reveal a part.
        for action_id in self._pending():
            with self._connection.writing() as database:
                sql = "DELETE FROM actions WHERE id = ? AND state = 'pending'"
                if database.execute(sql, (action_id,)).rowcount:
                    for table in LOG_TABLES:
                        database.execute(f"DELETE FROM {table} WHERE action_id = ?", (action_id,))
        for source_id, was_removed in self._leftover_sources():
            ids = self.ids_of_source(source_id)
            for start in range(0, len(ids), _PAGE):
                page = (id_list(ids[start : start + _PAGE]),)
                with self._connection.writing() as database:
                    for table in _BY_REFERENCE:
                        database.execute(f"DELETE FROM {table} WHERE ref_id {_IN}", page)
                    parts = "part IN ('text', 'spans', 'designs')"
                    database.execute(f"DELETE FROM index_entries WHERE {parts} AND ref_id {_IN}", page)
                    if was_removed:
                        kept = f"SELECT id, uuid FROM refs WHERE id {_IN}"
                        database.execute(f"INSERT OR REPLACE INTO removed_refs {kept}", page)
                    database.execute(f"DELETE FROM refs WHERE id {_IN}", page)
            with self._connection.writing() as database:
                database.execute("DELETE FROM sources WHERE id = ?", (source_id,))


def _details(reference: Reference) -> str:
    names = (*_DETAILS, *_LISTS, "identifiers")
    return json.dumps({name: getattr(reference, name) for name in names}, ensure_ascii=False)


def _keyed(ids: Sequence[int], rows: Sequence[tuple]) -> list[tuple]:
    return [(id_, *row) for id_, row in zip(ids, rows, strict=True)]
