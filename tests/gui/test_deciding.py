import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from picodesk.domain import Explanation, WeightedTerm
from picodesk.review import State, history
from picodesk.text import content_lemmas
from tests.gui.desk import click, field, texts


@pytest.mark.parametrize(("key", "verdict"), [("I", "include"), ("M", "maybe"), ("E", "exclude")])
def test_a_decision_is_on_the_disk_before_the_next_abstract_opens(screening, key, verdict):
    first, second = screening.browser.ids[:2]
    seen = []
    screening.browser.opened.connect(
        lambda: seen.append((screening.open_id, screening.on_disk(first).verdict))
    )
    screening.press(key)
    assert seen[0] == (second, verdict)
    assert first not in screening.browser.ids


def test_buttons_and_number_keys_decide_with_reasons(screening):
    first, second, third = screening.browser.ids[:3]
    click(screening.reading.bar, "Include")
    screening.press("2")
    click(screening.reading.bar, "5  Wrong study")
    assert screening.on_disk(first).verdict == "include"
    assert screening.on_disk(second).reasons == ("Wrong intervention",)
    assert screening.on_disk(third).reasons == ("Wrong study design",)
    assert not any(button.isChecked() for button in screening.reading.bar.verdicts.values())


def test_edited_reasons_take_the_keys(screening):
    screening.menu("Exclusion reasons")
    dialog = screening.dialog("Exclusion reasons")
    field(dialog, "Exclusion reasons").setPlainText("\n".join(map(str, range(10))))
    click(dialog, "Save")
    assert "a key for 9 reasons" in texts(dialog)
    field(dialog, "Exclusion reasons").setPlainText("Too short\n\nR&D only")
    click(dialog, "Save")
    first = screening.open_id
    screening.press("3")
    assert screening.open_id == first
    screening.press("2")
    assert screening.on_disk(first).reasons == ("R&D only",)


def test_undo_and_redo_are_named_and_return_to_the_reference(screening):
    first = screening.open_id
    screening.press("E")
    assert screening.action("Undo").text().endswith(f"Exclude #{first}")
    screening.press("Ctrl+Z")
    assert (screening.open_id, screening.on_disk(first).verdict) == (first, None)
    assert screening.action("Redo").text().endswith(f"Exclude #{first}")
    screening.press("Ctrl+Y")
    screening.settle()
    assert screening.on_disk(first).verdict == "exclude"
    assert first not in screening.browser.ids


def test_a_held_key_decides_once(screening):
    screening.press("E")
    for _ in range(5):
        repeat = QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key_E, Qt.NoModifier, "e", True)
        QApplication.sendEvent(screening.lists.list, repeat)
    assert screening.review.ledger.counts[State.EXCLUDE] == 1
    assert not any(screening.action(name).autoRepeat() for name in ("Include", "Maybe", "Exclude", "Skip"))


def test_keys_do_not_decide_while_typing_or_on_another_page(screening):
    screening.press("Ctrl+F")
    QTest.keyClicks(screening.lists.search, "time1")
    screening.page("Progress")
    screening.press("I", "1")
    assert not history(screening.review)


def test_a_rerank_reorders_the_list_and_keeps_the_open_abstract(screening):
    assert "order is random" in texts(screening.lists)
    screening.press("I", "E")
    reading, before = screening.open_id, list(screening.browser.ids)
    screening.until(lambda: screening.review.scores.mode == "model" and screening.browser.ids != before)
    assert screening.open_id == screening.browser.ids[0] == reading
    scores = [screening.review.scores.by_id[id_] for id_ in screening.browser.ids[1:]]
    assert scores == sorted(scores, reverse=True)
    assert "order is random" not in texts(screening.lists)

    screening.search("sumatriptan placebo")
    screening.press("W")
    screening.until(lambda: screening.reading.why.blocks.values)
    assert {"Wording", "Population", "Intervention", "Outcome"} <= dict(
        screening.reading.why.blocks.values
    ).keys()
    assert {mark.kind for mark in screening.reading.reader.texts["abstract"]._marks} & {"for", "against"}
    bars = screening.reading.why.blocks
    tips = set()
    for row in range(len(bars.values)):
        at = QPoint(5, round((row + 0.5) * bars.height() / len(bars.values)))
        QApplication.sendEvent(bars, QHelpEvent(QEvent.Type.ToolTip, at, bars.mapToGlobal(at)))
        tips.add(QToolTip.text())
    assert len(tips - {""}) == len(bars.values)


