"""What the report says of reviews in awkward states, against numbers worked out by hand."""

import csv
from html import unescape

import pytest
from python_calamine import CalamineWorkbook

from picodesk import review as verbs
from picodesk.domain import Stage, Verdict
from picodesk.report import Expansion
from picodesk.review import Review
from picodesk.review._full_text.attaching import quote
from picodesk.review._handing_in.counting import flow
from picodesk.review._handing_in.exporting import export_evidence
from picodesk.review._handing_in.methods import methods
from picodesk.review._library.updating import start_update
from picodesk.review._screening.annotating import annotation_events
from picodesk.review._state.attachments import Attachment
from picodesk.review._studies.columns import DESIGN
from picodesk.review._studies.evidence import row_of, write_cells
from picodesk.review._studies.linking import link_reports, unlink_report

FORMATS = ("csv", "ris", "xlsx", "jsonl")


def assess(review, ids, verdict, *reasons):
    verbs.decide(review, ids, verdict, reasons=reasons, stage=Stage.FULL_TEXT)


def page_of(review):
    verbs.write_report(review, path := review.path.with_suffix(".html"))
    return path.read_text(encoding="utf-8")


def exported(review, ending):
    verbs.export_records(review, path := review.path.with_suffix(f".{ending}"))
    return [path]


def second_opinion(review, stage, verdicts):
    """`verdicts` has a verdict and its reasons, by the id of the record in `review`."""
    verbs.save_blind_copy(review, path := review.path.with_stem(f"copy {stage}"), stage=stage)
    with Review(path, "Reviewer B") as copy:
        ids = {title: id_ for id_, title in copy.titles(copy.ledger.outlines).items()}
        for id_, title in review.titles(verdicts).items():
            verdict, *reasons = verdicts[id_]
            verbs.decide(copy, [ids[title]], verdict, reasons=reasons, stage=stage)
    verbs.merge(review, path)


@pytest.fixture
def review(small_review):
    """The first six are sought."""
    verbs.decide(small_review, range(1, 7), "include")
    return small_review


def test_every_open_conflict_is_accounted_for_beside_the_agreement(review):
    second_opinion(review, Stage.ABSTRACT, {1: ["include"], 2: ["include"], 3: ["maybe"], 4: ["exclude"]})
    assess(review, [1, 2, 3], "include")
    assess(review, [4], "exclude", "Design")
    second_opinion(review, Stage.FULL_TEXT, {1: ["include"], 2: ["not-retrieved"], 4: ["exclude", "Age"]})
    paragraph = verbs.methods_paragraph(review)
    for expected in (
        "6 were kept for full-text assessment (including 2 with an unsettled disagreement)",
        "each screened 4 records and gave the same verdict on 2. Counting Maybe as kept, they agreed on 3 (",
        "No second, independent verdict is recorded for 2 of the 6 screened records.",
        "1 was excluded, 1 was left with an unsettled disagreement and 2 were included",
        "each assessed 2 reports and agreed on 2 (Cohen's kappa 1.00). Only one of them retrieved 1 further",
        "No second, independent verdict is recorded for 1 of the 4 assessed reports.",
        "For 1 excluded report the reviewers gave different main reasons",
    ):
        assert expected in paragraph


def test_reviewers_who_shared_out_the_records_are_not_said_to_have_both_read_them(review):
    assert "second" not in verbs.methods_paragraph(review)
    review.reviewer = "Reviewer B"
    verbs.decide(review, [7], "exclude")
    assert "No second, independent verdict is recorded for any screened" in verbs.methods_paragraph(review)


def test_a_reason_is_one_line_however_it_was_capitalised(review):
    assess(review, [1], "exclude", "Wrong design")
    assess(review, [2], "exclude", "wrong design")
    assert flow(review.ledger).full_texts.excluded_by_reason == (("Wrong design", 2),)


def test_an_excluded_report_does_not_pass_for_an_excluded_study(review):
    link_reports(review, [1, 2])
    assess(review, [1], "exclude", "Protocol")
    assert "Protocol (another report of this study is neither included nor excluded)" in page_of(review)


@pytest.mark.parametrize(
    ("join", "reports"), [(lambda review, *ids: link_reports(review, ids), 3), (verbs.group, 2)]
)
def test_joining_earlier_reports_does_not_rewrite_what_the_previous_version_included(review, join, reports):
    assess(review, [1, 2, 3], "include")
    start_update(review)
    join(review, 1, 2)
    previous = flow(review.ledger).previous
    assert (previous.studies, previous.reports, previous.reassessed) == (3, 3, (2, reports))
    verbs.undo(review)
    assert flow(review.ledger).previous.reassessed is None


