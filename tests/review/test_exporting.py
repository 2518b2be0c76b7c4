import json

import pytest

from picodesk import review as verbs
from picodesk.domain import Decision, Record, UserError, Verdict
from picodesk.formats import read_file
from picodesk.store import Route

INCLUDE, MAYBE, EXCLUDE = Verdict.INCLUDE, Verdict.MAYBE, Verdict.EXCLUDE


@pytest.fixture
def screened(review_of, study):
    """In order: include, Maybe, exclude, conflict, bulk exclusion, skip, unread, a copy of the first."""
    conflict = Record(4, study(4), verdict=MAYBE, conflict=(Decision(INCLUDE, "B"), Decision(EXCLUDE, "C")))
    references = [study(1), study(2), study(3), conflict, study(5), study(6), study(7, abstract="")]
    review = review_of([*references, study(1, abstract="")], adopt=True)
    verbs.decide(review, [1], INCLUDE, Route.QUEUE)
    verbs.decide(review, [2], MAYBE, Route.QUEUE)
    verbs.decide(review, [3], EXCLUDE, Route.QUEUE, reasons=["Wrong outcome", "Dose; too low, or unclear"])
    verbs.decide_in_bulk(review, [5], EXCLUDE, "rats")
    verbs.skip(review, 6, Route.QUEUE)
    verbs.annotate(review, 1, '=SUM(A1) "quoted"\n\nER  - 統計', ["ask; soon", "@pdf"])
    verbs.paste_abstract(review, 7, "Pasted from the journal.")
    return review


def said(review):
    return [
        (
            r.reference.title,
            r.reference.abstract,
            r.duplicate_of,
            r.verdict,
            r.reasons,
            r.conflict,
            r.note,
            r.tags,
        )
        for r in review.records(list(review.ledger.outlines))
    ]


@pytest.mark.parametrize("suffix", [".csv", ".ris", ".xlsx", ".jsonl"])
def test_a_full_export_imports_again_the_same_twice_over(screened, review_of, tmp_path, suffix):
    review = screened
    for name in ("first", "second"):
        path = tmp_path / f"{name}{suffix}"
        assert verbs.export_records(review, path) == 8
        review = review_of()
        verbs.import_files(review, [path], adopt=True)
        assert said(review) == said(screened)
        assert review.record(3).decided_at == screened.record(3).decided_at


def test_json_lines_list_every_record_in_import_order(screened, tmp_path):
    verbs.export_records(screened, path := tmp_path / "all.jsonl")
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert [record["id"] for record in records] == list(range(1, 9))
    decisions = ["include", "maybe", "exclude", "maybe", "exclude", None, None, "include"]
    assert [record["decision"] for record in records] == decisions
    assert [record["duplicate_of"] for record in records] == [None] * 7 + [1]


def test_full_text_gets_one_record_for_each_include_maybe_and_conflict(screened):
    assert verbs.for_full_text(screened) == [1, 2, 4]


def test_lists_by_decision_are_split_and_leave_no_earlier_part_behind(screened, tmp_path, monkeypatch):
    def lists():
        return {
            path.stem: [int(entry.reference.volume) for entry in read_file(path).entries]
            for path in (tmp_path / "lists").iterdir()
        }

    with monkeypatch.context() as patch:
        patch.setattr("picodesk.review._handing_in.exporting.RECORDS_PER_FILE", 1)
        assert verbs.export_by_decision(screened, tmp_path / "lists") == 7
    assert (lists()["excluded"], lists()["excluded-2"]) == ([3], [5])
    verbs.export_by_decision(screened, tmp_path / "lists")
    assert lists() == {"included": [1], "maybe": [2, 4], "excluded": [3, 5], "unscreened": [6, 7]}


def test_an_export_that_fails_midway_leaves_the_earlier_file(screened, tmp_path):
    def disk_fills(done, total):
        if done:
            raise OSError(28, "No space left on device")

    (folder := tmp_path / "out").mkdir()
    (path := folder / "all.csv").write_text("earlier")
    with pytest.raises(UserError, match=r"all\.csv: No space left"):
        verbs.export_records(screened, path, progress=disk_fills)
    assert (path.read_text(), list(folder.iterdir())) == ("earlier", [path])


def test_a_review_is_never_exported_over_itself(review_of, study):
    review = review_of([study(1)], name="oddly named.csv")
    with pytest.raises(UserError, match="this review itself"):
        verbs.export_records(review, review.path)
