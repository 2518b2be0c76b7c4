"""A review that version 1.0 saved in the middle of its work. The figures are those that 1.0 gave."""

import gzip
from pathlib import Path

import pytest

from picodesk import review as verbs
from picodesk.review import Review, State, View


@pytest.fixture
def unpacked(tmp_path):
    def unpack(name):
        saved = Path(__file__).with_name(f"format-1-{name}.picodesk.gz")
        (path := tmp_path / f"{name}.picodesk").write_bytes(gzip.decompress(saved.read_bytes()))
        return path

    return unpack


@pytest.fixture
def review(unpacked):
    with Review(unpacked("in-use"), "Reviewer A") as opened:
        yield opened


def test_the_verdicts_history_and_agreement_are_what_they_were(review):
    counts = {"records": 60, "duplicates": 1, "included": 3, "maybe": 2, "excluded": 38, "undecided": 16}
    assert (counts | {"conflicts": 1, "bulk_excluded": 8}).items() <= verbs.status(review).items()
    assert len(verbs.history(review)) == 50
    assert [pair.two_by_two for pair in verbs.agreements(review.ledger)] == [(1, 2, 0, 2)]
    assert (review.record(1).note, review.record(1).tags) == ("Key trial", ("pilot",))


def test_the_sample_and_the_finish_still_hold_by_the_strict_test(review):
    advice = verbs.advise(review)
    assert (review.settings.stopping_rule, advice.p) == ("strict", pytest.approx(0.4))
    assert tuple(advice.sample) == (21, 5, 5, 0, 8)
    assert sorted(verbs.listing(review, View.SAMPLE).ids) == [31, 32, 33, 35, 42]
    assert verbs.finished_on(review) == "2026-12-29"


def test_undo_and_redo_go_on_from_where_they_were(review):
    assert verbs.redo(review) == (4,)
    assert (review.ledger.standing(4).state, verbs.finished_on(review)) == (State.MAYBE, "")
    for _ in range(6):
        verbs.undo(review)
    assert verbs.undo(review) == (2,)
    assert review.ledger.standing(2).state is State.CONFLICT


def test_a_blind_copy_that_was_out_brings_only_what_is_new_and_is_left_as_it_is(review, unpacked):
    sent_back = (copy := unpacked("blind-copy")).read_bytes()
    merged = verbs.merge(review, copy)
    assert (merged.decisions, merged.notes, merged.open_conflicts) == (1, 1, 2)
    assert (review.ledger.standing(2).state, review.record(2).note) == (State.INCLUDE, "Dose 50 mg")
    assert (review.ledger.standing(9).state, review.record(9).note) == (State.CONFLICT, "Adults after all")
    assert copy.read_bytes() == sent_back


def test_a_blind_copy_that_the_colleague_has_upgraded_merges_the_same(review, unpacked):
    Review(copy := unpacked("blind-copy")).close()
    assert verbs.merge(review, copy)[:2] == (1, 1)
    assert verbs.merge(review, copy)[:2] == (0, 0)
