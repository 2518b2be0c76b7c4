import pytest
from PySide6.QtWidgets import QCheckBox

from picodesk.review import Review, State, doubtful_pairs
from tests.gui.desk import choose, click, field, texts

TRIAL = "Sumatriptan for acute migraine in adults: a randomised trial"


def ris(path, *records):
    lines = (
        ["TY  - JOUR", *(f"{tag}  - {value}" for tag, value in record.items()), "ER  - "]
        for record in records
    )
    path.write_text("\n".join(line for record in lines for line in record), encoding="utf-8")
    return path


@pytest.fixture
def blank(desk, tmp_path):
    Review.create(tmp_path / "blank.picodesk").close()
    desk.open(tmp_path / "blank.picodesk")
    return desk


def test_files_dropped_on_the_start_page_make_a_review_with_its_criteria(desk, tmp_path):
    first = ris(
        tmp_path / "a.ris", {"TI": "Knee braces in runners"}, {"TI": "A known study", "DO": "10.5555/k.1"}
    )
    second = ris(tmp_path / "b.ris", {"TI": "Yoga for back pain", "AB": "Forty adults did yoga."})
    (tmp_path / "empty.ris").touch()
    desk.drop(first, second, tmp_path / "empty.ris")
    desk.pick(tmp_path / "Review v1.2")
    dialog = desk.dialog("What is this review about")
    field(dialog, "Question").setPlainText("Does yoga ease back pain?")
    field(dialog, "Known includes").setPlainText("https://doi.org/10.5555/k.1")
    field(dialog, "Your name").setText("Reviewer A")
    click(dialog, "Save")
    dialog = desk.dialog("Import references")
    assert "empty.ris is empty" in texts(dialog)
    field(dialog, "Database name").setText("Embase")
    click(dialog, "Import 3 records")
    report = texts(desk.dialog("Imported"))
    assert "a.ris: 2 records read, 2 without an abstract" in report
    assert "b.ris: 1 record read, 0 without an abstract" in report
    assert desk.review.path.name == "Review v1.2.picodesk"
    assert [source.name for source in desk.review.ledger.sources] == ["Embase", "b.ris"]
    desk.until(lambda: desk.review.ledger.counts[State.INCLUDE])
    assert desk.on_disk(2).reviewer == "Reviewer A"
    desk.until(lambda: desk.review.scores.mode == "criteria")
    assert desk.review.scores.by_id[3] > desk.review.scores.by_id[1]


def test_a_file_that_cannot_be_read_changes_nothing(blank, tmp_path):
    (tmp_path / "photo.ris").write_bytes(bytes(range(256)) * 20)
    blank.drop(tmp_path / "photo.ris")
    assert "photo.ris" in texts(blank.dialog("Nothing was imported"))
    assert not blank.review.ledger.sources


def test_unknown_columns_are_matched_and_decisions_adopted_only_when_asked(blank, tmp_path):
    (tmp_path / "own.csv").write_text(
        "Kopf,Inhalt,Urteil\nYoga,Adults did yoga.,include\nTea,Some drank tea.,\n"
    )
    blank.drop(tmp_path / "own.csv")
    dialog = blank.dialog("Match the columns")
    for name, column in (("Title", "Kopf"), ("Abstract", "Inhalt"), ("Decision", "Urteil")):
        choose(field(dialog, name), column)
    click(dialog, "Use these")
    dialog = blank.dialog("Import references")
    adopt = next(box for box in dialog.findChildren(QCheckBox) if box.text().startswith("Adopt"))
    assert not adopt.isChecked()
    adopt.click()
    click(dialog, "Import")
    blank.dialog("Imported")
    records = [blank.on_disk(1), blank.on_disk(2)]
    assert [(r.reference.title, r.verdict) for r in records] == [("Yoga", "include"), ("Tea", None)]


