"""The append-only logs of decisions, duplicate links and events, and the actions that they belong to."""

import json
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from sqlite_utils import Database

from picodesk.domain import FullTextVerdict, Stage, Verdict

from ._connection import Connection, id_list, insert_rows
from ._edits import apply_edits
from ._errors import NotSaved, damaged

SKIP = "skip"
# The verdict, or the kind of event, which says that a colleague undid something that was already merged.
WITHDRAWN = "withdrawn"
# The route of nobody's verdict, which makes a report sought in a blind copy of the full texts.
SOUGHT_IN_COPY = "blind copy"

_NEXT_REVISION = "(SELECT coalesce(max(revision), 0) + 1 FROM actions)"
_LAST_DONE = "state = 'done' AND undoable = 1 ORDER BY id DESC LIMIT 1"
# Nothing can be redone once something new has been done.
_LAST_UNDONE = (
    "id = (SELECT id FROM actions WHERE state = 'undone' ORDER BY revision DESC LIMIT 1) "
    f"AND id > coalesce((SELECT id FROM actions WHERE {_LAST_DONE}), 0)"
)
_ACTIONS = "SELECT id, label, state, revision FROM actions WHERE"
_PAGE = 1000
_VERDICTS = {
    (stage, verdict)
    for stage, verdicts in ((Stage.ABSTRACT, Verdict), (Stage.FULL_TEXT, FullTextVerdict))
    for verdict in (*verdicts, SKIP, WITHDRAWN)
}


class Route(StrEnum):
    """How a decision was reached."""

    QUEUE = "queue"
    SEARCH = "search"
    FILTER = "filter"
    SECOND_LOOK = "second look"
    SAMPLE = "random sample"
    COMMAND = "command line"
    IMPORT = "import"
    BULK = "bulk"


class Logged(NamedTuple):
    uuid: str
    ref_id: int
    reviewer: str
    time: str
    # A verdict of its stage, SKIP or WITHDRAWN.
    verdict: str
    reasons: tuple[str, ...]
    route: str
    query: str = ""
    # The UUIDs of the decisions whose place this one takes.
    replaces: tuple[str, ...] = ()
    # Its reviewer had seen someone else's verdict, or a conflict.
    settles: bool = False
    saw_abstract: bool = True
    merged: bool = False
    seconds: float = 0.0
    id: int = 0
    action_id: int = 0
    stage: str = Stage.ABSTRACT
    # A model, and not chance, had put the queue in order.
    ranked: bool = False
    # If merged: its action's revision in the file where it was made. That rises with each undo and redo.
    version: int = 0

    @property
    def is_withdrawal(self) -> bool:
        return self.verdict == WITHDRAWN


class Link(NamedTuple):
    kind: str
    ref_id: int
    other_id: int
    reason: str = ""
    id: int = 0
    action_id: int = 0


class Event(NamedTuple):
    """Anything else that happened. `replaces`, `merged` and `version` are as for a decision."""

    uuid: str
    kind: str
    author: str
    time: str
    # Plain JSON, in the shape that its kind gives it. Empty if the event only removes those it replaces.
    data: Mapping[str, Any]
    # The references that it is about, or 0.
    ref_id: int = 0
    other_id: int = 0
    replaces: tuple[str, ...] = ()
    # Whether a merge takes it to another file.
    shared: bool = False
    merged: bool = False
    version: int = 0
    id: int = 0
    action_id: int = 0

    @property
    def is_withdrawal(self) -> bool:
        return self.kind == WITHDRAWN


class Action(NamedTuple):
    id: int
    label: str
    state: str
    revision: int


Row = TypeVar("Row", Logged, Link, Event)


class _Table(Generic[Row]):
    """A log whose columns are named as its rows' fields. Tuples and mappings are kept as JSON."""

    def __init__(self, name: str, row: type[Row], tuples: Sequence[str] = (), mappings: Sequence[str] = ()):
        self._name, self._tuples = name, tuples
        self._json: set[str] = {*tuples, *mappings}
        self._row: type[Row] = row
        self._written: list[str] = [name for name in row._fields if name not in ("id", "action_id")]

    def append(self, database: Database, action_id: int, rows: Sequence[Row]) -> None:
        if rows:
            values = [self._values(action_id, row) for row in rows]
            insert_rows(database, self._name, ", ".join(("action_id", *self._written)), values)

    def _values(self, action_id: int, row: Row) -> list[object]:
        values: dict[str, object] = {name: getattr(row, name) for name in self._written}
        values.update({name: json.dumps(values[name]) for name in self._json})
        return [action_id, *values.values()]

    def read(self, connection: Connection, action_ids: Collection[int]) -> list[Row]:
        """Oldest first."""
        among = "IN (SELECT value FROM json_each(?))"
        sql = f"SELECT json_group_array(id) FROM {self._name} WHERE action_id {among}"
        ids = sorted(connection.gathered(sql, id_list(action_ids))) if action_ids else []
        columns = ", ".join(f"json({name})" if name in self._json else name for name in self._row._fields)
        sql = f"SELECT json_group_array(json_array({columns})) FROM {self._name} WHERE id {among}"
        pages = (id_list(ids[start : start + _PAGE]) for start in range(0, len(ids), _PAGE))
        rows = [row for page in pages for row in connection.gathered(sql, page)]
        try:
            for at in map(self._row._fields.index, self._tuples):
                for row in rows:
                    row[at] = tuple(row[at])
        except TypeError as error:
            raise damaged(connection.path, error) from error
        return sorted(map(self._row._make, rows), key=lambda row: row.id)


