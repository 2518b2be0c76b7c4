"""What each kind of decision means to the ranker, the stopping test, PRISMA and the hand-over."""

import pytest

from picodesk import review as verbs
from picodesk.domain import Verdict
from picodesk.review import Review, State, View
from picodesk.review._handing_in.reporting import flow
from picodesk.review._ranking.ranker import training_verdicts
from picodesk.review._stopping.advice import population, steps
from picodesk.store import Route

INCLUDE, MAYBE, EXCLUDE = Verdict.INCLUDE, Verdict.MAYBE, Verdict.EXCLUDE


def sequence(review):
    return [(step.kept, step.in_windows) for step in steps(review.ledger)]


def merge_from_colleague(review, tmp_path, verdict):
    """A colleague gives every reference the same verdict."""
    path = tmp_path / "colleague.picodesk"
    verbs.save_blind_copy(review, path)
    with Review(path, "Reviewer B") as copy:
        verbs.decide(copy, list(copy.ledger.outlines), verdict, Route.QUEUE)
    verbs.merge(review, path)


@pytest.fixture
def stoppable(review_of, study):
    """25 includes and then 150 excludes in a row, of 200."""
    review = review_of(map(study, range(1, 201)))
    verbs.decide(review, range(1, 26), INCLUDE, Route.QUEUE)
    verbs.decide(review, range(26, 176), EXCLUDE, Route.QUEUE)
    assert verbs.advise(review).met
    return review


def test_a_decision_from_the_queue_counts_everywhere(small_review):
    verbs.decide(small_review, [3], INCLUDE, Route.QUEUE)
    verbs.decide(small_review, [1], EXCLUDE, Route.QUEUE)
    assert training_verdicts(small_review.ledger) == {1: EXCLUDE, 3: INCLUDE}
    assert sequence(small_review) == [(True, True), (False, True)]
    counts = flow(small_review.ledger)
    assert (counts.screened, counts.included, counts.excluded, counts.unscreened) == (2, 1, 1, 8)


def test_a_later_change_counts_at_its_first_position(small_review):
    for id_ in (1, 2, 3):
        verbs.decide(small_review, [id_], EXCLUDE, Route.QUEUE)
    verbs.decide(small_review, [1], INCLUDE, Route.SECOND_LOOK)
    assert sequence(small_review) == [(True, True), (False, True), (False, True)]
    assert training_verdicts(small_review.ledger)[1] == INCLUDE


@pytest.mark.parametrize("route", sorted(set(Route) - {Route.QUEUE, Route.BULK}))
def test_a_decision_reached_another_way_is_in_the_totals_only(small_review, route):
    verbs.decide(small_review, [1], INCLUDE, route)
    verbs.decide(small_review, [1], EXCLUDE, Route.QUEUE)
    assert training_verdicts(small_review.ledger) == {1: EXCLUDE}
    assert sequence(small_review) == [(False, False)]
    assert flow(small_review.ledger).screened == 1


def test_a_merged_decision_is_in_the_totals_only(small_review, tmp_path):
    merge_from_colleague(small_review, tmp_path, EXCLUDE)
    assert sequence(small_review) == [(False, False)] * 10
    assert len(training_verdicts(small_review.ledger)) == flow(small_review.ledger).screened == 10


def test_excludes_found_by_searching_cannot_bring_the_advice_to_stop(review_of, study):
    review = review_of(map(study, range(1, 201)))
    verbs.decide(review, range(1, 26), INCLUDE, Route.QUEUE)
    verbs.decide(review, range(26, 176), EXCLUDE, Route.SEARCH)
    assert not verbs.advise(review).met


def test_a_maybe_counts_as_an_include_and_goes_on_to_full_text(small_review):
    verbs.decide(small_review, [4], MAYBE, Route.QUEUE)
    assert training_verdicts(small_review.ledger) == {4: MAYBE}
    assert sequence(small_review) == [(True, True)]
    assert verbs.for_full_text(small_review) == [4]
    assert flow(small_review.ledger).maybe == 1


