"""What is listed, what is open and what comes next, with no window."""

import pytest

from picodesk import review as verbs
from picodesk.domain import FullTextVerdict, Stage, Verdict
from picodesk.review import Route, View
from picodesk.review._screening.worklist import Worklist
from picodesk.store import Scores


def worklist_of(review, stage=Stage.ABSTRACT, **selection):
    worklist = Worklist(review, stage)
    review.listeners.append(worklist.take_in)
    worklist.select(**selection)
    return worklist


@pytest.fixture
def queue(small_review):
    return worklist_of(small_review)


def test_a_decision_opens_the_next_and_undo_returns(queue):
    first, second, *_ = listed = list(queue.ids)
    queue.decide(Verdict.INCLUDE)
    assert (queue.record.id, queue.ids) == (second, listed[1:])
    assert queue.undo() == f"Include #{first}"
    assert (queue.record.id, queue.ids) == (first, listed)


def test_the_open_reference_stays_open_through_a_rerank_and_an_import(queue, study, export_of):
    queue.decide(Verdict.INCLUDE)
    queue.decide(Verdict.EXCLUDE)
    reading = queue.record.id
    verbs.rank_review(queue.review)
    verbs.import_files(queue.review, [export_of([study(11)])])
    assert (queue.record.id, queue.row, len(queue.ids)) == (reading, 0, 9)


def rank_last_first(review):
    ids = verbs.listing(review, View.QUEUE).ids[::-1]
    review.file.derived.save_scores("test", Scores("criteria", 0, {id_: -at for at, id_ in enumerate(ids)}))
    review.sync()
    return ids


def test_a_first_reference_drawn_at_random_gives_way_to_the_best(queue):
    best_first = rank_last_first(queue.review)
    assert (queue.record.id, queue.ids) == (best_first[0], best_first)


def test_it_does_not_once_the_reviewer_has_begun(queue):
    queue.decide(Verdict.EXCLUDE)
    reading = queue.record.id
    best_first = rank_last_first(queue.review)
    assert (queue.record.id, queue.ids) == (reading, [reading, *best_first[:-1]])


def test_only_the_top_of_the_ranked_queue_counts_towards_stopping(queue):
    routes = []
    for selection in ({}, {"order": "title"}, {"order": "model", "query": "decision:undecided"}):
        queue.select(**selection)
        opened = queue.record.id
        queue.decide(Verdict.EXCLUDE)
        routes.append(queue.standing(opened).first.route)
    assert routes == [Route.QUEUE, Route.FILTER, Route.SEARCH]


def test_in_a_mixed_list_a_decision_leads_to_the_next_unread(small_review):
    verbs.decide(small_review, [2, 3], Verdict.EXCLUDE)
    everything = worklist_of(small_review, view=View.ALL, order="import")
    everything.decide(Verdict.INCLUDE)
    assert (everything.record.id, len(everything.ids)) == (4, 10)


def test_the_full_text_list_follows_the_abstracts(small_review):
    reports = worklist_of(small_review, Stage.FULL_TEXT, order="import")
    assert reports.record is None
    verbs.decide(small_review, [3, 5], Verdict.INCLUDE)
    reports.decide(FullTextVerdict.NOT_RETRIEVED)
    assert reports.ids == [5]
    verbs.decide(small_review, [5], Verdict.EXCLUDE)
    assert (reports.ids, reports.record) == ([], None)
