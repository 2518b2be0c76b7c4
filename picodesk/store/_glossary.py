"""The abbreviations that each reference defines or uses.

Each row is one of its text's passages, where the long form is indexed, and it lapses with them.
"""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from picodesk.query import Words

from ._connection import Connection
from ._lexicon import LONG_FORM, Lexicon

# A passage's rowid is its entry's id, and then this many bits for its place in the entry.
PASSAGE_BITS = 16
_CURRENT = f"CROSS JOIN index_entries ON id = passage >> {PASSAGE_BITS}"


class Definition(NamedTuple):
    short: str
    long: str
    ref_ids: list[int]


class Usage(NamedTuple):
    # How many references define it, in any sense, and which use it without doing so.
    definitions: int
    undefined_in: list[int]


class Glossary:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def holding(self, phrases: Sequence[Words], lexicon: Lexicon, *, first: bool = False) -> list[Definition]:
        """Those whose long form holds one of the phrases, or with `first`, starts with one."""
        sql = (
            "SELECT json_group_array(json_array(short, long, json(ids))) FROM ("
            "SELECT short, long, json_group_array(ref_id) AS ids FROM passages "
            f"CROSS JOIN abbreviations ON passage = passages.rowid {_CURRENT} "
            "WHERE passages MATCH ? GROUP BY short, long)"
        )
        reads = lexicon.reads_of_any(LONG_FORM, phrases, first=first)
        return [Definition(*row) for any_of in reads for row in self._connection.gathered(sql, any_of)]

    def of(self, short: str) -> list[Definition]:
        """With an empty long form for the references that give none."""
        sql = (
            "SELECT json_group_array(json_array(short, long, json(ids))) FROM (SELECT short, long, "
            f"json_group_array(ref_id) AS ids FROM abbreviations {_CURRENT} WHERE short = ? GROUP BY long)"
        )
        return [Definition(*row) for row in self._connection.gathered(sql, short)]

    def usage(self, shorts: Collection[str]) -> dict[str, Usage]:
        rows = f"FROM abbreviations {_CURRENT} WHERE short = value AND long"
        sql = (
            f"SELECT json_group_array(json_array(value, (SELECT count(*) {rows} > ''), "
            f"json((SELECT json_group_array(ref_id) {rows} = '')))) FROM (SELECT value FROM json_each(?))"
        )
        found = self._connection.gathered(sql, json.dumps(list(shorts))) if shorts else []
        return {short: Usage(*usage) for short, *usage in found}
