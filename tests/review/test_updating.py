import pytest

from picodesk import review as verbs
from picodesk.domain import Record, Stage, UserError, Verdict
from picodesk.review import Review
from picodesk.review._library.updating import start_update
from picodesk.review._screening.lists import count_to_screen
from picodesk.review._state.update import update_of


@pytest.fixture
def stopped_early(small_review):
    """1 and 2 are included, 3 to 7 excluded, and 8 to 10 unread."""
    verbs.decide(small_review, [1, 2], "include")
    verbs.decide(small_review, [3, 4, 5, 6, 7], "exclude")
    return small_review


def checked(review):
    update = update_of(review.ledger)
    identified = sum(source.records for source in update.sources) + len(update.carried)
    assert identified == update.duplicates + update.seen_again + len(update.new)
    assert sorted([*update.previous, *update.new, *update.left_unread]) == list(review.ledger.groups.unique)
    return update


def test_a_new_search_is_divided_into_the_seen_and_the_new(stopped_early, study, export_of):
    review = stopped_early
    assert update_of(review.ledger) is None
    start_update(review)
    verbs.import_files(review, [export_of(map(study, [1, 3, 3, 8, 21, 22, 22]))])
    update = checked(review)
    assert (update.seen_again, update.duplicates) == (2, 2)
    assert (update.previous, update.new, update.left_unread) == (set(range(1, 8)), {8, 15, 16}, {9, 10})

    verbs.decide(review, [9, 15, 3], "include")
    update = checked(review)
    assert (update.carried, update.new, update.left_unread) == ({9}, {8, 9, 15, 16}, {10})
    assert 3 in update.previous


def test_an_exclusion_made_without_the_abstract_is_new_once_the_search_brings_one(
    review_of, study, export_of
):
    review = review_of([study(1, abstract=""), study(2)])
    verbs.decide(review, [1, 2], "exclude")
    start_update(review)
    verbs.import_files(review, [export_of([study(1), study(2)])])
    assert (checked(review).new, checked(review).seen_again) == ({3}, 1)


def test_another_tools_decisions_and_a_search_that_was_imported_too_soon(review_of, study, export_of):
    review = review_of([Record(n, study(n), verdict=Verdict.INCLUDE) for n in (1, 2)], adopt=True)
    report = verbs.import_files(review, [export_of(map(study, [2, 3, 4]))])
    verbs.decide(review, [4], "exclude")
    start_update(review, [report.sources[0].id], previous_studies=2)
    update = checked(review)
    assert (update.previous, update.new, update.seen_again) == ({1, 2}, {4, 5}, 1)
    assert (update.previous_studies, update.previous_reports) == (2, 2)


def test_a_second_update_takes_the_first_for_its_previous_version(stopped_early, study, export_of):
    review = stopped_early
    start_update(review)
    verbs.import_files(review, [export_of([study(21)])])
    with pytest.raises(UserError, match="nothing of it has been screened"):
        start_update(review)
    verbs.decide(review, [11], "include")
    start_update(review)
    verbs.import_files(review, [export_of([study(21), study(22)])])
    assert (checked(review).new, checked(review).seen_again) == ({13}, 1)
    verbs.undo(review)
    assert checked(review).new == {11, 13}


def test_the_kept_copy_is_the_previous_version_and_replaces_no_file(stopped_early):
    first = start_update(stopped_early, keep_copy=True)
    verbs.undo(stopped_early)
    assert start_update(stopped_early, keep_copy=True) != first
    with Review(first) as copy:
        assert update_of(copy.ledger) is None
        assert copy.ledger.counts == stopped_early.ledger.counts


def test_an_update_needs_decisions_and_counts_that_can_be(small_review):
    with pytest.raises(UserError, match="has none"):
        start_update(small_review)
    verbs.decide(small_review, [1], "include")
    with pytest.raises(UserError, match="no fewer reports"):
        start_update(small_review, previous_studies=5, previous_reports=4)
    with pytest.raises(UserError, match="previous version"):
        start_update(small_review, [1])


def test_the_queue_of_an_update_holds_only_what_is_new(stopped_early, study, export_of):
    review = stopped_early
    verbs.skip(review, 10, "queue")
    start_update(review, previous_studies=2)
    verbs.import_files(review, [export_of(map(study, [1, 8, 21]))])
    assert (verbs.in_view(review, "queue"), count_to_screen(review.ledger)) == ({8, 13}, 2)
    verbs.decide(review, [9, 13], "include")
    assert (verbs.in_view(review, "queue"), count_to_screen(review.ledger)) == ({8}, 1)
    assert verbs.in_view(review, "update-left-unread") == {10}
    assert verbs.in_view(review, "queue", Stage.FULL_TEXT) == {9, 13}
    assert count_to_screen(review.ledger, Stage.FULL_TEXT) == 2
