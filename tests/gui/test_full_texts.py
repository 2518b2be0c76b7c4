import shutil

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from picodesk.formats import read_file
from picodesk.gui._pdfview.sheets import Sheets
from picodesk.review import Background, decide
from picodesk.review._full_text.attaching import attach
from picodesk.review._full_text.indexing import index_pdfs
from picodesk.review._state.attachments import quotations
from picodesk.review._state.pdf_folder import pdf_folder
from tests.fulltext.articles import FILLER, write_article, write_pdf
from tests.fulltext.test_attaching import incoming
from tests.gui.desk import click, field, texts

METHODS = "We randomised 120 adults with migraine to sumatriptan or placebo. Envelopes were sealed."


@pytest.fixture(autouse=True)
def _no_background_jobs(monkeypatch):
    """Nothing here waits for them, and their workers would double the time."""
    monkeypatch.setattr(Background, "start", lambda self: None)


@pytest.fixture
def assessing(desk, small_review, study, tmp_path):
    """Six reports are sought. The first three have a PDF, and the third one is broken."""
    long = write_pdf(tmp_path / "long.pdf", *([(10, f"Sheet {n}. {FILLER}")] for n in range(30)))
    (tmp_path / "cut.pdf").write_bytes(long.read_bytes()[:200])
    paths = (write_article(tmp_path / "a.pdf", study(1), METHODS), long, tmp_path / "cut.pdf")
    attach(small_review, [incoming(path, id_) for id_, path in enumerate(paths, 1)])
    decide(small_review, range(1, 7), "include")
    small_review.configure(include_terms=("envelope",), population="Adults with migraine")
    desk.window.preferences.set("view/spans", "plain")
    desk.open(small_review.path)
    page = desk.page("Full texts")
    page.browser.select(order="import")
    desk.until(lambda: page.browser.record and page.browser.record.id == 1)
    return page


def marked(view, page):
    text = view.document.texts.get(page, "")
    return {(text[each.start : each.end], each.tip) for each, boxes in view.markings_on(page) if boxes}


def test_a_pdf_is_read_marked_searched_and_quoted(desk, assessing):
    reader = assessing.reading.reader
    view = reader.view
    desk.until(lambda: view.document.is_outlined and 0 in view.document.pictures)
    desk.press("Shift+G")
    assert view.page == 2
    desk.press("G")
    desk.until(lambda: ("migraine", "Criterion: Adults with migraine") in marked(view, 1))
    assert ("Envelopes", "One of your words for including") in marked(view, 1)
    desk.space.session.prefer("view/spans", "tints")
    desk.until(lambda: any("sumatriptan" in text and "Intervention" in tip for text, tip in marked(view, 1)))

    desk.press("Ctrl++")
    assert (view.zoom, view.page) == (1.15, 1)
    desk.press("Home", "Ctrl+F")
    QTest.keyClicks(reader.find_bar.words, "SEALED")
    desk.until(lambda: view.selected_text == "sealed" and view.page == 1)
    assert reader.find_bar.count.text() == "1 of 1"
    desk.press("Escape", "Q", "Shift+Q")
    desk.until(lambda: "“Envelopes were sealed.”" in texts(assessing.reading))

    def point(word, edge):
        page_text, sheet = view.document.page_texts[1], view.sheets[1]
        at = page_text.text.index(word)
        [box] = page_text.boxes_of(at, at + len(word))
        x, y = sheet.left + box[edge] * sheet.scale, sheet.top + (box.top + box.bottom) / 2 * sheet.scale
        return QPoint(
            round(x) - view.horizontalScrollBar().value(), round(y) - view.verticalScrollBar().value()
        )

    desk.press("G")
    QTest.mousePress(view.viewport(), Qt.LeftButton, pos=point("120", 0))
    QTest.mouseMove(view.viewport(), point("adults", 2))
    QTest.mouseRelease(view.viewport(), Qt.LeftButton, pos=point("adults", 2))
    desk.press("Shift+Right", "Shift+Right", "Ctrl+C", "Q")
    assert QGuiApplication.clipboard().text() == "120 adults with migraine"
    kept = [(each.text, each.pages) for each in quotations(desk.review.ledger, 1)]
    assert kept == [("120 adults with migraine", "p. 2"), ("Envelopes were sealed.", "p. 2")]

    desk.press("J")
    desk.until(lambda: view.sheets)
    index_pdfs(desk.review)
    assessing.browser.select(query='fulltext:"sheet 12"')
    desk.until(
        lambda: assessing.browser.ids == [2] and ("Sheet 12", "Matches the search") in marked(view, 12)
    )
    assessing.browser.select(query="", opening=2)
    desk.until(lambda: len(assessing.browser.ids) == 6)
    for page in range(0, 30, 5):
        view.go_to(page)
        desk.until(lambda page=page: page in view.document.page_texts)
        assert len(view.document.pictures) <= 4 and len(view.document.page_texts) <= 4
    desk.press("J")
    desk.until(lambda: "cut.pdf is damaged" in texts(reader))
    desk.press("K")
    desk.until(lambda: 25 in view.document.pictures)