@pytest.mark.parametrize("between", ["reviewers", "duplicates"])
def test_an_open_conflict_teaches_nothing_and_is_kept_but_counted_apart(review_of, study, tmp_path, between):
    if between == "reviewers":
        review = review_of([study(1)])
        verbs.decide(review, [1], INCLUDE, Route.QUEUE)
        merge_from_colleague(review, tmp_path, EXCLUDE)
    else:
        review = review_of([study(1), study(1)], keep_duplicates=True)
        verbs.decide(review, [1], INCLUDE, Route.QUEUE)
        verbs.decide(review, [2], EXCLUDE, Route.QUEUE)
        verbs.group(review, 2, 1)
    assert training_verdicts(review.ledger) == {}
    assert sequence(review) == [(True, True)]
    assert verbs.for_full_text(review) == [1]
    counts = flow(review.ledger)
    assert (counts.screened, counts.maybe, counts.conflicts) == (1, 0, 1)
    assert review.record(1).verdict is MAYBE
    assert [side.verdict for side in review.record(1).conflict] == [INCLUDE, EXCLUDE]

    verbs.decide(review, [1], EXCLUDE, Route.FILTER)
    assert training_verdicts(review.ledger) == {1: EXCLUDE}
    assert sequence(review) == [(False, True)]
    assert len(verbs.history(review)) == 3


def test_a_bulk_exclusion_is_outside_the_population_and_listed_with_its_query(small_review):
    verbs.decide(small_review, [1], INCLUDE, Route.QUEUE)
    assert verbs.preview_bulk(small_review, [1, 2, 3]) == (2, 1, 2, 0)
    assert verbs.decide_in_bulk(small_review, [1, 2, 3], EXCLUDE, "rats OR mice") == 2
    assert training_verdicts(small_review.ledger) == {1: INCLUDE}
    assert (population(small_review.ledger), sequence(small_review)) == (8, [(True, True)])
    assert "2 references excluded in bulk" in verbs.advise(small_review).explanation
    counts = flow(small_review.ledger)
    assert (counts.bulk_exclusions, counts.screened, counts.excluded) == ((("rats OR mice", 2),), 1, 0)


def test_reading_a_bulk_exclusion_brings_it_back_into_the_population(small_review):
    verbs.decide_in_bulk(small_review, [2], EXCLUDE, "rats")
    verbs.decide(small_review, [2], EXCLUDE, Route.FILTER)
    assert (population(small_review.ledger), sequence(small_review)) == (10, [(False, False)])


def test_a_marked_duplicate_is_not_an_exclude(small_review):
    verbs.group(small_review, 2, 1)
    assert training_verdicts(small_review.ledger) == {}
    assert population(small_review.ledger) == len(verbs.listing(small_review, View.QUEUE).ids) == 9
    counts = flow(small_review.ledger)
    assert (counts.duplicates, counts.excluded, counts.unscreened) == (1, 0, 9)


def test_a_skip_holds_back_the_advice_until_it_is_decided(stoppable):
    verbs.skip(stoppable, 200, Route.QUEUE)
    assert 200 not in training_verdicts(stoppable.ledger)
    assert 200 not in verbs.listing(stoppable, View.QUEUE).ids
    assert flow(stoppable.ledger).unscreened == 25
    advice = verbs.advise(stoppable)
    assert not advice.met
    assert "skipped" in advice.explanation
    verbs.decide(stoppable, [200], EXCLUDE, Route.FILTER)
    assert verbs.advise(stoppable).met


def test_a_skip_leaves_a_verdict_alone(small_review):
    verbs.decide(small_review, [1], INCLUDE, Route.QUEUE)
    verbs.skip(small_review, 1, Route.QUEUE)
    assert small_review.ledger.standing(1).state is State.INCLUDE


def test_an_import_that_adds_references_restarts_the_windows(stoppable, study, export_of):
    verbs.import_files(stoppable, [export_of([study(201)])])
    advice = verbs.advise(stoppable)
    assert (advice.met, advice.in_windows, advice.screened) == (False, 0, 175)
    verbs.decide(stoppable, [201], EXCLUDE, Route.QUEUE)
    assert verbs.advise(stoppable).in_windows == 1


def test_an_import_of_duplicates_alone_keeps_the_advice(stoppable, study, export_of):
    verbs.import_files(stoppable, [export_of([study(1), study(30)])])
    assert verbs.advise(stoppable).met
