import csv
import gzip

import rispy

from picodesk.domain import Verdict
from picodesk.review import SCREENED, Review, State, decide, finished_on
from picodesk.store import Route
from tests.gui.desk import choose, click, field, texts


def export(desk, path, records, kind):
    desk.press("Ctrl+E")
    dialog = desk.dialog("Export")
    choose(field(dialog, "Records"), records)
    choose(field(dialog, "Format"), kind)
    click(dialog, "Export")
    desk.save_as(path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file)) if kind == "CSV" else rispy.load(file)


def test_a_search_and_the_hand_over_are_exported(screening, tmp_path):
    screening.press("I", "M", "E")
    assert len(export(screening, tmp_path / "kept.ris", "What you kept", "RIS")) == 2
    screening.search("placebo")
    assert len(export(screening, tmp_path / "found.csv", "This list", "CSV")) == len(screening.browser.ids)


def test_a_sample_bounds_the_missed_and_finishing_leads_to_the_report(screening, tmp_path):
    screening.press("I", "E", "E")
    screening.menu("Draw a random sample")
    dialog = screening.dialog("Random sample")
    field(dialog, "Sample size").setValue(4)
    click(dialog, "Draw")
    screening.settle()
    screening.press("E", "E", "E", "E")
    page = screening.page("Progress")
    screening.until(lambda: "at most" in page.sample.text() and page.recall.series)
    assert max(page.recall.series[0].points) == (7, 1)
    assert page.heading.text() == "Keep screening"
    click(page, "Finish screening")
    dialog = screening.dialog("Finish screening")
    assert "title-only" in texts(dialog)
    click(dialog, "Finish anyway")
    assert finished_on(screening.review)
    dialog = screening.dialog("Report")
    choose(field(dialog, "Save as"), "Whole report, HTML")
    click(dialog, "Save")
    screening.save_as(tmp_path / "report.html")
    assert "not met" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_colleague_screens_a_blind_copy_and_a_conflict_is_settled(screening, sample, tmp_path):
    copy = tmp_path / "colleague.picodesk"
    screening.press("I", "E", "E")
    screening.menu("Save a blind copy")
    dialog = screening.dialog("Save a blind copy")
    choose(field(dialog, "From"), "Those I have screened")
    click(dialog, "Save")
    screening.save_as(copy)

    screening.open(copy)
    dialog = screening.dialog("Who is screening")
    field(dialog, "Your name").setText("Reviewer B")
    click(dialog, "Start")
    assert len(screening.browser.ids) == 3
    screening.press("1", "1", "1")

    screening.open(sample)
    page = screening.page("Second reviewer")
    click(page, "Merge")
    screening.pick(copy)
    screening.dialog("Merged").reject()
    screening.until(lambda: "67% of the 3" in page.agreement.text())
    assert "Reviewer B\nExclude: Wrong population" in texts(page)
    screening.press("I")
    assert screening.review.ledger.count({State.CONFLICT}) == 0
    screening.until(lambda: "Excludes overturned: 1" in page.agreement.text())


def test_triptans_from_import_to_export(desk, shared_data, tmp_path):
    source = shared_data / "screening" / "derp" / "triptans.csv.gz"
    with gzip.open(source, "rt", encoding="utf-8", newline="") as file:
        relevant = {
            row for row, cells in enumerate(csv.DictReader(file), 1) if cells["label_abstract"] == "1"
        }
    click(desk.window, "New review")
    desk.pick(tmp_path / "Triptans")
    click(desk.dialog("What is this review about"), "Skip")
    assert "671 records read" in desk.import_files(source)

    def screen(count):
        decided = []
        for _ in range(count):
            decided.append(desk.open_id)
            desk.press("I" if desk.open_id in relevant else "E")
        return decided

    desk.until(lambda: len(desk.review.file.derived.done("spans")) == 671)
    desk.search('P:migraine I:sumatriptan O:"relief"')
    assert {span.element for span in desk.browser.record.spans} == {"P", "I", "O"}
    decided = screen(5)
    desk.press("Ctrl+F", "Escape")
    desk.settle()
    for _ in range(4):
        decided += screen(25)
        desk.press("R")
        desk.until(lambda: desk.review.scores.decided == desk.review.ledger.count(SCREENED))
        desk.settle()
    assert len(relevant & set(decided[30:])) / 75 > 1.5 * len(relevant) / 671

    rows = export(desk, tmp_path / "all.csv", "Everything", "CSV")
    assert len(rows) == len(export(desk, tmp_path / "all.ris", "Everything", "RIS")) == 671
    verdicts = {number: row["decision"] for number, row in enumerate(rows, 1) if row["decision"]}
    assert verdicts == {id_: "include" if id_ in relevant else "exclude" for id_ in decided}

    with Review(desk.review.path) as other:
        for verdict, ids in ((Verdict.INCLUDE, relevant), (Verdict.EXCLUDE, set(range(1, 672)) - relevant)):
            decide(other, sorted(ids), verdict, Route.COMMAND)
    desk.until(lambda: not desk.review.ledger.counts[State.UNDECIDED])
    page = desk.page("Insights")
    desk.until(lambda: page.table.items)
    words = [(word.element, word.lemma) for word in page.table.items]
    page.table.selectRow(words.index(("P", "migraine")))
    click(page, "Search for it")
    assert desk.lists.search.text() == "P:migraine"


def test_an_updated_search_withdraws_the_advice_to_stop(screening, tmp_path):
    status = screening.space.status
    while screening.browser.record:
        screening.press("E")
    screening.until(lambda: "Every reference has been screened" in status.message.toolTip())
    (tmp_path / "update.csv").write_text("Title,Abstract\nYoga for knee pain,Forty adults did yoga.\n")
    screening.import_files(tmp_path / "update.csv")
    assert "Every reference" not in status.message.toolTip()
    screening.until(lambda: status.advice.text() == "Keep screening")
    assert len(screening.browser.ids) == 1
