"""No verdict is hidden or revived, and the report claims only what is so."""

import gzip
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from picodesk import review as verbs
from picodesk.domain import Record, Verdict
from picodesk.review import Review, Route, State, View
from picodesk.review._handing_in.reporting import course

INCLUDE, EXCLUDE = Verdict.INCLUDE, Verdict.EXCLUDE
EXPORTS = [".csv", ".ris", ".xlsx", ".jsonl"]


def decide(review, ids, verdict, route=Route.QUEUE, **options):
    verbs.decide(review, list(ids), verdict, route, **options)


def state(review, ref_id):
    return review.ledger.standing(ref_id).state


@pytest.fixture
def colleague(small_review, tmp_path):
    verbs.save_blind_copy(small_review, tmp_path / "colleague.picodesk")
    with Review(tmp_path / "colleague.picodesk", "Reviewer B") as copy:
        yield copy


def theirs(copy, *numbers):
    return [r.id for r in copy.records(list(copy.ledger.outlines)) if int(r.reference.volume) in numbers]


@pytest.fixture
def adopted(review_of, tmp_path):
    def adopt(review, suffix=".csv", into=None):
        verbs.export_records(review, path := tmp_path / f"export{suffix}")
        verbs.import_files(into := into or review_of(), [path], adopt=True)
        return into

    return adopt


@pytest.mark.parametrize("arrives", ["by grouping", "by import"])
def test_a_settlement_does_not_hide_an_include_that_it_never_saw(
    small_review, colleague, study, export_of, arrives
):
    decide(small_review, [1], INCLUDE)
    decide(colleague, theirs(colleague, 1), EXCLUDE)
    verbs.merge(small_review, colleague.path)
    decide(small_review, [1], EXCLUDE)
    assert state(small_review, 1) is State.EXCLUDE
    if arrives == "by grouping":
        decide(small_review, [2], INCLUDE)
        verbs.group(small_review, 1, 2)
    else:
        third = Record(1, study(1), verdict=INCLUDE, reviewer="Reviewer C")
        verbs.import_files(small_review, [export_of([third])], adopt=True)
    assert state(small_review, 1) is State.CONFLICT


def test_adopted_verdicts_outlast_their_import(review_of, study, export_of):
    review = review_of([study(1), study(2)])
    decided = [Record(1, study(1), verdict=INCLUDE), Record(2, study(2), verdict=EXCLUDE)]
    [source] = verbs.import_files(review, [export_of(decided)], adopt=True).sources
    verbs.remove_source(review, source.id)
    assert [state(review, id_) for id_ in review.ledger.outlines] == [State.INCLUDE, State.EXCLUDE]


@pytest.mark.parametrize("suffix", EXPORTS)
def test_bulk_exclusions_and_groups_survive_an_export(adopted, tmp_path, suffix):
    saved = Path(__file__).with_name("grouped-and-bulk.picodesk.gz")
    (path := tmp_path / "saved.picodesk").write_bytes(gzip.decompress(saved.read_bytes()))
    with Review(path) as review:
        again, query = adopted(review, suffix), review.ledger.standing(3).deciding[0].query
    assert {"included": 1, "duplicates": 1, "bulk_excluded": 2}.items() <= verbs.status(again).items()
    assert query and query in verbs.methods_paragraph(again)


@pytest.mark.parametrize("suffix", EXPORTS)
def test_duplicates_that_were_kept_apart_stay_apart_after_an_export(review_of, study, adopted, suffix):
    review = review_of([study(1), study(1)], keep_duplicates=True)
    decide(review, [1], INCLUDE)
    decide(review, [2], EXCLUDE)
    again = adopted(review, suffix)
    assert [state(again, id_) for id_ in again.ledger.groups.unique] == [State.INCLUDE, State.EXCLUDE]


def test_a_finish_lapses_when_verdicts_change_though_the_counts_do_not(review_of, study):
    review = review_of(map(study, range(1, 101)))
    review.configure(stopping_rule="strict")
    decide(review, range(1, 21), INCLUDE)
    decide(review, range(21, 86), EXCLUDE)
    verbs.finish(review, verbs.advise(review))
    assert "rule was met" in verbs.methods_paragraph(review)
    decide(review, [1], EXCLUDE)
    decide(review, [85], INCLUDE)
    assert not verbs.finished_on(review)
    assert "rule was met" not in verbs.methods_paragraph(review)


def screen_a_sample(review, size, includes=0):
    verbs.draw_sample(review, size)
    drawn = verbs.listing(review, View.SAMPLE).ids
    decide(review, drawn, EXCLUDE, Route.SAMPLE)
    if includes:
        decide(review, drawn[:includes], INCLUDE, Route.SAMPLE)


