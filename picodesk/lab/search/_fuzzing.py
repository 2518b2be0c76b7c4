"""Feeds the search well-formed, damaged and senseless queries."""

import random
import time
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from picodesk.domain import Record, UserError
from picodesk.query import (
    SPAN_FIELDS,
    QueryError,
    Text,
    form_query,
    leaves,
    phrase_query,
    printed,
    search_hits,
)
from picodesk.review import Review, listing, parse_search
from picodesk.review._searching.searching import run_search

_SLOW_SECONDS = 2.0
_LONGEST_RERUN = 2000
_SEEN_FIELDS = ("title", "abstract", *SPAN_FIELDS)
_FIELDS = (*_SEEN_FIELDS, "C", "tiab", "author", "keyword", "note", "reason", "source", "doi")
_JOINS = (" ", " AND ", " OR ", " NOT ", " NEAR/2 ", " adj3 ", " NEXT ")
_VALUES = "year:2010..2020 n>=100 decision:include has:include-term pmid:1 id:2 design:rct>=0.5 2010:2020[dp]"
_PIECES = (
    *"()[]\"'*?#$:.,/\\-+^~%_{};<>=| \t\n\0“”’·°½²βİßǆ偏ﷺ\u0301\u00ad\u202e\udc80😀٣",
    *"NOT AND OR NEAR( .ti,ab. :ti /exp exp [tiab:~2] .. 1e999 ~3 10.1000/ year: n: doi: id: has: --".split(),  # noqa: SIM905
    "9" * 30,
)


@dataclass
class Outcome:
    queries: int = 0
    refused: int = 0
    # The first query to show each kind of fault.
    faults: dict[str, str] = field(default_factory=dict)


def fuzz_search(review: Review, seconds: float, seed: int, at_most: float = float("inf")) -> Outcome:
    records = list(review.records(review.ledger.groups.unique))
    writer, outcome = _Writer(records, random.Random(seed)), Outcome()
    deadline = time.process_time() + seconds
    while outcome.queries < at_most and (start := time.process_time()) < deadline:
        query = writer.query()
        outcome.queries += 1
        try:
            outcome.refused += not _is_answered(review, query, writer.chance.choice(records))
            _check(time.process_time() - start < _SLOW_SECONDS, "slow")
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{type(error).__name__} in {Path(place.filename).name}, {place.name}: {str(error)[:40]}"
            outcome.faults.setdefault(kind, query)
    return outcome


def _check(holds: bool, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def _check_written(text: str) -> None:
    """Whatever is clicked gives a valid search, and so does whatever is in the form, up to the limits."""
    if clicked := phrase_query("O", text):
        parse_search(clicked)
    try:
        if filled_in := form_query({"P": text}):
            parse_search(filled_in)
    except QueryError as error:
        if "at most" not in error.reason:
            raise


def _check_synonyms(review: Review, query: str) -> None:
    """What a bulk exclusion would record finds the same again."""
    if query.strip():
        search = run_search(review, query, synonyms=True)
        is_whole = all(leaf.only is None for leaf in leaves(search.tree) if isinstance(leaf, Text))
        written = printed(search.tree)
        if search.expanded and is_whole and len(written) <= _LONGEST_RERUN:
            _check(run_search(review, written).ids == search.ids, "the expanded search finds other records")


def _is_answered(review: Review, query: str, record: Record) -> bool:
    _check_written(query)
    try:
        tree = listing(review, query=query).tree
        _check_synonyms(review, query)
        for leaf in leaves(tree)[:3] if tree else ():
            if isinstance(leaf, Text):
                _check_hits(review, leaf, record)
    except QueryError as error:
        _check(0 <= error.position <= len(query), "a mistake outside the query")
        str(error).encode()
        return False
    except UserError as error:
        # An error from SQLite would mean that typed text had reached it as syntax.
        if error.__cause__:
            raise
        return False
    return True


def _check_hits(review: Review, leaf: Text, record: Record) -> None:
    shown = replace(leaf, fields=tuple(name for name in leaf.fields if name in _SEEN_FIELDS))
    is_marked = any(search_hits(shown, record.reference, record.spans, f) for f in ("title", "abstract"))
    _check(is_marked == bool(review.file.index.matching(shown, {record.id})), "hits differ from the index")


class _Writer:
    def __init__(self, records: Sequence[Record], chance: random.Random) -> None:
        self.chance = chance
        self._words = " ".join(f"{r.reference.title} {r.reference.abstract}" for r in records).split()

    def query(self) -> str:
        chance = self.chance
        query = self._expression(chance.randrange(4))
        for _ in range(chance.choice((0, 0, 1, 1, 2, 8))):
            start = chance.randint(0, len(query))
            end = start + chance.choice((0, 0, 1, 5))
            piece = chance.choice((*_PIECES, "", query[start : start + 12]))
            # Long runs find what takes more than linear time.
            times = chance.randrange(10_000 // (len(piece) + 1)) if chance.random() < 0.02 else 1
            query = query[:start] + piece * times + query[end:]
        return query

    def _expression(self, depth: int) -> str:
        chance = self.chance
        if not depth and chance.random() < 0.1:
            return chance.choice(_VALUES.split())
        if depth:
            parts = [self._expression(chance.randrange(depth)) for _ in range(chance.randint(1, 3))]
            term = f"({chance.choice(_JOINS).join(parts)})"
        else:
            start = chance.randrange(len(self._words))
            words = [self._word(word) for word in self._words[start : start + chance.choice((1, 1, 2, 3))]]
            term = f'"{" ".join(words)}"' if len(words) > 1 else words[0]
        name = chance.choice(_FIELDS)
        return chance.choice((term, term, term, term, f"{name}:{term}", f"{term}[{name}]", f"NOT {term}"))

    def _word(self, word: str) -> str:
        cut = self.chance.randint(1, len(word))
        return self.chance.choice(
            (*[word] * 5, word[:cut] + "*", "*" + word[cut:], "=" + word, f"{word[:cut]}?{word[cut + 1 :]}")
        )
