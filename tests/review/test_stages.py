"""The two stages share their rules, and neither rewrites the other."""

import pytest

from picodesk import review as verbs
from picodesk.domain import Stage, UserError
from picodesk.review import Review, State
from picodesk.review._handing_in.reporting import full_text_status
from picodesk.review._screening.deciding import full_text_warning


@pytest.fixture
def review(small_review):
    verbs.decide(small_review, [1, 2, 3, 4], "include")
    verbs.decide(small_review, [5], "maybe")
    verbs.decide(small_review, [6], "exclude")
    return small_review


def assess(review, ref_id, verdict, **options):
    verbs.decide(review, [ref_id], verdict, stage=Stage.FULL_TEXT, **options)


def test_full_texts_are_counted_apart_and_leave_the_abstracts_alone(review):
    before = verbs.status(review), verbs.advise(review).p
    assess(review, 1, "include")
    assess(review, 2, "exclude", reasons=["Wrong outcome"])
    assess(review, 3, "not-retrieved")
    assess(review, 4, "maybe")
    counts = {"sought": 5, "not_retrieved": 1, "assessed": 3, "included": 1, "excluded": 1, "undecided": 1}
    assert (counts | {"awaiting_classification": 1}).items() <= full_text_status(review.ledger).items()
    assert (verbs.status(review), verbs.advise(review).p) == before


@pytest.mark.parametrize("ref_id", [6, 7])
def test_a_report_that_is_not_sought_cannot_be_assessed(review, ref_id):
    with pytest.raises(UserError, match="not sought"):
        assess(review, ref_id, "include")


def test_an_abstract_cannot_have_a_full_texts_verdict(review):
    with pytest.raises(UserError, match="Only a full text"):
        verbs.decide(review, [7], "ongoing")


def test_excluding_the_abstract_sets_the_full_text_verdict_aside_until_it_is_undone(review):
    assess(review, 1, "include")
    assert "no longer counts" in full_text_warning(review.ledger, [1], "exclude")
    assert not full_text_warning(review.ledger, [2], "exclude")
    verbs.decide(review, [1], "exclude")
    assert full_text_status(review.ledger)["included"] == 0
    verbs.undo(review)
    assert full_text_status(review.ledger)["included"] == 1


def test_duplicates_that_differ_on_the_full_text_are_a_conflict_there_alone(review):
    assess(review, 1, "include")
    assess(review, 2, "exclude")
    verbs.group(review, 1, 2)
    with Review(review.path) as reopened:
        for ledger in (review.ledger, reopened.ledger):
            assert [ledger.at(stage).standing(2).state for stage in Stage] == [State.INCLUDE, State.CONFLICT]


def test_each_verb_reports_just_what_it_changed(review):
    review.listeners.append((changes := []).append)
    assess(review, 1, "include")
    verbs.group(review, 7, 8)
    verbs.annotate(review, 2, "Ask the authors")
    review.configure(question="Does it work?")
    assert [(set(c.stages), c.groups, c.has_events("note"), set(c.settings)) for c in changes] == [
        ({Stage.FULL_TEXT}, False, False, set()),
        (set(), True, False, set()),
        (set(), False, True, set()),
        (set(), False, False, {"question"}),
    ]
