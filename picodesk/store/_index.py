"""The full-text index.

Each passage (a title, an author, a span) is one FTS5 row, so no phrase can cross two. The table keeps no
content, so rows cannot be deleted: they lapse when their entry is replaced.
"""

import json
from collections.abc import Sequence, Set
from typing import NamedTuple, Self

from sqlite_utils import Database

from picodesk.query import Passage, Text, Word, stem
from picodesk.vocabulary import phrases_version

from ._connection import Connection, id_list, insert_rows
from ._glossary import PASSAGE_BITS, Glossary
from ._lexicon import CODES, Lexicon, token
from ._mentions import MentionReader, noted, packed

# Raise this when words are cut or stemmed differently: every review is then indexed afresh.
INDEX_VERSION = "1"
# A text with this stamp has its abbreviations, registration numbers and mentions too.
TEXT_VERSION = f"{INDEX_VERSION}+names"

# Up to this many references, it pays to have SQLite drop the other rows.
_FEW = 500
_MATCH = (
    "SELECT json_group_array(ref_id) FROM passages CROSS JOIN index_entries "
    f"ON id = passages.rowid >> {PASSAGE_BITS} WHERE passages MATCH ?"
)
_MATCH_AMONG = (
    f"{_MATCH} AND passages.rowid >> {PASSAGE_BITS} IN (SELECT id FROM index_entries "
    "WHERE part IN ('text', 'spans', 'fulltext') AND ref_id IN (SELECT value FROM json_each(?)))"
)


class Tagged(NamedTuple):
    # Rises with every tagging.
    entry: int
    ref_id: int
    terms: dict[str, str]


class Indexed:
    """Passages made ready before a transaction begins, to keep it short. Each has a place in its entry."""

    def __init__(self, passages: Sequence[Passage], places: range = range(1 << PASSAGE_BITS)) -> None:
        rows = {
            place: CODES[field] + f" {CODES[field]}".join(map(token, words))
            for place, (field, words) in zip(places, passages, strict=False)
            if words
        }
        self.rows = json.dumps(rows, ensure_ascii=False)
        self.spellings: set[str] = set().union(*(words for _, words in passages))
        self.mentions = noted(passages[: len(places)])

    def without_rows(self) -> Self:
        """For passages that the full-text index has already."""
        self.rows = "{}"
        return self


def add_passages(database: Database, entries: Sequence[tuple[int, Indexed]]) -> None:
    database.conn.executemany(
        f"INSERT INTO passages (rowid, words) SELECT (? << {PASSAGE_BITS}) + key, value FROM json_each(?)",
        [(entry_id, indexed.rows) for entry_id, indexed in entries],
    )
    mentions: dict[int, set[int]] = {}
    for entry_id, indexed in entries:
        mentions.setdefault(entry_id, set()).update(indexed.mentions)
    rows = [(entry_id, phrases_version(), packed(codes)) for entry_id, codes in mentions.items()]
    insert_rows(database, "mentions", "entry, version, codes", rows)
    spellings: set[str] = set().union(*(indexed.spellings for _, indexed in entries))
    database.execute(
        "INSERT OR IGNORE INTO vocabulary SELECT key, value FROM json_each(?)",
        (json.dumps({spelling: stem(spelling) for spelling in spellings}, ensure_ascii=False),),
    )


class Index:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._covered: dict[str, tuple[object, frozenset[int]]] = {}
        self.glossary, self.mentions = Glossary(connection), MentionReader(connection)

    def lexicon(self) -> Lexicon:
        return Lexicon(self._connection)

    def matching(self, leaf: Text, among: Set[int], lexicon: Lexicon | None = None) -> set[int]:
        """Those of `among` that match. The terms of one search can share a `lexicon`."""
        lexicon, among = lexicon or self.lexicon(), among if leaf.only is None else leaf.only & among
        is_few = len(among) <= _FEW and leaf.only is None
        sql, narrowing = (_MATCH_AMONG, [id_list(among)]) if is_few else (_MATCH, [])
        found: set[int] = set()
        for field in leaf.fields:
            for any_of in lexicon.reads(field, leaf.phrases, leaf.within):
                if len(found) < len(among):
                    ids = self._connection.gathered(sql, any_of, *narrowing)
                    found.update(filter(among.__contains__, ids))
        return found

    def occurs_more(self, times: int, word: Word, lexicon: Lexicon) -> bool:
        """In the abstracts. It is quick, since it counts no further."""
        sql = "SELECT count(*) FROM (SELECT 1 FROM passages WHERE passages MATCH ? LIMIT ?)"
        reads = lexicon.reads("abstract", [(word,)])
        return any(self._connection.value(sql, any_of, times + 1) > times for any_of in reads)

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
