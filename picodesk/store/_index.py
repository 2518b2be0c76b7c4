"""The full-text index.

Each passage (a title, an author, a span) is one FTS5 row, so no phrase can cross two. A word is indexed as
`field·stem·ending`: a prefix of that finds every inflection, and a shorter one finds a truncated word.
The table keeps no content, so rows cannot be deleted: they lapse when their entry is replaced.
"""

import json
from collections.abc import Iterable, Sequence, Set
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from sqlite_utils import Database

from picodesk.domain import UserError
from picodesk.query import TRUNCATED, WORD_FIELDS, Passage, Text, Word, matches, stem

from ._connection import Connection, id_list

# Raise this when words are cut or stemmed differently: every review is then indexed afresh.
INDEX_VERSION = "1"

# FTS5's ascii tokenizer keeps every non-ASCII character inside a token, and no word contains this one.
_DOT = "·"
_CODES = {field: f"{number}{_DOT}" for number, field in enumerate(WORD_FIELDS)}
_PASSAGE_BITS = 16
_MOST_SPELLINGS = 500
_WORDS_IN_A_READ = 50
# Up to this many references, it pays to have SQLite drop the other rows.
_FEW = 500
_MATCH = (
    "SELECT json_group_array(ref_id) FROM passages CROSS JOIN index_entries "
    f"ON id = passages.rowid >> {_PASSAGE_BITS} WHERE passages MATCH ?"
)
_MATCH_AMONG = (
    f"{_MATCH} AND passages.rowid >> {_PASSAGE_BITS} IN (SELECT id FROM index_entries "
    "WHERE part IN ('text', 'spans', 'fulltext') AND ref_id IN (SELECT value FROM json_each(?)))"
)

# A token, with "*" if it is only a token's start.
_Token = tuple[str, str]


class Tagged(NamedTuple):
    # Rises with every tagging.
    entry: int
    ref_id: int
    terms: dict[str, str]


@lru_cache(maxsize=100_000)
def _token(spelling: str) -> str:
    return f"{stem(spelling)}{_DOT}{spelling.removeprefix(stem(spelling))}"


class Indexed:
    """Passages made ready before a transaction begins, to keep it short."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        rows = [
            _CODES[field] + f" {_CODES[field]}".join(map(_token, words))
            for field, words in passages[: 1 << _PASSAGE_BITS]
            if words
        ]
        self.rows = json.dumps(rows, ensure_ascii=False)
        self.spellings: set[str] = set().union(*(words for _, words in passages))


def add_passages(database: Database, entries: Sequence[tuple[int, Indexed]]) -> None:
    database.conn.executemany(
        f"INSERT INTO passages (rowid, words) SELECT (? << {_PASSAGE_BITS}) + key, value FROM json_each(?)",
        [(entry_id, indexed.rows) for entry_id, indexed in entries],
    )
    spellings: set[str] = set().union(*(indexed.spellings for _, indexed in entries))
    database.execute(
        "INSERT OR IGNORE INTO vocabulary SELECT key, value FROM json_each(?)",
        (json.dumps({spelling: stem(spelling) for spelling in spellings}, ensure_ascii=False),),
    )


class Index:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._covered: dict[str, tuple[object, frozenset[int]]] = {}

    def matching(self, leaf: Text, among: Set[int]) -> set[int]:
        """Those of `among` that match. Each read is short, so that a decision never waits for a search."""
        choices = [[self._tokens(word) for word in phrase] for phrase in leaf.phrases]
        if prod(len(tokens) for phrase in choices for tokens in phrase) > _MOST_SPELLINGS:
            raise UserError(
                f"A term's wildcards stand for more than {_MOST_SPELLINGS:,} spellings. "
                "Type more of its letters."
            )
        sql, narrowing = (_MATCH_AMONG, [id_list(among)]) if len(among) <= _FEW else (_MATCH, [])
        step = max(1, _WORDS_IN_A_READ // sum(map(len, choices)))
        found: set[int] = set()
        for field in leaf.fields:
            expressions = list(_expressions(_CODES[field], choices, leaf.within))
            for start in range(0, len(expressions), step):
                if len(found) < len(among):
                    any_of = " OR ".join(expressions[start : start + step])
                    found.update(
                        filter(among.__contains__, self._connection.gathered(sql, any_of, *narrowing))
                    )
        return found

    def covered(self, part: str) -> frozenset[int]:
        """The references that have this part, read again only when an entry has come or gone."""
        state = self._connection.rows(
            "SELECT (SELECT count(*) FROM index_entries), max(id) FROM index_entries"
        )
        known = self._covered.get(part)
        if not known or known[0] != state:
            sql = "SELECT json_group_array(ref_id) FROM index_entries WHERE part = ?"
            known = self._covered[part] = state, frozenset(self._connection.gathered(sql, part))
        return known[1]

    def _tokens(self, word: Word) -> list[_Token]:
        """Each token that the word may be."""
        if word.ending is None:
            return [(word.text + _DOT, "*")]
        if not word.ending:
            return [(_token(word.text), "")]
        sql = "SELECT json_group_array(spelling) FROM vocabulary WHERE spelling >= ?1 AND spelling < ?2"
        bounds = word.text, word.text + "\U0010ffff"
        if word.ending != TRUNCATED:
            spellings = self._connection.gathered(sql, *bounds)
            return [(_token(spelling), "") for spelling in spellings if matches(word, spelling)]
        # "studie*" finds "studies", whose stem does not start that way.
        others = self._connection.gathered(f"{sql} AND NOT (stem >= ?1 AND stem < ?2)", *bounds)
        return [(word.text, "*"), *((_token(spelling), "") for spelling in others)]

    def tagged_since(self, entry: int, limit: int) -> list[Tagged]:
        """The facet terms of the taggings after `entry`, oldest first."""
        rows = self._connection.gathered(
            "SELECT json_group_array(json_array(id, ref_id, json(terms))) FROM ("
            "SELECT id, ref_id, terms FROM index_entries NOT INDEXED CROSS JOIN taggings USING (ref_id) "
            "WHERE id > ? AND part = 'spans' ORDER BY id LIMIT ?)",
            entry,
            limit,
        )
        return sorted(Tagged(*row) for row in rows)


def _expressions(code: str, choices: list[list[list[_Token]]], within: int) -> Iterable[str]:
    """Of ASCII, tokens hold only letters and digits, so nothing that a user typed can be syntax."""
    phrases = [
        [" + ".join(f'"{code}{token}"{star}' for token, star in tokens) for tokens in product(*phrase)]
        for phrase in choices
    ]
    for together in product(*phrases):
        yield f"NEAR({' '.join(together)}, {within:d})" if len(together) > 1 else together[0]