_DECISIONS = _Table("decisions", Logged, tuples=("reasons", "replaces"))
_LINKS = _Table("links", Link)
_EVENTS = _Table("events", Event, tuples=("replaces",), mappings=("data",))
LOG_TABLES = ("decisions", "links", "events")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def add_action(database: Database, label: str, *, undoable: bool, pending: bool = False) -> int:
    revision = "0" if pending else _NEXT_REVISION
    cursor = database.execute(
        f"INSERT INTO actions (label, time, undoable, state, revision) VALUES (?, ?, ?, ?, {revision})",
        (label, now(), undoable, "pending" if pending else "done"),
    )
    return cursor.lastrowid or 0


def set_action_state(database: Database, action_id: int, state: str) -> None:
    database.execute(
        f"UPDATE actions SET state = ?, revision = {_NEXT_REVISION} WHERE id = ?", (state, action_id)
    )
    apply_edits(database, action_id)


def require_pending(database: Database, action_id: int) -> None:
    """Another user, or another computer, does not see our locks and may have swept a long action away."""
    sql = "SELECT 1 FROM actions WHERE id = ? AND state = 'pending'"
    if not database.execute(sql, (action_id,)).fetchall():
        raise NotSaved("The review was opened elsewhere meanwhile, so nothing was changed. Try again.")


def append(
    database: Database,
    action_id: int,
    decisions: Sequence[Logged] = (),
    links: Sequence[Link] = (),
    events: Sequence[Event] = (),
) -> None:
    _DECISIONS.append(database, action_id, decisions)
    _LINKS.append(database, action_id, links)
    _EVENTS.append(database, action_id, events)


class Log:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def commit(
        self,
        label: str,
        decisions: Sequence[Logged] = (),
        links: Sequence[Link] = (),
        events: Sequence[Event] = (),
        *,
        undoable: bool = True,
    ) -> int:
        """A short action, ahead of all background writing."""
        with self._connection.writing(urgent=True) as database:
            action_id = add_action(database, label, undoable=undoable)
            append(database, action_id, decisions, links, events)
            if events:
                apply_edits(database, action_id)
        return action_id

    def begin(self, label: str, *, undoable: bool) -> int:
        """Start a long action. Nothing of it shows until `reveal`; a restart sweeps it away."""
        with self._connection.writing() as database:
            return add_action(database, label, undoable=undoable, pending=True)

    def extend(
        self,
        action_id: int,
        decisions: Sequence[Logged] = (),
        links: Sequence[Link] = (),
        events: Sequence[Event] = (),
    ) -> None:
        for start in range(0, max(len(decisions), len(links), len(events)), _PAGE):
            page = slice(start, start + _PAGE)
            with self._connection.writing() as database:
                require_pending(database, action_id)
                append(database, action_id, decisions[page], links[page], events[page])

    def reveal(self, action_ids: Sequence[int], *, adds_references: bool = False) -> None:
        with self._connection.writing() as database:
            for action_id in action_ids:
                require_pending(database, action_id)
                set_action_state(database, action_id, "done")
                if adds_references:
                    database.execute(
                        "UPDATE sources SET restarts_after = (SELECT coalesce(max(id), 0) FROM decisions) "
                        "WHERE action_id = ?",
                        (action_id,),
                    )

    def set_state(self, action_id: int, state: str) -> None:
        with self._connection.writing(urgent=True) as database:
            set_action_state(database, action_id, state)

    def undo(self) -> Action | None:
        """Returns the action that was undone, if there was one."""
        return self._switch(_LAST_DONE, "undone")

    def redo(self) -> Action | None:
        return self._switch(_LAST_UNDONE, "done")

    def _switch(self, condition: str, state: str) -> Action | None:
        # Chosen inside the transaction, so that two programs at once never take the same one.
        with self._connection.writing(urgent=True) as database:
            for action in map(Action._make, database.execute(f"{_ACTIONS} {condition}").fetchall()):
                set_action_state(database, action.id, state)
                return action
        return None

    def revision(self) -> int:
        return int(self._connection.value("SELECT coalesce(max(revision), 0) FROM actions"))

    def changed_since(self, revision: int) -> list[Action]:
        return self._actions("revision > ? ORDER BY revision", revision)

    def last_done(self) -> Action | None:
        return next(iter(self._actions(_LAST_DONE)), None)

    def last_undone(self) -> Action | None:
        return next(iter(self._actions(_LAST_UNDONE)), None)

    def _actions(self, condition: str, *parameters: object) -> list[Action]:
        return list(map(Action._make, self._connection.rows(f"{_ACTIONS} {condition}", *parameters)))

    def decisions(self, action_ids: Collection[int]) -> list[Logged]:
        decisions = _DECISIONS.read(self._connection, action_ids)
        if unknown := {(d.stage, d.verdict) for d in decisions} - _VERDICTS:
            raise damaged(self._connection.path, "it holds the {} verdict {!r}".format(*unknown.pop()))
        return decisions

    def links(self, action_ids: Collection[int]) -> list[Link]:
        return _LINKS.read(self._connection, action_ids)

    def events(self, action_ids: Collection[int]) -> list[Event]:
        events = _EVENTS.read(self._connection, action_ids)
        if not all(isinstance(event.data, dict) for event in events):
            raise damaged(self._connection.path, "it holds an event that cannot be read")
        return events
