import random
from collections import Counter

import pytest

from picodesk import review as verbs
from picodesk.domain import Reference, Stage, UserError
from picodesk.formats import read_file
from picodesk.review import Review, State, in_view
from picodesk.review._library.adding import add_reference, read_pasted
from picodesk.review._library.editing import as_imported, edit_reference, edited_fields
from picodesk.review._library.typed_fields import texts_of, with_texts
from picodesk.review._screening.annotating import change_tags
from picodesk.review._screening.labels import Labels
from picodesk.review._screening.worklist import Worklist

CITED = "Writer A, Author BC. Tea for migraine: a trial. Headache Rep. 2019 Mar;12(3):45-9. doi:10.5555/tea.1"


def test_an_edit_is_searched_undone_and_never_loses_the_original(small_review):
    review, original = small_review, small_review.record(2).reference
    edit_reference(review, 2, {"title": "Hamsters and tea", "year": "2020"})
    edit_reference(review, 2, {"title": "Hamsters and coffee", "doi": ""})
    verbs.build_index(review)
    assert verbs.listing(review, query="coffee").ids == [2]
    with Review(review.path) as again:
        assert (again.record(2).reference.year, again.record(2).reference.doi) == (2020, None)
        assert texts_of(as_imported(again, 2)) == texts_of(original)
        assert edited_fields(again, 2) == ["title", "year", "doi"]
    verbs.undo(review)
    verbs.build_index(review)
    assert (verbs.listing(review, query="coffee").ids, verbs.listing(review, query="tea").ids) == ([], [2])
    edit_reference(review, 2, texts_of(original))
    assert (review.record(2).reference, edited_fields(review, 2)) == (original, [])


@pytest.mark.parametrize("suffix", [".ris", ".csv", ".jsonl"])
def test_an_export_gives_the_edited_citation_and_still_holds_the_imported_one(small_review, tmp_path, suffix):
    edit_reference(small_review, 7, {"journal": "Mended Journal", "pages": "5-6", "year": "1980"})
    verbs.export_records(small_review, out := tmp_path / f"out{suffix}", [7])
    cited = read_file(out).entries[0].reference
    assert (cited.journal, cited.pages, cited.year) == ("Mended Journal", "5-6", 1980)
    assert "Invented Journal" in out.read_text(encoding="utf-8")


@pytest.mark.parametrize("texts", [{"year": "19x"}, {"doi": "none"}, {"pmid": "abc"}, {"title": " "}])
def test_a_field_that_cannot_be_right_changes_nothing(small_review, texts):
    before = small_review.record(1).reference
    with pytest.raises(UserError):
        edit_reference(small_review, 1, {"volume": "99", **texts})
    assert small_review.record(1).reference == before


def test_typed_fields_are_read_as_people_write_them():
    typed = {"authors": "Writer A, Author BC", "doi": "https://doi.org/10.5555/Tea.1", "pmid": "PMID: 123456"}
    reference = with_texts(Reference(), typed)
    assert (len(reference.authors), reference.doi.lower(), reference.pmid) == (2, "10.5555/tea.1", "123456")


def test_a_paste_may_be_a_citation_or_a_record_but_not_a_list():
    reference = read_pasted(f"{CITED}\n\nAdults drank tea.")
    assert (reference.title, reference.abstract) == ("Tea for migraine: a trial", "Adults drank tea.")
    record = "TY  - JOUR\nTI  - Tea\nPY  - 2019\nER  - \n"
    assert read_pasted(record).year == read_pasted("@article{a, title={Tea}, year={2019}}").year == 2019
    for several in (record * 2, f"{CITED}\n{CITED}"):
        with pytest.raises(UserError, match="more than one"):
            read_pasted(several)


def test_an_added_reference_is_screened_like_any_other_and_undone_whole(small_review):
    review = small_review
    added = add_reference(review, read_pasted(CITED), "Websites", include=True)
    assert (added, review.record(11).source, review.record(11).verdict) == (
        (11, None, None),
        "Websites",
        "include",
    )
    assert in_view(review, "by-hand") == {11}
    verbs.undo(review)
    verbs.build_index(review)
    assert (len(review.ledger.sources), verbs.status(review)["records"]) == (1, 10)
    assert (review.ledger.counts[State.INCLUDE], verbs.listing(review, query="tea").ids) == (0, [])
    verbs.redo(review)
    verbs.build_index(review)
    assert verbs.listing(review, "include", "tea").ids == [11]


def test_a_reference_that_is_here_already_is_grouped_and_keeps_its_verdict(small_review, study):
    verbs.decide(small_review, [4], "exclude")
    assert add_reference(small_review, study(4), include=True).same_as == 4
    assert (small_review.record(11).verdict, small_review.ledger.duplicates) == ("exclude", 1)
    assert add_reference(small_review, Reference(title=study(5).title)).remark


def test_counts_of_tags_and_reasons_follow_any_run_of_changes(small_review):
    review, chance = small_review, random.Random(1)
    verbs.group(review, 1, 2)
    review.commit("Nothing before this is undone", undoable=False)
    kept = {stage: Labels(review.ledger, stage) for stage in Stage}
    review.listeners.append(lambda change: [each.take_in(review.ledger, change) for each in kept.values()])
    for _ in range(25):
        ids, word = chance.sample(range(1, 11), 3), chance.choice("ab")
        change_tags(review, ids, [word], [chance.choice("ab")])
        verbs.decide(review, ids[1:], chance.choice(["include", "exclude"]), reasons=[word])
        for _ in range(chance.randrange(2)):
            verbs.undo(review)
        records = list(review.records(review.ledger.groups.unique))
        counts = Counter(f"tag:{tag}" for record in records for tag in record.tags)
        counts.update(f"reason:{reason}" for record in records for reason in record.reasons)
        assert kept[Stage.ABSTRACT].counts == counts
        assert in_view(review, "tag:a") == {record.id for record in records if "a" in record.tags}
        sought = Counter(f"tag:{tag}" for r in records if r.verdict == "include" for tag in r.tags)
        assert kept[Stage.FULL_TEXT].counts == sought


def test_more_than_anyone_has_read_cannot_be_decided_as_a_selection(small_review, monkeypatch):
    monkeypatch.setattr("picodesk.review._screening.worklist.MOST_DECIDED_TOGETHER", 9)
    work = Worklist(small_review)
    work.select()
    work.pick(work.ids)
    with pytest.raises(UserError, match="Decide on all"):
        work.decide("exclude")
    assert not small_review.ledger.standings


def test_a_selection_is_one_action_that_the_stopping_test_does_not_take_for_the_queue(small_review):
    work = Worklist(small_review)
    small_review.listeners.append(work.take_in)
    work.select()
    order = list(work.ids)
    work.pick(order[:3])
    work.decide("exclude", ["Wrong design"])
    assert (work.ids, work.record.id, work.picked) == (order[3:], order[3], [])
    assert {small_review.ledger.history(id_)[0].route for id_ in order[:3]} == {"filter"}
    assert work.undo() == "Exclude 3 references"
    assert work.ids == order