def test_a_word_too_weak_to_matter_is_neither_listed_nor_underlined(screening):
    screening.press("W")
    abstract = screening.browser.record.reference.abstract
    weak, faint = list(dict.fromkeys(content_lemmas(abstract)))[:2]
    against = (WeightedTerm(weak, "Text", -0.004), WeightedTerm(faint, "Text", -0.0004))
    screening.browser.session.explained.emit((screening.open_id, Explanation((("Text", 0.0),), (), against)))
    assert screening.reading.why.texts["Words against (dashed)"].text() == weak
    marks = screening.reading.reader.texts["abstract"]._marks
    assert {lemma for m in marks for lemma in content_lemmas(abstract[m.start : m.end])} == {weak}


def test_only_decisions_from_the_top_of_the_plain_queue_count_as_the_queue(screening):
    screening.press("E")
    screening.browser.step(30)
    screening.press("E")
    screening.search("migraine")
    screening.press("E", "Ctrl+F", "Escape")
    screening.show_list("all")
    screening.press("M")
    assert [d.route for d in reversed(history(screening.review))] == ["queue", "filter", "search", "filter"]


def test_skipped_references_are_offered_at_the_end(screening):
    skipped = screening.open_id
    screening.press("S")
    while screening.browser.record:
        screening.press("E")
    click(screening.reading, "Screen the skipped")
    screening.settle()
    assert screening.browser.ids == [skipped]


def test_a_second_pass_changes_maybes_in_place(screening):
    screening.press("M", "M")
    screening.menu("Go through the Maybes")
    screening.settle()
    first, second = screening.browser.ids
    screening.press("I")
    assert (screening.open_id, screening.browser.ids) == (second, [first, second])
    assert screening.on_disk(first).verdict == "include"


def test_notes_and_tags_are_saved_and_shown(screening):
    screening.press("N")
    dialog = screening.dialog("Note")
    field(dialog, "Note").setPlainText("<b>ask</b> the authors")
    field(dialog, "Tags").setText("background, later")
    click(dialog, "Save")
    saved = screening.on_disk(screening.open_id)
    assert (saved.note, saved.tags) == ("<b>ask</b> the authors", ("background", "later"))
    assert "<b>ask</b> the authors" in texts(screening.reading)


def test_history_finds_and_changes_a_decision(screening):
    first = screening.open_id
    screening.press("4", "I")
    page = screening.page("History")
    screening.until(lambda: len(page.table.items) == 2)
    page.search.setText("wrong OUTCOME")
    screening.until(lambda: len(page.table.items) == 1)
    screening.press("M")
    assert screening.on_disk(first).verdict == "maybe"


def test_position_and_view_come_back(screening, sample):
    screening.show_list("all")
    screening.search("placebo")
    usual = screening.reading.reader.texts["abstract"].font().pointSizeF()
    screening.press("J", "J", "P", "Ctrl+=")
    reading, size = screening.open_id, screening.reading.reader.texts["abstract"].font().pointSizeF()
    screening.press("Ctrl+W")
    click(screening.window, sample.stem)
    screening.settle()
    assert (screening.open_id, screening.lists.search.text()) == (reading, "placebo")
    assert screening.reading.panels["Summary"].isVisible()
    assert screening.reading.reader.texts["abstract"].font().pointSizeF() == size > usual
