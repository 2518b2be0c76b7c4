import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from picodesk.domain import Record, Reference
from picodesk.gui._dialogs.tags import rename_tag
from picodesk.gui._wording import badge, byline, citation, surname
from picodesk.review import State
from picodesk.review._screening.annotating import change_tags
from picodesk.review._state.update import update_of
from tests.gui.desk import choose, click, field, texts


def click_row(desk, row, modifier=Qt.NoModifier):
    view = desk.lists.list
    QTest.mouseClick(
        view.viewport(), Qt.LeftButton, modifier, view.visualRect(view.model().index(row, 0)).center()
    )


def count(desk, key):
    item = desk.space.screening.sidebar.items_by_key.get(key)
    return item and item.text(1)


def test_a_selection_is_tagged_decided_and_found_again_in_the_sidebar(screening):
    desk, browser = screening, screening.browser
    desk.press("Shift+Down", "Shift+Down")
    picked = browser.ids[:3]
    assert (browser.picked, "3 selected" in texts(desk.lists)) == (picked, True)
    desk.press("N")
    dialog = desk.dialog("Tag 3 references")
    field(dialog, "New tags").setText("a&b <i>")
    click(dialog, "Save")
    browser.refresh()
    desk.settle()
    assert sorted(browser.ids[index.row()] for index in desk.lists.list.selectedIndexes()) == sorted(picked)
    desk.press("2")
    reason = desk.review.settings.reasons[1]
    assert {desk.on_disk(id_).reasons for id_ in picked} == {(reason,)}
    assert (browser.picked, "selected" in texts(desk.lists)) == ([], False)
    desk.until(lambda: count(desk, "tag:a&b <i>") == count(desk, f"reason:{reason}") == "3")
    desk.show_list(f"reason:{reason}")
    assert sorted(browser.ids) == sorted(picked)
    desk.press("Ctrl+Z")
    assert count(desk, f"reason:{reason}") == "0"


def test_a_key_only_ever_decides_what_looks_selected(screening):
    desk, browser = screening, screening.browser
    click_row(desk, 2, Qt.ControlModifier)
    assert browser.picked == [browser.ids[0], browser.ids[2]]
    click_row(desk, 2, Qt.ControlModifier)
    desk.until(lambda: browser.chosen == browser.ids[:1])
    desk.press("Ctrl+A", "E")
    dialog = desk.dialog("Decide on")
    assert "only if you have read them" in texts(dialog)
    dialog.reject()
    desk.press("Esc")
    assert (browser.picked, len(desk.lists.list.selectedIndexes())) == ([], 1)
    assert not desk.review.ledger.standings


def test_a_pasted_reference_is_added_corrected_and_restored(screening):
    desk = screening
    desk.menu("Add a reference")
    dialog = desk.dialog("Add a reference")
    field(dialog, "Paste a reference").setPlainText(
        "Writer A. Tea for migraine. Headache Rep. 2019;12(3):45-9."
    )
    field(dialog, "Year").setText("201")
    click(dialog, "Add")
    assert "four digits" in texts(dialog)
    field(dialog, "Year").setText("2018")
    click(dialog, "Add")
    desk.until(lambda: desk.browser.record.reference.title == "Tea for migraine")
    desk.until(lambda: count(desk, "by-hand") == "1")
    desk.menu("Edit the citation")
    dialog = desk.dialog("Edit the citation")
    field(dialog, "Volume").setText("13")
    click(dialog, "Save")
    desk.until(lambda: "2018;13(3):45-9" in texts(desk.reading) and "edited: Volume" in texts(desk.reading))
    desk.menu("Edit the citation")
    dialog = desk.dialog("Edit the citation")
    assert "Volume was: 12" in texts(dialog)
    click(dialog, "Restore")
    click(dialog, "Save")
    assert desk.on_disk(desk.open_id).reference.volume == "12"
    desk.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    desk.settle()
    assert (count(desk, "by-hand"), desk.browser.record.reference.title == "Tea for migraine") == (
        None,
        False,
    )


def test_an_update_starts_from_another_tools_file_of_includes(desk, review_of, export_of, study):
    desk.open(review_of().path)
    desk.menu("Start an update")
    click(desk.dialog("Start an update"), "Import the earlier")
    desk.pick(export_of(map(study, [1, 2])))
    dialog = desk.dialog("Import references")
    choose(field(dialog, "Screened already"), "All included")
    click(dialog, "Import")
    click(desk.dialog("Imported"), "Go on")
    click(desk.dialog("Start an update"), "Start the update")
    click(desk.dialog("The update has started"), "Import the new search")
    desk.pick(export_of(map(study, [2, 3])))
    click(dialog := desk.dialog("Import references"), "Add the search strategy")
    search = desk.dialog("Search strategy")
    field(search, "Platform").setText("Ovid")
    field(search, "Strategy").setPlainText("1 exp Tea/\n2 limit 1 to humans")
    click(search, "Keep")
    click(dialog, "Import")
    assert "Screened in the previous version: 1. Not screened before: 1." in texts(desk.dialog("Imported"))
    desk.settle()
    [source] = update_of(desk.review.ledger).sources
    assert (source.platform, source.strategy) == ("Ovid", "1 exp Tea/\n2 limit 1 to humans")
    assert (desk.browser.ids, desk.review.ledger.counts[State.INCLUDE]) == ([4], 2)


@pytest.mark.parametrize(
    ("shown", "forms"),
    [
        ("Salonen", ["Salonen, R.", "R Salonen", "Salonen RAB", "Reijo A. Salonen", "Reijo Salonen Jr."]),
        ("van der Berg", ["van der Berg, A.", "van der Berg AB", "Anna van der Berg", "A. van der Berg"]),
        ("García López", ["García López, María", "García López M"]),
        ("LI", ["LI, X", "LI X", "X. LI"]),
        ("The Migraine Study Group", ["The Migraine Study Group"]),
    ],
)
def test_the_list_names_an_author_alike_however_the_file_wrote_it(shown, forms):
    assert set(map(surname, forms)) == {shown}


def test_a_register_entry_shows_its_number_and_is_no_review():
    entry = Reference("A trial", authors=("NCT01234567",), year=2015, journal="ClinicalTrials.gov")
    assert byline(entry) == "NCT01234567 · 2015 · ClinicalTrials.gov"
    assert citation(entry) == "NCT01234567. ClinicalTrials.gov. 2015"
    assert badge(Record(1, entry, study_types={"review": 0.9})) == "Register entry"


def test_a_tag_is_renamed_wherever_it_is(screening):
    desk = screening
    ids = desk.browser.ids[:2]
    change_tags(desk.review, ids, ["old", "other"])
    rename_tag(desk.space, desk.space.session, "old")
    field(dialog := desk.dialog("Rename the tag"), "Name").setText("new")
    click(dialog, "Rename")
    desk.until(lambda: (count(desk, "tag:old"), count(desk, "tag:new")) == (None, "2"))
    assert desk.on_disk(ids[1]).tags == ("other", "new")
