from dataclasses import replace
from datetime import date

import pytest

from picodesk.domain import Stage
from picodesk.report import (
    Agreement,
    Assessors,
    CalibratedRule,
    Course,
    Flow,
    FlowSource,
    FullTexts,
    RandomSample,
    methods_paragraph,
)


def with_methods(summary, **changes):
    return methods_paragraph(replace(summary, methods=replace(summary.methods, **changes)))


@pytest.mark.parametrize(
    "change",
    [
        {"full_texts": FullTexts(included=41)},
        {"studies": 1},
        {"by_route": (Flow(), Flow())},
        {"duplicates": 221},
        {"included": 34},
        {"screened": 401},
        {"included": 39, "maybe": -1},
    ],
)
def test_a_flow_that_does_not_add_up_is_refused(summary, change):
    with pytest.raises(ValueError):
        replace(summary.flow, **change)


def test_it_says_what_was_used_and_what_came_of_it(summary):
    paragraph = methods_paragraph(summary)
    for expected in (
        "1,250 records from PubMed (n = 1,200; searched 2026-03-02) and Trial register (n = 50)",
        "220 duplicates and 30 unread records matching the search “type:letter”, leaving 1,000",
        "by Reviewer A and Reviewer B in PicoDesk 1.2.3",
        "by a tagger",
        "by a ranker, refitted to the decisions after each batch of 10 or 25",
        "recall target of 95% at 95% confidence. The rule was met (p = 0.03)",
        "3 April 2026, 400 of 1,000 records had been screened: 360 were excluded and 40 were kept",
        "The other 600 were not screened",
    ):
        assert expected in paragraph


def test_it_owns_up_to_an_unmet_rule_unfinished_work_and_unused_models(summary):
    paragraph = with_methods(summary, p=0.0504, rule_met=False, finished=None, tagger="", recall_target=0.975)
    assert "97.5% at 95% confidence. The rule was not met (p = 0.0504)" in paragraph
    assert "not yet finished" in paragraph
    assert "marked in the text" not in paragraph


def test_screening_everything_needs_no_rule(summary):
    flow = Flow((FlowSource("PubMed", 1),), screened=1, included=1)
    paragraph = methods_paragraph(replace(summary, flow=flow))
    assert "no stopping rule was needed" in paragraph
    assert "1 of 1 record had been screened: 0 were excluded and 1 was kept" in paragraph


def test_before_any_decision_it_claims_no_screening(summary):
    paragraph = methods_paragraph(replace(summary, flow=Flow((FlowSource("PubMed", 9),), unscreened=9)))
    assert paragraph.endswith("none has been screened yet.")
    assert "rule" not in paragraph


@pytest.mark.parametrize(("kappa", "written"), [(0.874, "kappa 0.87)"), (None, "kappa undefined)")])
def test_the_sample_and_the_agreement(summary, kappa, written):
    paragraph = with_methods(
        summary, sample=RandomSample(200, 1, 12), agreement=Agreement(20, 3, 2, 175, kappa, 1)
    )
    assert "200 unscreened records held 1 to keep, so with 95% confidence at most 12 relevant" in paragraph
    assert f"each screened 200 records and agreed on 195 (Cohen's {written}; 1 exclusion was" in paragraph


def test_every_sample_is_given_with_its_bound_or_without(summary):
    samples = (
        RandomSample(10, 3, 27, drawn_from=60),
        RandomSample(10, 0, 0, drawn_from=50, withdrawn=True),
        RandomSample(10, 1, 0, drawn_from=40, unread=4),
    )
    paragraph = with_methods(summary, samples=samples, sample=samples[-1])
    for expected in (
        "3 random samples were drawn",
        "Sample 1, of 10 of 60 unscreened records, held 3 to keep, so with 95% confidence at most 27",
        "Sample 2, of 10 of 50 unscreened records, held none to keep. It gives no bound",
        "Sample 3, of 10 of 40 unscreened records, was not read to the end (4 unread, 1 kept)",
        "no allowance for repeated sampling",
    ):
        assert expected in paragraph
    assert paragraph.count("at most") == 1