def test_a_sample_does_not_vouch_for_what_it_could_not_have_drawn(small_review):
    verbs.decide_in_bulk(small_review, range(4, 11), EXCLUDE, "rats")
    verbs.draw_sample(small_review, 3)
    verbs.undo(small_review)
    decide(small_review, [1, 2, 3], EXCLUDE, Route.SAMPLE)
    assert verbs.advise(small_review).sample is None
    assert "at most" not in verbs.methods_paragraph(small_review)


def test_the_report_gives_every_sample(review_of, study):
    review = review_of(map(study, range(1, 61)))
    screen_a_sample(review, 11, includes=3)
    screen_a_sample(review, 10)
    methods = verbs.methods_paragraph(review)
    assert "11 of 60 unscreened records, held 3" in methods
    assert "10 of 49 unscreened records, held none" in methods


def test_an_older_file_does_not_revive_a_withdrawn_verdict(small_review, colleague, tmp_path):
    decide(colleague, theirs(colleague, 1), EXCLUDE)
    colleague.save_copy(older := tmp_path / "older.picodesk")
    verbs.merge(small_review, older)
    verbs.undo(colleague)
    for path in (colleague.path, older):
        verbs.merge(small_review, path)
        assert state(small_review, 1) is State.UNDECIDED


@pytest.mark.parametrize("then", ["we delete it", "they correct it"])
def test_merging_again_does_not_revive_a_note(small_review, colleague, then):
    verbs.annotate(colleague, *theirs(colleague, 1), "dose 50 mg")
    verbs.merge(small_review, colleague.path)
    if then == "we delete it":
        verbs.annotate(small_review, 1, expected := "")
    else:
        verbs.annotate(colleague, *theirs(colleague, 1), expected := "dose 100 mg")
    verbs.merge(small_review, colleague.path)
    assert small_review.record(1).note == expected


@pytest.mark.parametrize("suffix", EXPORTS)
def test_agreement_is_the_same_after_an_export(small_review, colleague, adopted, suffix):
    decide(small_review, [1, 2, 5], INCLUDE)
    decide(small_review, [3, 4], EXCLUDE)
    decide(colleague, theirs(colleague, 1, 2), INCLUDE)
    decide(colleague, theirs(colleague, 3, 4, 5), EXCLUDE)
    verbs.merge(small_review, colleague.path)
    [pair] = verbs.agreements(adopted(small_review, suffix).ledger)
    assert (pair.first, pair.second, round(pair.kappa, 2)) == ("Reviewer A", "Reviewer B", 0.62)


def test_a_reviewer_does_not_agree_with_their_own_export(small_review, colleague, adopted):
    decide(colleague, theirs(colleague, 1, 2), INCLUDE)
    verbs.merge(small_review, colleague.path)
    assert verbs.agreements(adopted(small_review, into=small_review).ledger) == []


def test_adopted_decisions_are_not_said_to_be_screened_or_prioritised_here(review_of, study, export_of):
    decided = [
        Record(n, study(n), verdict=[INCLUDE, EXCLUDE][n % 2], reviewer="Reviewer C") for n in range(1, 7)
    ]
    verbs.import_files(review := review_of(), [export_of([*decided, study(7)])], adopt=True)
    verbs.rank_review(review)
    methods = verbs.methods_paragraph(review)
    assert "imported" in methods
    assert "screened by Reviewer C in PicoDesk" not in methods and "prioritised" not in methods


def test_a_note_stays_with_its_record_when_a_grouping_is_undone(review_of, study):
    review = review_of([study(1), replace(study(2), doi="")])
    verbs.annotate(review, 2, "Its own")
    verbs.group(review, 1, 2)
    verbs.annotate(review, 1, "Its own\nAdded")
    verbs.undo(review)
    assert [review.record(id_).note for id_ in (1, 2)] == ["Added", "Its own"]


def test_two_undos_at_once_undo_two_decisions(small_review):
    decide(small_review, [1], INCLUDE)
    decide(small_review, [2], INCLUDE)
    with (
        Review(small_review.path) as other,
        closing(sqlite3.connect(small_review.path, isolation_level=None)) as holder,
        ThreadPoolExecutor() as pool,
    ):
        holder.execute("BEGIN IMMEDIATE")
        undos = [pool.submit(verbs.undo, review) for review in (small_review, other)]
        # Long enough for both to be waiting. If they are not, the test is only weaker.
        time.sleep(0.2)
        holder.execute("ROLLBACK")
        assert sorted(undo.result() for undo in undos) == [(1,), (2,)]


def test_the_pace_leaves_out_decisions_that_were_not_timed(small_review):
    decide(small_review, range(1, 9), EXCLUDE, Route.COMMAND)
    decide(small_review, [9, 10], INCLUDE, seconds=60)
    assert course(small_review).per_hour == 60