def test_a_study_keeps_its_checked_cells_when_its_main_reports_abstract_is_excluded(review):
    assess(review, [1, 2], "include")
    link_reports(review, [1, 2])
    write_cells(review, row_of(review, 1).study, {DESIGN: "Cohort"})
    verbs.decide(review, [1], "exclude")
    assert row_of(review, 2).cells[DESIGN].text == "Cohort"
    write_cells(review, row_of(review, 2).study, {DESIGN: "Trial"})
    assert row_of(review, 2).cells[DESIGN].text == "Trial"


def test_quotations_stand_under_their_own_report_and_stay_text(review, tmp_path):
    paper, supplement = Attachment("a", "paper.pdf", 9, True), Attachment("b", "supplement.pdf", 2, True)
    assess(review, [1, 2], "include")
    assess(review, [3], "exclude", "Design")
    link_reports(review, [1, 2])
    for _ in range(2):
        quote(review, 1, paper, "=1+1 <b>偏头痛</b>", (2, 0), (3, 5))
    quote(review, 2, paper, "Мигрень", (0, 0), (0, 7))
    quote(review, 2, supplement, "Table S1", (0, 0), (0, 8))
    quote(review, 3, paper, "No control group", (4, 0), (4, 16))
    quoted = [
        "“=1+1 <b>偏头痛</b>” (pp. 3–4)",
        "“Мигрень” (paper.pdf, p. 1)",
        "“Table S1” (supplement.pdf, p. 1)",
    ]
    page = page_of(review)
    assert "<b>偏" not in page
    order = ["study.1", quoted[0], "study.2", *quoted[1:], "study.3", "“No control group” (p. 5)"]
    places = list(map(unescape(page).index, order))
    assert places == sorted(places)
    for name in ("e.csv", "e.xlsx"):
        export_evidence(review, tmp_path / name)
    with (tmp_path / "e.csv").open(encoding="utf-8-sig", newline="") as file:
        tables = [list(csv.reader(file))]
    tables.append(CalamineWorkbook.from_path(tmp_path / "e.xlsx").get_sheet_by_index(0).to_python())
    for _, (*_, reports, quotations) in tables:
        assert [line[:3] + line[-7:] for line in reports.splitlines()] == ["[1]study.1", "[2]study.2"]
        assert quotations.splitlines() == [f"[{n}] {text}" for n, text in zip("122", quoted, strict=True)]


@pytest.mark.parametrize("ending", FORMATS)
def test_an_exclusion_is_adopted_though_its_groups_first_record_has_no_abstract(review_of, study, ending):
    review, other = review_of([study(1, abstract=""), study(2, abstract=""), study(1), study(2)]), review_of()
    verbs.decide(review, [1], "exclude")
    verbs.decide_in_bulk(review, [2], Verdict.EXCLUDE, "rats")
    verbs.import_files(other, exported(review, ending), adopt=True)
    assert verbs.status(other) == verbs.status(review)
    assert verbs.status(other)["excluded"] == 2


def test_a_reviews_older_export_brings_back_no_link_note_or_tag(review):
    link_reports(review, [1, 2])
    assess(review, [1, 2], "include")
    review.commit("Note", events=annotation_events(review, 1, "Ask the authors", ["pending"]))
    older = exported(review, "csv")
    unlink_report(review, 2)
    review.commit("Note", events=annotation_events(review, 1, "They replied", []))
    verbs.import_files(review, older, adopt=True)
    assert flow(review.ledger).studies == 2
    assert (review.record(1).note, review.record(1).tags) == ("They replied", ())


@pytest.mark.parametrize("way", [*FORMATS, "merge"])
def test_runs_of_one_search_stay_apart_through_an_export_or_a_merge(small_review, review_of, way):
    verbs.save_blind_copy(small_review, path := small_review.path.with_stem("copy"))
    with Review(path, "Reviewer B") as copy:
        verbs.decide_in_bulk(copy, [1], Verdict.EXCLUDE, "rats")
        verbs.decide_in_bulk(copy, [2, 3], Verdict.EXCLUDE, "rats", expanded="rats OR rattus", spared=1)
        files = [] if way == "merge" else exported(copy, way)
    if files:
        verbs.import_files(target := review_of(), files, adopt=True)
    else:
        verbs.merge(target := small_review, path)
    assert set(methods(target).expansions) == {
        Expansion("rats", "", 1),
        Expansion("rats", "rats OR rattus", 2, 1),
    }
