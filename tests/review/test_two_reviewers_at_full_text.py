import shutil

import pytest

from picodesk import review as verbs
from picodesk.domain import Cancelled, Stage, UserError
from picodesk.review import Review, State
from picodesk.review._full_text.attaching import attach, detach, quote
from picodesk.review._full_text.finding import Incoming
from picodesk.review._full_text.missing import missing_files
from picodesk.review._state.attachments import Attachment, attachments, quotations
from picodesk.review._state.notes import note_parts, signed_note
from picodesk.review._state.pdf_folder import digest_of, pdf_folder
from picodesk.review._state.studies import reports_by_study
from picodesk.review._studies.linking import link_reports
from picodesk.review._team.blind_copy import copies_out, hand_out
from picodesk.review._team.conflicts import conflicts, differing_reasons, settle
from picodesk.review._team.merging import SameName, take_back
from tests.review.test_second_reviewer import theirs

FULL_TEXT = Stage.FULL_TEXT


def attach_one(review, ref_id, name):
    path = review.path.with_name(name)
    path.write_bytes(b"%PDF " + name.encode())
    file = Attachment(digest_of(path), name, 1, True)
    attach(review, [Incoming(path, file, ref_id)])
    return file


def judge(review, numbers, verdict, *reasons):
    verbs.decide(review, theirs(review, numbers), verdict, reasons=reasons, stage=FULL_TEXT)


@pytest.fixture
def review(small_review):
    """Reports 1 to 6 are sought. The first two have a PDF, and so has 7, which is not sought."""
    verbs.decide(small_review, range(1, 7), "include")
    for id_ in (1, 2, 7):
        attach_one(small_review, id_, f"paper-{id_}.pdf")
    quote(small_review, 1, attachments(small_review.ledger, 1)[0], "telltale passage", (0, 0), (0, 9))
    return small_review


@pytest.fixture
def copy(review, tmp_path):
    hand_out(review, tmp_path / "copy.picodesk", "all", 1, FULL_TEXT)
    with Review(tmp_path / "copy.picodesk", "Reviewer B") as opened:
        yield opened


def test_a_copy_of_the_full_texts_carries_their_pdfs_and_nothing_that_was_said_of_them(review, tmp_path):
    judge(review, [1], "exclude", "telltale reason")
    out = hand_out(review, tmp_path / "copy.picodesk", "all", 1, FULL_TEXT)
    assert (out.references, out.pdfs, out.without_pdf) == (6, 2, 4)
    assert len(list(pdf_folder(out.path).iterdir())) == 2
    assert not any(trace in out.path.read_bytes() for trace in (b"telltale", b"Reviewer A"))
    with Review(out.path) as copy:
        names = [[file.name for file in attachments(copy.ledger, id_)] for id_ in theirs(copy, [1, 2, 3])]
        assert names == [["paper-1.pdf"], ["paper-2.pdf"], []]
        assert (copy.ledger.full_texts.counts[State.UNDECIDED], missing_files(copy)) == (6, [])
    assert take_back(review, out.path, None) == ((0, 0, 0, 0), [])
    assert [(each.stage, each.merged_at) for each in copies_out(review.ledger)] == [(FULL_TEXT, "")]


def test_a_copy_of_the_abstracts_does_not_show_which_have_a_pdf(review, tmp_path):
    verbs.save_blind_copy(review, path := tmp_path / "copy.picodesk")
    assert b"paper-" not in path.read_bytes()
    assert not pdf_folder(path).exists()


def test_a_cancelled_copy_leaves_nothing(review, tmp_path):
    def cancel(done, total):
        if (done, total) == (1, 2):
            raise Cancelled

    with pytest.raises(Cancelled):
        hand_out(review, tmp_path / "copy.picodesk", "all", 1, FULL_TEXT, progress=cancel)
    assert not list(tmp_path.glob("*copy*"))


def test_their_pdfs_quotations_and_notes_come_back_under_their_name_and_undo_together(review, copy):
    first, third = theirs(copy, [1, 3])
    file = attach_one(copy, third, "found.pdf")
    quote(copy, third, file, "Adults only", (0, 0), (0, 11))
    verbs.annotate(copy, third, "See the methods")
    detach(copy, first, attachments(copy.ledger, first)[0].digest)
    assert take_back(review, copy.path, None).remarks == ["New PDFs: 1.", "New quotations: 1."]
    ledger = review.ledger
    assert (attachments(ledger, 3), len(attachments(ledger, 1)), missing_files(review)) == ([file], 1, [])
    assert [each.event.author for each in (*quotations(ledger, 3), *note_parts(ledger, 3))] == [
        "Reviewer B"
    ] * 2
    assert take_back(review, copy.path, None) == ((0, 0, 0, 0), [])
    verbs.undo(review)
    assert attachments(review.ledger, 3) == quotations(review.ledger, 3) == []


