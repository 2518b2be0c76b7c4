from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from picodesk.review import Review
from picodesk.review._studies import columns
from picodesk.review._studies.evidence import row_of
from picodesk.review._studies.linking import link_reports
from tests.gui.desk import click, field, texts
from tests.report.test_studies import ABSTRACT, assess, linked, tag


@pytest.fixture
def page(desk, review_of, study, monkeypatch):
    """Three included reports, of which the last two give one registration number."""
    references = [
        study(n, authors=(f"{name}, A.",), year=2020) for n, name in enumerate(["Abe", "Bo", "Cy"], 1)
    ]
    references[0] = replace(references[0], abstract=ABSTRACT)
    references[1:] = [replace(each, abstract=f"{each.abstract} NCT01234567") for each in references[1:]]
    assess(review := review_of(references), [1, 2, 3])
    tag(review, 1)
    # The tagger would replace those spans.
    monkeypatch.setattr("picodesk.review.Background.start", lambda self: None)
    desk.open(review.path)
    return turn(desk, desk.page("Studies"), 0)


def turn(desk, page, tab=None):
    page.tabs.setCurrentIndex(page.tabs.currentIndex() if tab is None else tab)
    desk.until(lambda: not page.is_reading)
    return page


def saved(desk, ref_id):
    with Review(desk.review.path) as review:
        return row_of(review, ref_id).cells


def test_reports_are_linked_from_a_suggestion_or_by_name_and_undone(desk, page):
    turn(desk, page, 1)
    assert "NCT01234567" in texts(page)
    desk.press("Y")
    assert "No links to suggest" in texts(turn(desk, page))
    assert "2 studies in 3 reports" in texts(turn(desk, page, 0))
    desk.press("L")
    dialog = desk.dialog("Link to another study")
    QTest.keyClicks(field(dialog, "Find the study"), "cy 2020")
    click(dialog, "Link")
    assert "1 study in 3 reports" in texts(turn(desk, page))
    click(page, "Unlink")
    assert linked(desk.review) == [[2, 3]]
    desk.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert "3 studies in 3 reports" in texts(turn(desk, page))


def test_cells_are_confirmed_and_edited_by_keyboard(desk, page):
    turn(desk, page, 2)
    assert "18 unchecked cells" in texts(page)
    desk.press("Return", "Escape", "Right", "Y", "Return")
    QTest.keyClicks(editor := QApplication.focusWidget(), "any young adult")
    QTest.keyClick(editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyClicks(editor, "in Iowa")
    # A click leaves the keyboard in the editor.
    click(page, "Confirm the row")
    assert [cell.text for cell in saved(desk, 1).values()][1:4] == [
        "240",
        "any young adult\nin Iowa",
        "sumatriptan",
    ]
    assert "12 unchecked cells" in texts(page)
    assert page.evidence.cell_name.text() == "Bo 2020 · Design · Unchecked"
    desk.press("Ctrl+Z")
    assert "16 unchecked cells" in texts(page)


def test_a_new_column_takes_text_and_too_long_a_text_is_not_lost(desk, page):
    turn(desk, page, 2).evidence.columns_menu.aboutToShow.emit()
    page.evidence.columns_menu.actions()[0].trigger()
    dialog = desk.dialog("Add a column")
    field(dialog, "Heading").setText("Country")
    click(dialog, "Save")
    turn(desk, page)
    desk.press("Return")
    QApplication.focusWidget().insertPlainText("x" * 10_001)
    desk.press("Return")
    dialog = desk.dialog("That was not saved")
    assert len(field(dialog, "Country").toPlainText()) == 10_001
    field(dialog, "Country").setPlainText("Chile")
    click(dialog, "Save")
    assert list(saved(desk, 1).values())[-1].text == "Chile"


def test_a_cell_of_the_map_opens_its_studies(desk, page):
    assert "Sumatriptan and Pain relief: 1 study" in texts(turn(desk, page, 3))
    desk.press("Return", "Return")
    row, column = turn(desk, page).evidence.grid.chosen()
    assert (page.view, row.study.name, column) == (page.evidence, "Abe 2020", columns.INTERVENTION)
    desk.press("O")
    desk.until(lambda: (record := desk.space.pages["Full texts"].browser.record) and record.id == 1)
    turn(desk, desk.page("Studies"))
    desk.press("A")
    assert all(cell.checked for cell in saved(desk, 1).values())
    assert desk.on_disk(1).full_text == "include"


def test_the_diagram_follows_the_review(desk, page):
    picture = turn(desk, page, 4).diagram.picture
    assert "Studies included in review: 3." in picture.accessibleDescription()
    link_reports(desk.review, [2, 3])
    click(turn(desk, page), "Copy the picture")
    assert "Studies included in review: 2." in picture.accessibleDescription()
    assert QApplication.clipboard().image().size() == picture.image.size()
