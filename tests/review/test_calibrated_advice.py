import random
from dataclasses import replace

import pytest

from picodesk import review as verbs
from picodesk.domain import Verdict
from picodesk.review._library.updating import start_update
from picodesk.review._stopping.finishing import standing_advice
from picodesk.review._stopping.steps import tally
from picodesk.store import Route, Scores

INCLUDES = range(1, 31)


@pytest.fixture
def review(review_of, study):
    """Thirty trials among 300 references, screened best first until 150 are read."""
    words = ["sumatriptan", "migraine", "placebo", "relief", "attack", "oral", "dose", "randomised", "pain"]

    def trial(number):
        return replace(study(number), abstract=" ".join(random.Random(number).choices(words, k=30)))

    review = review_of([trial(n) if n in INCLUDES else study(n) for n in range(1, 301)])
    batch = [1, 2, *range(31, 54)]
    for _ in range(6):
        for verdict, ids in (
            (Verdict.INCLUDE, set(batch) & set(INCLUDES)),
            (Verdict.EXCLUDE, set(batch) - set(INCLUDES)),
        ):
            if ids:
                verbs.decide(review, sorted(ids), verdict, Route.QUEUE, seconds=10)
        verbs.rank_review(review)
        batch = verbs.listing(review, verbs.View.QUEUE).ids[:25]
    return review


def test_a_new_review_stops_by_the_calibrated_rule_and_its_report_says_what_that_rests_on(review):
    advice = verbs.advise(review)
    assert (advice.met, advice.is_calibrated, advice.passes_strict_test) == (True, True, False)
    verbs.finish(review)
    # As after restoring a backup, which leaves the scores out.
    review.scores = Scores("random", 0, {})
    assert standing_advice(review).met
    paragraph = verbs.methods_paragraph(review)
    for words in (
        "calibrated rule",
        "simulated reviews",
        "The rule was met",
        "statistical test, was not passed",
    ):
        assert words in paragraph


def test_the_strict_rule_has_the_forecast_too_and_says_how_far_its_test_is(review):
    review.configure(stopping_rule="strict")
    advice = verbs.advise(review)
    assert (advice.met, advice.outlook.left.likely) == (False, 0)
    verbs.decide(
        review,
        verbs.listing(review, verbs.View.QUEUE).ids[: advice.to_read - 1],
        Verdict.EXCLUDE,
        Route.QUEUE,
    )
    assert not verbs.advise(review).met
    verbs.decide(review, verbs.listing(review, verbs.View.QUEUE).ids[:1], Verdict.EXCLUDE, Route.QUEUE)
    assert verbs.advise(review).met


def test_an_import_hands_the_advice_to_the_strict_test(review, study, export_of):
    verbs.import_files(review, [export_of([study(301)])])
    assert not verbs.advise(review).met
    verbs.rank_review(review)
    advice = verbs.advise(review)
    assert not advice.met
    assert "strict test stands in" in advice.explanation
    assert "before the latest import" in advice.explanation


def test_an_update_is_judged_on_its_new_references_alone(review, study, export_of):
    verbs.draw_sample(review, 5)
    verbs.finish(review)
    start_update(review)
    verbs.import_files(review, [export_of([study(40), *map(study, range(301, 311))])])
    new = verbs.listing(review, verbs.View.QUEUE).ids
    verbs.decide(review, new[:1], Verdict.INCLUDE, Route.QUEUE)
    advice = verbs.advise(review)
    assert (advice.screened, advice.kept, advice.unscreened, advice.met) == (1, 1, 9, False)
    assert (tally(review.ledger), advice.sample) == ((10, 1, 1), None)
    assert "declared finished" not in verbs.methods_paragraph(review)
    verbs.draw_sample(review, 50)
    assert set(verbs.listing(review, verbs.View.SAMPLE).ids) == set(new[1:])
    verbs.decide(review, new[1:], Verdict.EXCLUDE, Route.QUEUE)
    assert verbs.advise(review).explanation == "Every new reference has been screened."