def test_imported_decisions_are_not_claimed_for_picodesk_or_its_models(summary):
    paragraph = with_methods(
        summary, imported=400, imported_reviewers=("A",), reviewers=(), p=None, rule_met=False
    )
    assert "decisions on titles and abstracts, made by A, were imported into PicoDesk 1.2.3" in paragraph
    assert "No stopping rule could be applied" in paragraph
    for claim in ("screened by", "prioritised", "marked in the text", "Callaghan"):
        assert claim not in paragraph


def test_partly_imported_decisions_are_counted_apart(summary):
    paragraph = with_methods(summary, imported=150, prioritised=200)
    assert "of 250 records were screened by Reviewer A and Reviewer B in PicoDesk" in paragraph
    assert "Decisions on 150 other records were imported" in paragraph
    assert "Of the screened records, 200 were prioritised by a ranker" in paragraph
    assert "prioritised" not in with_methods(summary, prioritised=0)


def test_imported_agreement_says_so(summary):
    agreement = Agreement(2, 1, 0, 2, 0.615, first="A", second="B", imported=True)
    assert "According to imported decisions, A and B each screened 5" in with_methods(
        summary, agreement=agreement
    )


def test_a_lapsed_finish_is_no_end_of_screening(summary):
    paragraph = with_methods(summary, finished=None, lapsed=date(2026, 4, 3), p=0.089, rule_met=False)
    assert "declared finished on 3 April 2026, but the records or decisions have changed" in paragraph
    assert "screening ended" not in paragraph


def test_a_passed_test_with_skipped_records_says_why_the_rule_is_unmet(summary):
    paragraph = with_methods(summary, rule_met=False, skipped=2)
    assert "its threshold was passed (p = 0.03), but 2 skipped records had no decision" in paragraph


def test_unread_exclusions_are_never_said_to_be_screened(summary):
    flow = Flow((FlowSource("PubMed", 3),), bulk_exclusions=(("", 2),), screened=1, included=1)
    paragraph = methods_paragraph(replace(summary, flow=flow))
    assert "2 unread records matching a search that was not recorded" in paragraph
    assert "Every record was screened" not in paragraph


def test_reading_speed_counts_only_the_timed_records():
    assert Course(pace=((50, 0.0), (60, 10.0))).per_hour == 60
    assert Course(pace=((60, 10.0),), timed=10).per_hour == 60
    assert Course(pace=((3, 0.5),)).per_hour is None


def test_the_calibrated_rule_is_named_and_told_from_the_statistical_test(summary):
    paragraph = with_methods(summary, calibrated=CalibratedRule(left=(1, 0, 3)), p=0.4)
    assert "rests on simulated reviews, not on a statistical test of this one. The rule was met." in paragraph
    assert "estimated at 1 (90% range 0 to 3)" in paragraph
    assert "a statistical test, was not passed (p = 0.4)" in paragraph


def test_a_fallback_names_the_strict_test_as_the_rule_and_says_why(summary):
    paragraph = with_methods(summary, calibrated=CalibratedRule("Too many came from searches."))
    assert "The stopping rule was the hypergeometric test" in paragraph
    assert "Too many came from searches. The test was met (p = 0.03)" in paragraph


def test_the_full_text_stage_counts_reports_and_studies_apart(summary):
    texts = FullTexts(not_retrieved=2, excluded_by_reason=(("Design", 20),), ongoing=1, included=12)
    methods = replace(
        summary.methods,
        assessors=Assessors(("A",), imported=5),
        agreements=(Agreement(10, 1, 1, 18, 0.86, first="A", second="B", stage=Stage.FULL_TEXT),),
    )
    flow = replace(summary.flow, full_texts=texts, studies=9)
    paragraph = methods_paragraph(replace(summary, flow=flow, methods=methods))
    for expected in (
        "Of 40 reports sought for retrieval, 2 were not retrieved, 5 have not yet been assessed and 33 were",
        "made by A in PicoDesk on 30 reports; those on the other 5 were imported",
        "20 were excluded, 1 was classed as ongoing and 12 were included",
        "The 12 included reports describe 9 studies. A and B each assessed 30 reports and agreed on 28",
    ):
        assert expected in paragraph
