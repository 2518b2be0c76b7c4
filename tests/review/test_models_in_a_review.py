"""The shipped models, at work on the sample library."""

import csv
import shutil

import pytest

from picodesk import review as verbs
from picodesk.domain import RESOURCES, Element, PredictiveWord, UserError, Verdict
from picodesk.review import Review, TaggerChoice, View
from picodesk.review._ranking.ranker import Ranker
from picodesk.review._tagging.tagging import Tagging
from picodesk.store import Route

ABSTRACT = (
    "We randomised 120 adults with migraine to oral sumatriptan or placebo. The outcome was pain relief."
)


@pytest.fixture
def review(review_of):
    review = review_of()
    verbs.import_files(review, [verbs.SAMPLE_LIBRARY])
    return review


@pytest.fixture
def begun(review):
    """Five references on triptans are included, and fifteen others excluded."""
    verbs.build_index(review)
    for query, count, verdict in (
        ("sumatriptan", 5, Verdict.INCLUDE),
        ("NOT sumatriptan", 15, Verdict.EXCLUDE),
    ):
        ids = verbs.listing(review, query=query, order="import").ids
        verbs.decide(review, ids[:count], verdict, Route.QUEUE)
    return review


def test_what_is_on_screen_is_tagged_first_and_tagging_resumes(review):
    assert Tagging(review, TaggerChoice("cpu")).step(on_screen=[40]).just_tagged == [40]
    with Review(review.path) as again:
        assert again.record(40).tagged
        step = Tagging(again, TaggerChoice("cpu"), batch=3).step()
        upcoming = [id_ for id_ in verbs.listing(again, View.QUEUE).ids if id_ != 40]
    assert (step.just_tagged, step.remaining) == (upcoming[:3], 57)


def test_a_pasted_abstract_is_tagged_and_can_be_searched(review_of, study, tmp_path):
    review = review_of([study(1, abstract=""), study(2)])
    verbs.tag_review(review)
    verbs.paste_abstract(review, 1, ABSTRACT)
    assert not review.record(1).tagged
    assert verbs.tag_review(review).just_tagged == [1]
    assert verbs.listing(review, query="I:sumatriptan").ids == [1]
    assert verbs.export_spans(review, tmp_path / "brat") == 2


def test_a_damaged_model_is_a_message_and_screening_goes_on(small_review, tmp_path):
    folder = shutil.copytree(RESOURCES / "tagger", tmp_path / "model", copy_function=shutil.copy)
    for weights in folder.glob("*.safetensors"):
        weights.write_bytes(weights.read_bytes()[:1000])
    with pytest.raises(UserError, match="model"):
        verbs.tag_review(small_review, folder=folder)
    verbs.decide(small_review, [1], Verdict.INCLUDE, Route.QUEUE)
    assert verbs.export_records(small_review, tmp_path / "all.csv") == 10
    assert small_review.ledger.events.of_kind("tagger") == []


def test_the_order_is_random_until_there_are_criteria_or_decisions(review):
    verbs.rank_review(review)
    assert (review.scores.mode, review.record(1).score) == ("random", None)
    review.configure(intervention="sumatriptan")
    verbs.rank_review(review)
    best = review.record(verbs.listing(review, View.QUEUE).ids[0]).reference
    assert review.scores.mode == "criteria"
    assert "sumatriptan" in f"{best.title} {best.abstract}".lower()


def test_a_batch_counts_down_from_the_latest_ranking(begun):
    verbs.rank_review(begun)
    assert (begun.scores.mode, verbs.until_rerank(begun)) == ("model", 25)
    verbs.decide(begun, verbs.listing(begun, View.QUEUE).ids[:2], Verdict.EXCLUDE, Route.QUEUE)
    assert verbs.until_rerank(begun) == 23


def test_the_scores_are_the_same_from_a_whole_a_damaged_or_no_cache(begun, private_home):
    verbs.rank_review(begun)
    untagged = begun.scores.by_id
    verbs.tag_review(begun)
    verbs.rank_review(begun)
    scores = begun.scores.by_id
    assert scores != untagged
    cached = sorted((private_home / "cache" / "features").glob("*/*"), reverse=True)
    assert len(cached) == 2
    for spoil in (
        lambda: None,
        lambda: cached[0].write_bytes(cached[0].read_bytes()[:500]),
        lambda: cached[1].write_text("7"),
        lambda: shutil.rmtree(cached[0].parent),
    ):
        spoil()
        verbs.rank_review(begun)
        assert begun.scores.by_id == pytest.approx(scores, abs=1e-3)


def test_a_second_look_offers_each_exclude_once_likeliest_first(begun):
    verbs.rank_review(begun)
    first, *rest = verbs.listing(begun, View.SECOND_LOOK).ids
    assert len(rest) == 14
    assert all(begun.record(first).score >= record.score for record in begun.records(rest))
    verbs.decide(begun, [first], Verdict.EXCLUDE, Route.SECOND_LOOK)
    assert verbs.listing(begun, View.SECOND_LOOK).ids == rest


def test_a_rank_is_explained_by_the_words_that_the_includes_share(begun):
    unread = verbs.listing(begun, View.QUEUE, "sumatriptan", "import").ids[0]
    assert any("sumatriptan" in weighted.term for weighted in Ranker(begun).explain(unread).terms_for)


def test_study_designs_are_worked_out_once(begun):
    assert (verbs.classify_designs(begun), verbs.classify_designs(begun)) == (61, 0)
    spread = verbs.design_spread(begun, "rct")
    assert (len(spread.everything) - len(spread.unscreened), len(spread.includes)) == (20, 5)
    likeliest = verbs.listing(begun, "design:rct", order="design:rct").ids[0]
    assert begun.record(likeliest).study_types["rct"] == spread.everything[-1]


def test_predictive_words_export_with_both_precisions(tmp_path):
    word = PredictiveWord(Element.I, "triptan", 9, 1, 10, 30, 0.001, 0.002)
    verbs.export_predictive_words(tmp_path / "words.csv", [word])
    with (tmp_path / "words.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["Word"], row["Precision in element"], row["Precision anywhere"]) == ("triptan", "0.9", "0.25")
