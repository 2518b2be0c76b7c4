"""What models make of the references: stamped with its maker, and safe to rebuild."""

import json
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

import numpy as np
from sqlite_utils import Database

from picodesk.domain import Element, Reference, Span
from picodesk.query import (
    facet_terms,
    registration_passages,
    sample_size,
    span_passages,
    spellings,
    text_passages,
)
from picodesk.vocabulary import abbreviations

from ._connection import Connection, id_list, insert_rows
from ._errors import damaged
from ._glossary import PASSAGE_BITS
from ._index import INDEX_VERSION, Indexed, add_passages
from ._lexicon import LONG_FORM
from ._ranked import Ranked

Part = Literal["text", "spans", "designs", "corrections", "fulltext"]
_IN = "IN (SELECT value FROM json_each(?))"
_WORD_PLACES = range(60_000)
_NAME_PLACES = range(60_000, 1 << PASSAGE_BITS)


class Scores(NamedTuple):
    # "random", "criteria" or "model"; there are no scores while the order is random.
    mode: str
    # How many decisions there were when these were made.
    decided: int
    # Best first.
    by_id: Mapping[int, float]
    # The log-odds that each include or Maybe owes to having been learnt from.
    own_say: Mapping[int, float] = MappingProxyType({})


class Derived:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def done(self, part: Part, stamp: str | None = None) -> set[int]:
        """The references that have this part, from the given maker or from any."""
        sql = "SELECT json_group_array(ref_id) FROM index_entries WHERE part = ?"
        read = self._connection.gathered
        return set(read(sql, part) if stamp is None else read(f"{sql} AND stamp = ?", part, stamp))

    def versions(self, part: Part) -> dict[int, int]:
        """A number for each reference's part that changes whenever the part is made again."""
        sql = "SELECT json_group_array(json_array(ref_id, id)) FROM index_entries WHERE part = ?"
        return dict(self._connection.gathered(sql, part))

    def save_text_index(self, stamp: str, references: Mapping[int, Reference]) -> None:
        """Words that are indexed already stay, and gain their names, since no row can be deleted."""
        sql = "SELECT ref_id, id FROM index_entries WHERE part = 'text' AND stamp = ? AND ref_id " + _IN
        is_upgrade = stamp != INDEX_VERSION
        kept = dict(self._connection.rows(sql, INDEX_VERSION, id_list(references))) if is_upgrade else {}
        fresh = {id_: reference for id_, reference in references.items() if id_ not in kept}
        words = {
            id_: Indexed(text_passages(reference), _WORD_PLACES) for id_, reference in references.items()
        }
        words |= {id_: words[id_].without_rows() for id_ in kept}
        names = {id_: _names(reference) for id_, reference in references.items()}
        with self._connection.writing() as database:
            restamp = "UPDATE index_entries SET stamp = ? WHERE id = ? AND stamp = ?"
            entries = {
                id_: entry
                for id_, entry in kept.items()
                if database.execute(restamp, (stamp, entry, INDEX_VERSION)).rowcount
            } | _enter(database, "text", stamp, fresh)
            parts = {entry: [words[id_], names[id_].indexed] for id_, entry in entries.items()}
            add_passages(database, [(entry, part) for entry in sorted(parts) for part in parts[entry]])
            rows = [
                ((entry << PASSAGE_BITS) + place, *pair)
                for id_, entry in entries.items()
                for place, pair in zip(_NAME_PLACES, names[id_].abbreviations.items(), strict=False)
            ]
            insert_rows(database, "abbreviations", "passage, short, long", rows)

    def save_pdf_index(self, ref_id: int, stamp: str, pages: Sequence[str]) -> None:
        """With no stamp, the reference no longer has a PDF."""
        indexed = Indexed([("fulltext", spellings(page)) for page in pages])
        with self._connection.writing() as database:
            database.execute("DELETE FROM index_entries WHERE part = 'fulltext' AND ref_id = ?", (ref_id,))
            if stamp:
                sql = "INSERT INTO index_entries (part, ref_id, stamp) VALUES ('fulltext', ?, ?)"
                add_passages(database, [(database.execute(sql, (ref_id, stamp)).lastrowid or 0, indexed)])

    def stamps(self, part: Part) -> dict[int, str]:
        sql = "SELECT json_group_array(json_array(ref_id, stamp)) FROM index_entries WHERE part = ?"
        return dict(self._connection.gathered(sql, part))

    def save_spans(
        self, stamp: str, references: Mapping[int, Reference], spans: Mapping[int, Sequence[Span]]
    ) -> None:
        """The tagger's own. The index forgets these references' corrections until `index_corrected`."""
        prepared = {
            id_: _prepared(reference, spans[id_], spans[id_]) for id_, reference in references.items()
        }
        with self._connection.writing() as database:
            _write_spans(database, stamp, references, prepared)

    def index_corrected(
        self,
        references: Mapping[int, Reference],
        stamps: Mapping[int, str],
        correct: Callable[[int, Reference, Sequence[Span]], Sequence[Span]],
    ) -> None:
        """Indexes what `correct` makes of the tagger's spans. `stamps` name each one's corrections."""
        # Read within the write, so that a retagging cannot come between the two.
        with self._connection.writing() as database:
            sql = (
                "SELECT ref_id, stamp, spans FROM index_entries JOIN taggings USING (ref_id) "
                f"WHERE part = 'spans' AND ref_id {_IN}"
            )
            for id_, model, stored in database.execute(sql, (id_list(references),)).fetchall():
                one, spans = {id_: references[id_]}, self._decoded(stored)
                _write_spans(
                    database, model, one, {id_: _prepared(one[id_], spans, correct(id_, one[id_], spans))}
                )
                if id_ in stamps:
                    _enter(database, "corrections", stamps[id_], one)

    def indexed_corrections(self) -> dict[int, str]:
        return self.stamps("corrections")

    def save_designs(
        self, stamp: str, references: Mapping[int, Reference], designs: Mapping[int, Mapping[str, float]]
    ) -> None:
        with self._connection.writing() as database:
            ids = _enter(database, "designs", stamp, references)
            database.execute(f"DELETE FROM designs WHERE ref_id {_IN}", (id_list(ids),))
            rows = [(id_, name, round(p, 4)) for id_ in ids for name, p in designs[id_].items()]
            insert_rows(database, "designs", "ref_id, design, probability", rows)

    def spans(self, ids: Sequence[int]) -> dict[int, tuple[Span, ...]]:
        """The tagger's own, without corrections."""
        rows = self._connection.rows(f"SELECT ref_id, spans FROM taggings WHERE ref_id {_IN}", id_list(ids))
        return {id_: self._decoded(spans) for id_, spans in rows}

    def _decoded(self, spans: str) -> tuple[Span, ...]:
        try:
            return tuple(Span(f, s, e, Element(el), t) for f, s, e, el, t in json.loads(spans))
        except (TypeError, ValueError) as error:
            raise damaged(self._connection.path, error) from error

    def designs(self, ids: Sequence[int]) -> dict[int, dict[str, float]]:
        sql = (
            "SELECT ref_id, json_group_object(design, probability) FROM designs "
            f"WHERE ref_id {_IN} GROUP BY ref_id"
        )
        return {id_: json.loads(designs) for id_, designs in self._connection.rows(sql, id_list(ids))}

    def probabilities(self, design: str) -> dict[int, float]:
        sql = "SELECT json_group_array(json_array(ref_id, probability)) FROM designs WHERE design = ?"
        return dict(self._connection.gathered(sql, design))

    def ids_by_design(self, design: str, low: float, high: float) -> list[int]:
        sql = "SELECT json_group_array(ref_id) FROM designs WHERE design = ? AND probability BETWEEN ? AND ?"
        return self._connection.gathered(sql, design, low, high)

    def ids_by_sample_size(self, low: float, high: float) -> list[int]:
        sql = "SELECT json_group_array(ref_id) FROM index_entries WHERE sample_size BETWEEN ? AND ?"
        return self._connection.gathered(sql, low, high)

    def save_scores(self, stamp: str, scores: Scores) -> None:
        ranked = Ranked.of(scores.by_id)
        ids, values = ranked.ids.astype("<i8").tobytes(), ranked.scores.astype("<f8").tobytes()
        with self._connection.writing() as database:
            database.execute("DELETE FROM ranking")
            row = (stamp, scores.mode, scores.decided, ids, values, json.dumps(list(scores.own_say.items())))
            insert_rows(database, "ranking", "stamp, mode, decided, ids, scores, own_say", [row])

    def scores_version(self) -> int:
        return int(self._connection.value("SELECT coalesce(max(id), 0) FROM ranking"))

    def scores(self) -> Scores:
        for mode, decided, ids, values, own_say in self._connection.rows(
            "SELECT mode, decided, ids, scores, own_say FROM ranking"
        ):
            try:
                ranked = Ranked(np.frombuffer(ids, "<i8"), np.frombuffer(values, "<f8"))
                return Scores(mode, decided, ranked, dict(json.loads(own_say)))
            except (TypeError, ValueError) as error:
                raise damaged(self._connection.path, error) from error
        return Scores("random", 0, {})


