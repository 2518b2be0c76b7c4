"""Which references hold which of the vocabulary's phrases, in which field.

The full-text index knows that too, but a class such as "cancer" has thousands of names to ask it for. So each
entry's are noted as it is indexed, and are kept in memory in order.
"""

import threading
from collections.abc import Iterable, Sequence

import numpy as np

from picodesk.query import SPAN_FIELDS, WORD_FIELDS, Passage, stem
from picodesk.vocabulary import phrases_in, phrases_version

from ._connection import Connection
from ._errors import damaged
from ._lexicon import LONG_FORM

_FIELDS = {field: number for number, field in enumerate([LONG_FORM, *WORD_FIELDS])}
_FIELD_BITS = 6
_ENTRY_BITS = 32
_PAGE = 2000
_MOST_RUNS = 4
_CODE = np.dtype("<u4")


def noted(passages: Iterable[Passage]) -> set[int]:
    """A code for each phrase in each field."""
    return {
        number << _FIELD_BITS | _FIELDS[field]
        for field, words in passages
        for number in phrases_in(list(map(stem, words)))
    }


def packed(codes: Iterable[int]) -> bytes:
    return np.fromiter(codes, _CODE).tobytes()


class Mentions:
    """As they were at one moment."""

    def __init__(self, runs: Sequence[np.ndarray], current: np.ndarray, lacking: set[str]) -> None:
        # Each run is sorted, and holds a code and an entry in each number.
        self._runs = runs
        self._entries, self._ref_ids = current
        self._lacking = lacking

    def covers(self, fields: Iterable[str]) -> bool:
        """Not so for what was indexed before these were noted, or with another vocabulary."""
        return self._lacking.isdisjoint(map(_part_of, fields))

    def occurring(self, phrases: Sequence[int], fields: Sequence[str]) -> list[bool]:
        """Perhaps only in a text that has since been replaced."""
        found = np.zeros(len(phrases), bool)
        for run in self._runs:
            starts, ends = _places(run, phrases, fields)
            found |= (ends > starts).any(axis=1)
        return list(found.tolist())

    def references(self, phrase: int, fields: Sequence[str]) -> list[int]:
        """With repeats."""
        pieces = [run[a:b] for run in self._runs for a, b in zip(*_places(run, phrase, fields), strict=True)]
        entries = np.concatenate([np.empty(0, np.int64), *pieces]) & (1 << _ENTRY_BITS) - 1
        places = np.searchsorted(self._entries[:-1], entries)
        return list(self._ref_ids[places[self._entries[places] == entries]].tolist())


def _places(run: np.ndarray, phrases: Sequence[int] | int, fields: Sequence[str]) -> np.ndarray:
    codes = np.array(phrases, np.int64)[..., None] << _FIELD_BITS | [_FIELDS[field] for field in fields]
    return np.searchsorted(run, np.array([codes, codes + 1]) << _ENTRY_BITS)


def _part_of(field: str) -> str:
    return "spans" if field in SPAN_FIELDS else "fulltext" if field == "fulltext" else "text"


class MentionReader:
    """Reads only what has been indexed since it last did."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._reading = connection, threading.Lock()
        self._runs: list[np.ndarray] = []
        self._noted = np.empty(0, np.int64)
        self._last_row = 0
        self._latest: tuple[object, Mentions] | None = None

    def latest(self) -> Mentions:
        with self._reading:
            state = self._connection.rows(
                "SELECT (SELECT count(*) FROM index_entries), (SELECT max(id) FROM index_entries), "
                "(SELECT max(id) FROM mentions)"
            )
            if not self._latest or self._latest[0] != state:
                # The entries first, so that each of them has had its row written.
                parts = {part: self._entries(part) for part in ("text", "spans", "fulltext")}
                self._read_on()
                lacking = {
                    part for part, pairs in parts.items() if not np.isin(pairs[:, 0], self._noted).all()
                }
                current = np.concatenate(list(parts.values()))
                # One more at the end, which no entry equals, saves a check of bounds.
                current = np.concatenate([current[np.argsort(current[:, 0])], [[-1, 0]]])
                self._latest = state, Mentions(list(self._runs), np.ascontiguousarray(current.T), lacking)
            return self._latest[1]

    def _entries(self, part: str) -> np.ndarray:
        sql = "SELECT json_group_array(id), json_group_array(ref_id) FROM index_entries WHERE part = ?"
        try:
            return np.array(
                list(map(self._connection.decoded, self._connection.rows(sql, part)[0])), np.int64
            ).T
        except (TypeError, ValueError) as error:
            raise damaged(self._connection.path, error) from error

    def _read_on(self) -> None:
        sql = "SELECT id, entry, codes FROM mentions WHERE id > ? AND version = ? ORDER BY id LIMIT ?"
        fresh, noted, last_row = [], [self._noted], self._last_row
        while rows := self._connection.rows(sql, last_row, phrases_version(), _PAGE):
            ids, entries, codes = zip(*rows, strict=True)
            try:
                noted.append(np.array(entries, np.int64))
                owners = np.repeat(noted[-1], [len(each) // _CODE.itemsize for each in codes])
                fresh.append(np.frombuffer(b"".join(codes), _CODE).astype(np.int64) << _ENTRY_BITS | owners)
            except (TypeError, ValueError) as error:
                raise damaged(self._connection.path, error) from error
            last_row = ids[-1]
        self._noted, self._last_row = np.concatenate(noted), last_row
        if fresh:
            # The first run is the large one. The others are joined to keep them few.
            if len(self._runs) >= _MOST_RUNS:
                self._runs, fresh = self._runs[:1], self._runs[1:] + fresh
            self._runs.append(np.concatenate(fresh))
            self._runs[-1].sort()