def test_another_encoding_is_chosen_by_how_the_file_reads(blank, tmp_path):
    (tmp_path / "ru.csv").write_bytes("Title,Abstract\nЧай при мигрени,Помог.\n".encode("cp1251"))
    blank.drop(tmp_path / "ru.csv")
    dialog = blank.dialog("Import references")
    field(dialog, "Database name").setText("eLibrary")
    click(dialog, "Encoding")
    dialog = blank.dialog("Choose the encoding")
    table = field(dialog, "Encodings")
    model = table.model()
    table.selectRow(next(at for at in range(model.rowCount()) if "Чай" in model.index(at, 1).data()))
    click(dialog, "Use this")
    click(blank.dialog("Import references"), "Import")
    blank.dialog("Imported")
    assert (blank.on_disk(1).reference.title, blank.on_disk(1).source) == ("Чай при мигрени", "eLibrary")


def test_an_import_is_described_and_then_removed_after_a_warning(screening):
    screening.press("I")
    screening.menu("Sources")
    dialog = screening.dialog("Sources")
    choose(field(dialog, "Kind of source"), "Register")
    click(dialog, "Searched on")
    click(dialog, "Save")
    source = screening.review.ledger.sources[0]
    assert (source.kind, len(source.search_date)) == ("register", 10)
    screening.menu("Sources")
    click(screening.dialog("Sources"), "Remove")
    dialog = screening.dialog("Remove an import")
    assert "You have decided on 1" in texts(dialog)
    click(dialog, "Remove")
    screening.until(screening.space.welcome.isVisible)
    assert not screening.review.ledger.outlines


def test_a_pasted_abstract_is_tagged(blank, tmp_path):
    blank.import_files(ris(tmp_path / "a.ris", {"TI": "A trial"}))
    click(blank.reading, "Paste one in")
    dialog = blank.dialog("Paste an abstract")
    text = "We randomly assigned 120 women with migraine to sumatriptan or placebo, and measured pain relief."
    field(dialog, "Abstract").setPlainText(text)
    click(dialog, "Save")
    blank.until(lambda: any(span.field == "abstract" for span in blank.browser.record.spans))


def test_duplicates_are_judged_side_by_side_and_by_one_key(blank, tmp_path):
    same = {"TI": TRIAL, "AU": "Example, A", "PY": "2001"}
    conference = same | {"JO": "Meeting abstracts", "DO": "10.5555/meeting"}
    paper = same | {"JO": "Journal of Trials", "DO": "10.5555/paper", "AB": "A trial."}
    blank.import_files(ris(tmp_path / "a.ris", paper, conference, {"TI": "Yoga for back pain"}))
    assert len(doubtful_pairs(blank.review.ledger)) == 1
    page = blank.page("Duplicates")
    assert "Meeting abstracts" in page.comparison.toPlainText()
    blank.press("N")
    assert (doubtful_pairs(blank.review.ledger), blank.review.ledger.duplicates) == ([], 0)
    blank.press("Ctrl+Z")
    blank.until(lambda: page.table.items)
    blank.press("Y")
    assert blank.review.ledger.duplicates == 1
    page.kinds.setCurrentIndex(1)
    blank.press("N")
    assert blank.review.ledger.duplicates == 0

    blank.browser.reveal(2)
    blank.settle()
    blank.press("D")
    blank.until(lambda: blank.review.ledger.duplicates)
    blank.settle()
    assert sorted(blank.browser.ids) == [1, 3]
    assert blank.on_disk(2).verdict is None


def test_the_sample_is_tagged_in_the_background_and_can_be_paused(desk):
    click(desk.window, "Try the sample")
    desk.menu("Pause or resume")
    desk.until(lambda: desk.browser.record)
    desk.search("P:migraine")
    assert "cannot yet see" in texts(desk.lists)
    assert "Tagging is paused" in texts(desk.space.status)
    click(desk.space.status, "Resume")
    desk.until(lambda: desk.browser.ids and not desk.browser.listing.unseen)
    assert desk.browser.record.spans


def test_a_new_review_never_replaces_another(screening, sample):
    screening.press("I", "Ctrl+N")
    screening.pick(sample)
    assert "never replaces" in texts(screening.dialog("Where to keep"))
    with Review(sample) as review:
        assert review.ledger.counts[State.INCLUDE] == 1
