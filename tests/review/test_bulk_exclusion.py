import shutil

import pytest

from picodesk.domain import Verdict
from picodesk.review import Review, decide_in_bulk, merge, undo
from picodesk.review._screening.bulk import BulkSearch, bulk_searches, risks_of_excluding
from picodesk.review._searching.searching import run_search
from picodesk.store import Scores
from tests.query.libraries import add

LIBRARY = [
    "{P|Adults with migraine} took part.",
    "{P|Migraineurs} took part.",
    "{P|Adults} took part, and had migraine.",
    "{P|Adults} took part. All were migraineurs.",
    "{P|Adults with acne} took part.",
    "{P|Children with acne} took part.",
]


@pytest.fixture
def review(review_of):
    review = review_of()
    add(review, LIBRARY)
    return review


def risks(review, query, synonyms=True):
    ids = list(run_search(review, query, synonyms=synonyms).ids)
    return risks_of_excluding(review, ids, query, synonyms=synonyms)


def test_words_outside_the_span_are_a_risk_only_where_they_are_ruled_out(review):
    assert risks(review, "NOT P:migraine").outside_span == {3, 4}
    assert risks(review, "NOT P:migraine", synonyms=False).outside_span == {3}
    assert risks(review, "adults NOT (P:migraine OR P:acne)").outside_span == {3, 4}
    assert risks(review, "P:acne").ids == risks(review, "NOT migraine").ids == set()


def test_the_top_of_the_ranking_is_a_risk(review):
    review.file.derived.save_scores("test", Scores("model", 0, {6: 0.9, 5: 0.5, 1: 0.1}))
    review.sync()
    assert risks(review, "P:acne").ranked_high == {6}


def test_the_expanded_search_is_recorded_undone_and_merged_with_its_exclusions(review, tmp_path):
    colleague = shutil.copy(review.path, tmp_path / "colleague.picodesk")
    expanded = run_search(review, "NOT P:migraine", synonyms=True).expanded
    assert expanded == "NOT P:(migraine OR migraineurs)"
    options = {"expanded": expanded, "spared": 2, "reasons": ["Wrong population"], "tags": ["skin"]}
    decide_in_bulk(review, [5, 6], Verdict.EXCLUDE, "NOT P:migraine", **options)
    decide_in_bulk(review, [3], Verdict.EXCLUDE, "id:3")
    recorded = [BulkSearch("NOT P:migraine", expanded, 2, 2), BulkSearch("id:3", "", 1, 0)]
    assert bulk_searches(review.ledger) == recorded
    assert (review.record(5).reasons, review.record(5).tags) == (("Wrong population",), ("skin",))
    with Review(colleague, "Reviewer B") as other:
        merge(other, review.path)
        assert bulk_searches(other.ledger) == recorded
    undo(review)
    undo(review)
    assert (bulk_searches(review.ledger), review.record(5).tags) == ([], ())