def test_pdfs_that_were_not_sent_are_asked_for_and_come_with_the_next_merge(review, copy, tmp_path):
    attach_one(copy, *theirs(copy, [3]), "found.pdf")
    sent = shutil.copy(copy.path, tmp_path / "sent.picodesk")
    assert "Ask for the folder sent.pdfs" in str(take_back(review, sent, None))
    assert [id_ for id_, _ in missing_files(review)] == [3]
    shutil.copytree(pdf_folder(copy.path), pdf_folder(sent), copy_function=shutil.copy)
    assert (take_back(review, sent, None).remarks, missing_files(review)) == ([], [])


def test_agreement_conflicts_and_settling_are_the_full_texts_own(review, copy):
    judge(review, [1, 2, 3, 6], "include")
    judge(review, [4, 5], "exclude", "Wrong outcome")
    judge(copy, [1], "include")
    judge(copy, [2], "ongoing")
    judge(copy, [3, 4], "exclude", "Wrong population")
    judge(copy, [5], "exclude", "wrong outcome")
    judge(copy, [6], "not-retrieved")
    assert verbs.merge(review, copy.path) == (6, 0, 0, 3)
    assert verbs.agreements(review.ledger) == []
    [agreement] = verbs.agreements(review.ledger, FULL_TEXT)
    assert agreement.two_by_two == (2, 1, 0, 2)
    assert "60% of the 5 full texts that both read, and differed on 2. Only one of them" in str(agreement)
    assert (conflicts(review.ledger, FULL_TEXT), differing_reasons(review.ledger, FULL_TEXT)) == (
        [2, 3, 6],
        [4],
    )
    with pytest.raises(UserError, match="main reason"):
        settle(review, 3, "exclude", FULL_TEXT)
    settle(review, 4, "exclude", FULL_TEXT, "Wrong population")
    record = review.record(4)
    assert (record.verdict, record.full_text_reason) == ("include", "Wrong population")
    assert len([vote for vote in record.votes if vote.stage is FULL_TEXT]) == 3
    assert differing_reasons(review.ledger, FULL_TEXT) == []
    assert verbs.agreements(review.ledger, FULL_TEXT) == [agreement]


def test_a_verdict_on_a_report_that_is_no_longer_sought_is_pointed_out(review, copy):
    judge(copy, [1], "include")
    verbs.decide(review, [1], "exclude")
    assert "because the abstract is not included: 1." in str(take_back(review, copy.path, None))


def test_an_abstract_judged_in_a_copy_of_the_full_texts_is_a_conflict_but_no_blind_vote(review, copy):
    verbs.decide(copy, theirs(copy, [1]), "exclude")
    assert verbs.merge(review, copy.path).open_conflicts == 1
    assert verbs.agreements(review.ledger) == []


def test_a_note_names_its_authors_once_it_has_a_colleagues_words(review, copy):
    verbs.annotate(review, 1, "Ours")
    assert signed_note(review.ledger, 1, "Reviewer A") == "Ours"
    verbs.annotate(copy, *theirs(copy, [1]), "Theirs")
    verbs.paste_abstract(copy, *theirs(copy, [2]), "Another abstract.")
    assert "they edited, which stay as they are here: 1." in str(take_back(review, copy.path, None))
    assert signed_note(review.ledger, 1, "Reviewer A") == "Reviewer A: Ours\nReviewer B: Theirs"


def test_a_copy_screened_under_our_own_name_can_be_put_down_to_the_colleague(review, copy):
    copy.reviewer = "reviewer a"
    judge(review, [1, 2], "include")
    judge(copy, [1], "include")
    with pytest.raises(SameName):
        take_back(review, copy.path, None)
    take_back(review, copy.path, "Reviewer C")
    judge(copy, [2], "include")
    take_back(review, copy.path, None)
    [agreement] = verbs.agreements(review.ledger, FULL_TEXT)
    assert (agreement.second, agreement.both_read) == ("Reviewer C", 2)


@pytest.mark.parametrize("suffix", [".csv", ".ris", ".xlsx", ".jsonl"])
def test_an_export_is_adopted_with_both_stages_and_every_vote(review, copy, review_of, tmp_path, suffix):
    def state(each):
        ledger = each.ledger
        standings = [(ledger.at(s).standing(id_).state, each.record(id_).votes) for s in Stage for id_ in ids]
        tables = [agreement.table for agreement in verbs.agreements(ledger, FULL_TEXT)]
        return standings, tables, reports_by_study(ledger), [each.record(id_).full_text_reason for id_ in ids]

    ids = range(1, 11)
    judge(review, [1, 2, 3], "include")
    judge(review, [4], "exclude", "Wrong outcome")
    judge(review, [5], "awaiting-classification")
    judge(review, [6], "not-retrieved")
    judge(copy, [1], "include")
    judge(copy, [2, 3, 4], "exclude", "Wrong population")
    link_reports(copy, theirs(copy, [1, 3]))
    link_reports(review, [3, 6])
    verbs.merge(review, copy.path)
    assert (1, 3, 6) in reports_by_study(review.ledger)
    settle(review, 2, "exclude", FULL_TEXT, "Not in humans")
    verbs.decide(review, [5], "exclude")
    verbs.export_records(review, path := tmp_path / f"out{suffix}")
    expected = state(review)
    for adopter in (review_of(), review):
        verbs.import_files(adopter, [path], adopt=True)
        assert state(adopter) == expected