def test_the_same_keys_decide_with_or_without_a_pdf(desk, assessing):
    desk.press("I", "2", "M", "O", "X", "E")
    dialog = desk.dialog("The main reason")
    assert desk.on_disk(6).full_text is None and "No PDF yet" in texts(assessing)
    field(dialog, "Or another reason").setText("Never  published")
    click(dialog, "Exclude")
    assert [(desk.on_disk(id_).full_text, desk.on_disk(id_).full_text_reason) for id_ in range(1, 7)] == [
        ("include", ""),
        ("exclude", "Wrong intervention"),
        ("awaiting-classification", ""),
        ("ongoing", ""),
        ("not-retrieved", ""),
        ("exclude", "Never published"),
    ]
    assert all(desk.on_disk(id_).verdict == "include" for id_ in range(1, 7))
    assert "Every report has a decision" in texts(assessing)
    desk.press("U", "E")
    desk.dialog("The main reason")
    desk.until(
        lambda: QApplication.focusWidget() and QApplication.focusWidget().accessibleName() == "Reasons"
    )
    QTest.keyClick(QApplication.focusWidget(), Qt.Key_4)
    assert desk.on_disk(6).full_text_reason == "Wrong outcome"
    desk.page("Screen")
    opened = desk.open_id
    desk.press("M")
    desk.page("Full texts")
    desk.until(lambda: assessing.browser.ids == [opened])


def test_the_sought_are_opened_exported_and_their_pdfs_placed(desk, assessing, study, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda address: opened.append(address.toString()))
    click(assessing, "Find the rest")
    sought = desk.dialog("Reports still to find")
    click(sought, "Open in the browser")
    click(sought, "Not retrieved")
    assert opened == ["https://doi.org/10.5555/study.4"] and desk.on_disk(5).full_text == "not-retrieved"
    click(sought, "Export as RIS")
    desk.save_as(tmp_path / "wanted.ris")
    assert [e.reference.doi[-1] for e in read_file(tmp_path / "wanted.ris").entries] == ["4", "6"]
    sought.reject()

    write_article(tmp_path / "new" / "four.pdf", study(4))
    write_pdf(tmp_path / "new" / "scan.pdf", [], [])
    desk.drop(tmp_path / "new")
    listed = desk.dialog("Attach PDFs")
    assert listed.yes.text() == "Attach 1 PDF" and not desk.on_disk(4).files
    click(listed, "Choose its reference")
    placing = desk.dialog("Which reference")
    desk.until(lambda: [record.id for record in field(placing, "References").items] == [4, 6])
    field(placing, "References").selectRow(1)
    click(placing, "It is this one")
    click(listed, "Attach 2 PDFs")
    desk.settle()
    assert (desk.on_disk(4).files, desk.on_disk(6).files) == (("four.pdf",), ("scan.pdf",))
    assessing.browser.open(6)
    assert "has no text" in texts(assessing)

    desk.menu("Save a copy")
    desk.save_as(tmp_path / "copy.picodesk")
    assert len(list(pdf_folder(tmp_path / "copy.picodesk").iterdir())) == 5


def test_a_review_without_its_folder_says_which_files_are_missing(desk, small_review, study, tmp_path):
    attach(small_review, [incoming(write_article(tmp_path / "a.pdf", study(1)), 1)])
    shutil.rmtree(pdf_folder(small_review.path))
    desk.open(small_review.path)
    desk.until(lambda: "a.pdf is missing from the folder review-1.pdfs" in texts(desk.space))


@pytest.mark.parametrize("zoom", [0.5, 1, 3])
def test_a_place_on_a_page_is_found_again_at_any_zoom(zoom):
    sheets = Sheets([(595, 842), (842, 595), (1, 900_000), (595, 842)], 700, zoom)
    for page in (0, 1, 3):
        assert sheets.place_at(sheets.y_of(page, 100)) == (page, pytest.approx(100, abs=2))
    assert (sheets.width > 700) == (zoom > 1)
