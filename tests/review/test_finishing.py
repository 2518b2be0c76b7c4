import math
from datetime import date

import pytest

from picodesk import review as verbs
from picodesk.domain import Verdict
from picodesk.review import View
from picodesk.review._handing_in.reporting import summary
from picodesk.store import Route

INCLUDE, MAYBE, EXCLUDE = Verdict.INCLUDE, Verdict.MAYBE, Verdict.EXCLUDE


@pytest.fixture
def review(review_of, study):
    """200 references, of which the first 25 have been included."""
    review = review_of(map(study, range(1, 201)))
    verbs.decide(review, range(1, 26), INCLUDE, Route.QUEUE, seconds=12)
    return review


def test_p_is_the_chance_of_so_long_a_run_of_excludes(review):
    verbs.decide(review, range(26, 126), EXCLUDE, Route.QUEUE)
    advice = verbs.advise(review)
    # Recall is below 95% if 2 are missed. The chance that both lie among the 75 unread of 175:
    assert advice.p == pytest.approx(math.comb(75, 2) / math.comb(175, 2))
    assert (advice.met, advice.headline) == (False, "Keep screening")
    review.configure(recall_target=0.8)
    assert verbs.advise(review).headline == "You can stop"


def test_a_review_with_few_includes_is_told_why_it_cannot_stop(small_review):
    verbs.decide(small_review, [1], INCLUDE, Route.QUEUE)
    assert "fewer than 19 includes" in verbs.advise(small_review).explanation
    verbs.decide(small_review, range(2, 11), EXCLUDE, Route.COMMAND)
    assert (verbs.advise(small_review).headline, verbs.advise(small_review).met) == ("All screened", True)


def test_a_random_sample_gives_its_bound_once_it_is_screened(review, study, export_of):
    verbs.draw_sample(review, 100)
    first, *rest = verbs.listing(review, View.SAMPLE).ids
    verbs.decide(review, rest, EXCLUDE, Route.SAMPLE)
    assert verbs.advise(review).sample == (175, 100, 99, 0, None)
    verbs.decide(review, [first], EXCLUDE, Route.SAMPLE)
    # Three includes all stay outside the sample 7.7% of the time, and four 3.2%.
    assert verbs.advise(review).sample.missed_at_most == 3
    verbs.import_files(review, [export_of([study(201)])])
    assert verbs.advise(review).sample is None


def test_finishing_records_the_rule_that_was_used(review):
    stale = verbs.advise(review)
    verbs.decide(review, range(26, 126), EXCLUDE, Route.QUEUE)
    verbs.finish(review, stale)
    assert verbs.finished_on(review) == date.today().isoformat()
    review.configure(recall_target=0.8)
    methods = summary(review).methods
    assert (methods.recall_target, methods.rule_met, methods.finished) == (0.95, False, date.today())
    assert methods.p == pytest.approx(math.comb(75, 2) / math.comb(175, 2))
    assert "was not met" in verbs.methods_paragraph(review)
    verbs.decide(review, [126], EXCLUDE, Route.QUEUE)
    assert verbs.finished_on(review) == ""


def test_the_reports_numbers_add_up_and_agree_with_the_status(review, study, export_of):
    verbs.import_files(review, [export_of([study(1), study(2), study(201)], "update.ris")])
    verbs.decide(review, [26, 27], EXCLUDE, Route.QUEUE, reasons=["Wrong outcome", "Wrong population"])
    verbs.decide(review, [28], EXCLUDE, Route.QUEUE)
    verbs.decide(review, [29], MAYBE, Route.QUEUE, seconds=3600)
    verbs.decide_in_bulk(review, range(30, 40), EXCLUDE, "rats")
    verbs.skip(review, 40, Route.QUEUE)
    whole = summary(review)
    flow = whole.flow
    assert [source.count for source in flow.sources] == [200, 3]
    assert (flow.duplicates, flow.bulk_excluded, flow.screened, flow.unscreened) == (2, 10, 29, 162)
    assert flow.excluded_by_reason == (("Wrong outcome", 2), ("", 1))
    assert (whole.course.population, len(whole.course.found), sum(whole.course.found)) == (191, 29, 26)
    # An hour on one abstract was a break, and counts as five minutes.
    assert whole.course.pace[-1] == (29, pytest.approx(10))
    assert verbs.status(review) == {
        "records": 203,
        "duplicates": 2,
        "tagged": 0,
        "included": 25,
        "maybe": 1,
        "excluded": 13,
        "undecided": 162,
        "conflicts": 0,
        "bulk_excluded": 10,
        "skipped": 1,
    }


def test_the_methods_name_the_ranker_only_once_it_has_been_used(small_review):
    verbs.decide(small_review, [1], INCLUDE, Route.QUEUE)
    verbs.decide(small_review, [2], EXCLUDE, Route.QUEUE)
    assert summary(small_review).methods.ranker == ""
    verbs.rank_review(small_review)
    assert "logistic regression" in summary(small_review).methods.ranker


def test_an_empty_review_has_a_report(review_of):
    review = review_of()
    assert not verbs.advise(review).met
    assert "No records" in verbs.methods_paragraph(review)
