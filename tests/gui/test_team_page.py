from picodesk import review as verbs
from picodesk.domain import Stage
from picodesk.review import Review
from picodesk.review._full_text.attaching import attach, quote
from picodesk.review._full_text.finding import find_pdfs
from picodesk.review._state.attachments import attachments
from tests.fulltext.articles import write_article
from tests.gui.desk import choose, click, field, texts
from tests.review.test_two_reviewers_at_full_text import judge, theirs


def test_full_texts_go_out_with_their_pdfs_and_conflicts_are_settled(desk, small_review, study, tmp_path):
    review, path = small_review, tmp_path / "copy.picodesk"
    review.configure(exclusion=("Under-18s",))
    verbs.decide(review, [1, 2, 3], "include")
    attach(review, find_pdfs(review, [write_article(tmp_path / "one.pdf", study(1))], 1))
    judge(review, [1, 3], "include")
    judge(review, [2], "exclude", "Wrong outcome")
    desk.open(review.path)
    page = desk.page("Second reviewer")
    choose(page.stages, "Full texts")
    click(page, "Save a blind copy")
    dialog = desk.dialog("Save a blind copy")
    assert "3 reports, 1 with a PDF" in texts(dialog)
    click(dialog, "Save")
    desk.pick(path)
    dialog = desk.dialog("Saved")
    assert "the folder copy.pdfs, with 1 PDF" in texts(dialog)
    dialog.reject()
    desk.until(lambda: "still out" in texts(page))

    with Review(path, review.reviewer) as copy:
        judge(copy, [1, 2], "exclude", "Wrong population")
        judge(copy, [3], "include")
        [first] = theirs(copy, [1])
        quote(copy, first, attachments(copy.ledger, first)[0], "Children only", (1, 0), (1, 13))
    click(page, "Merge")
    desk.pick(path)
    dialog = desk.dialog("Who screened this copy")
    field(dialog, "Their name").setText("Reviewer B")
    click(dialog, "Merge")
    desk.dialog("Merged").reject()
    desk.until(lambda: "Reviewer A and Reviewer B agreed on 67% of the 3 full texts" in texts(page))
    for words in (
        "1 open conflict, and 1 excluded for",
        "Reviewer B quoted p. 2: “Children only”",
        "Under-18s",
    ):
        assert words in texts(page)

    desk.press("O")
    assert desk.on_disk(1).full_text == "ongoing"
    desk.menu("Undo")
    desk.page("Second reviewer")
    desk.press("E", "E")
    assert desk.on_disk(1).full_text_reason == "Wrong population"
    # The two gave different reasons, so neither is chosen for the one who settles.
    assert len(desk.review.ledger.at(Stage.FULL_TEXT).standing(2).deciding) == 2
    page.conflict.reason.hidePopup()
    choose(page.conflict.reason, "Wrong population")
    click(page, "Exclude")
    assert (desk.on_disk(2).full_text_reason, desk.on_disk(2).verdict) == ("Wrong population", "include")
    assert "No open conflicts" in texts(page)