class _Names(NamedTuple):
    abbreviations: dict[str, str]
    indexed: Indexed


def _names(reference: Reference) -> _Names:
    found = abbreviations([reference.title, reference.abstract, *reference.keywords])
    long_forms = [(LONG_FORM, spellings(long)) for long in found.values()]
    return _Names(found, Indexed(long_forms + registration_passages(reference), _NAME_PLACES))


class _Prepared(NamedTuple):
    spans: str
    terms: str
    indexed: Indexed
    sample_size: int | None


def _prepared(reference: Reference, tagged: Sequence[Span], searched: Sequence[Span]) -> _Prepared:
    plain = [(s.field, s.start, s.end, s.element, s.type) for s in tagged]
    return _Prepared(
        json.dumps(plain, separators=(",", ":")),
        json.dumps(facet_terms(reference, searched)),
        Indexed(span_passages(reference, searched)),
        sample_size(reference, searched),
    )


def _write_spans(
    database: Database, stamp: str, references: Mapping[int, Reference], prepared: Mapping[int, _Prepared]
) -> None:
    sizes = {id_: each.sample_size for id_, each in prepared.items()}
    entries = _enter(database, "spans", stamp, references, sizes)
    database.execute(
        f"DELETE FROM index_entries WHERE part = 'corrections' AND ref_id {_IN}", (id_list(entries),)
    )
    rows = [(id_, prepared[id_].spans, prepared[id_].terms) for id_ in entries]
    insert_rows(database, "taggings", "ref_id, spans, terms", rows)
    add_passages(database, [(entry, prepared[id_].indexed) for id_, entry in entries.items()])


def _enter(
    database: Database,
    part: Part,
    stamp: str,
    references: Mapping[int, Reference],
    sizes: Mapping[int, int | None] | None = None,
) -> dict[int, int]:
    """New entries by reference, leaving out any that was edited or removed while a model read it."""
    sql = f"SELECT ref_id, title, abstract FROM ref_details JOIN refs ON id = ref_id WHERE ref_id {_IN}"
    current = database.execute(sql, (id_list(references),)).fetchall()
    insert = "INSERT OR REPLACE INTO index_entries (part, ref_id, stamp, sample_size) VALUES (?, ?, ?, ?)"
    return {
        id_: database.conn.execute(insert, (part, id_, stamp, (sizes or {}).get(id_))).lastrowid or 0
        for id_, title, abstract in current
        if (title, abstract) == (references[id_].title, references[id_].abstract)
    }
