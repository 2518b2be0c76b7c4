import json
import shutil

import pytest

from picodesk import review as verbs
from picodesk.domain import RESOURCES, Element, Span, UserError, Verdict
from picodesk.review import Review
from picodesk.review._state.corrections import CORRECTION
from picodesk.review._tagging.correcting import apply_repeats, correct_span, find_repeats
from picodesk.store import Route

ABSTRACT = "We randomised 120 adults with migraine to sumatriptan or placebo. Funding came from Zorbex."
ZORBEX = Span("abstract", ABSTRACT.index("Zorbex"), len(ABSTRACT) - 1, Element.O)


@pytest.fixture
def review(review_of, study):
    review = review_of(
        [study(n, abstract=f"{ABSTRACT} {study(n).title}.") for n in (1, 2, 3)], keep_duplicates=True
    )
    verbs.build_index(review)
    verbs.tag_review(review, device="cpu")
    assert found(review, "O:zorbex") == []
    return review


def found(review, query):
    return sorted(verbs.listing(review, query=query).ids)


def test_a_correction_is_searched_exported_undone_and_redone(review, tmp_path):
    correct_span(review, 1, None, ZORBEX)
    assert found(review, "O:zorbex") == [1]
    for name in ("out.csv", "out.jsonl"):
        verbs.export_records(review, tmp_path / name)
    assert (tmp_path / "out.csv").read_text(encoding="utf-8").count("Zorbex") == 4
    first = json.loads((tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()[0])
    assert {
        "field": "abstract",
        "start": ZORBEX.start,
        "end": ZORBEX.end,
        "element": "O",
        "type": None,
    } in first["spans"]
    verbs.export_spans(review, tmp_path / "brat")
    assert f"Outcome {ZORBEX.start + len(first['title']) + 1} " in (tmp_path / "brat" / "1.ann").read_text()
    verbs.undo(review)
    assert (found(review, "O:zorbex"), ZORBEX in review.record(1).spans) == ([], False)
    verbs.redo(review)
    assert found(review, "O:zorbex") == [1]


def test_removing_the_sample_size_reaches_the_n_search(review):
    size = next(span for span in review.record(2).spans if span.type == "sample-size")
    correct_span(review, 2, size, None)
    assert found(review, "n:120") == [1, 3]
    with pytest.raises(UserError, match="changed meanwhile"):
        correct_span(review, 2, size, None)


def test_corrections_outlast_retagging_with_another_model(review, tmp_path):
    correct_span(review, 1, None, ZORBEX)
    assert found(review, "O:zorbex") == [1]
    folder = shutil.copytree(RESOURCES / "tagger", tmp_path / "other", copy_function=shutil.copy)
    (folder / "settings.json").write_text((folder / "settings.json").read_text() + "\n")
    assert len(verbs.tag_review(review, device="cpu", folder=folder).just_tagged) == 3
    assert found(review, "O:zorbex") == [1]
    assert verbs.tag_review(review, device="cpu", folder=folder).just_tagged == []


def test_a_group_shares_its_corrections_until_it_is_parted(review):
    correct_span(review, 3, None, ZORBEX)
    verbs.group(review, 3, 1)
    assert ZORBEX in review.record(1).spans
    assert found(review, "O:zorbex") == [review.ledger.head(1)]
    verbs.ungroup(review, 3)
    assert found(review, "O:zorbex") == [3]


def test_a_colleagues_corrections_come_with_a_merge(review, tmp_path):
    verbs.save_blind_copy(review, tmp_path / "copy.picodesk")
    with Review(tmp_path / "copy.picodesk", "Reviewer B") as copy:
        theirs = next(r.id for r in copy.records(list(copy.ledger.outlines)) if r.reference.volume == "2")
        correct_span(copy, theirs, None, ZORBEX)
    verbs.merge(review, tmp_path / "copy.picodesk")
    assert found(review, "O:zorbex") == [2]


def test_applying_everywhere_is_one_action(review):
    repeats = find_repeats(review, correct_span(review, 1, None, ZORBEX))
    assert (repeats.places, repeats.untagged) == (2, 0)
    apply_repeats(review, repeats)
    assert found(review, "O:zorbex") == [1, 2, 3]
    verbs.undo(review)
    assert found(review, "O:zorbex") == [1]


def test_the_ranker_learns_from_corrected_spans(review):
    def scores():
        verbs.rank_review(review)
        return dict(review.scores.by_id)

    verbs.decide(review, [1], Verdict.INCLUDE, Route.QUEUE)
    verbs.decide(review, [2], Verdict.EXCLUDE, Route.QUEUE)
    before = scores()
    for id_ in (1, 3):
        correct_span(review, id_, None, ZORBEX)
    assert scores()[3] > before[3]


@pytest.mark.parametrize("edits", [[], [[True, 0, 9999, "P", None]], [[True, 0, 2, "X", None]], "text"])
def test_a_senseless_correction_in_a_file_is_passed_over(review, edits):
    before = review.record(1).spans
    data = {"corrections": [{"field": "abstract", "quote": ["", "We", " ran"], "edits": edits}]}
    review.commit("From elsewhere", events=[review.event(CORRECTION, data, 1)])
    assert review.record(1).spans == before
