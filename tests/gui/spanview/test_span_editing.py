import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from picodesk.domain import Element, Verdict
from tests.gui.desk import click, texts

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def editor(screening):
    screening.search("I:sumatriptan C:placebo")
    return screening.reading.reader.texts["abstract"]


def centre_of(editor, start, end):
    row, first, last = next(editor._page(editor.width()).clip(start, end))
    return row.text_box(*row.line.extents(first, last)[0]).center().toPoint() + QPoint(2, 2)


def test_spans_are_added_changed_and_removed_by_keyboard(screening, editor):
    opened, tagged = screening.open_id, screening.browser.record.spans
    editor.setFocus()
    screening.press("Alt+Right", "Shift+Right", "Shift+O")
    added = editor.picked
    assert (added.element, added.start) == (Element.O, 0)
    assert added in screening.on_disk(opened).spans
    screening.press("Shift+Right", "Return")
    assert editor.picked.end > added.end
    screening.press("Shift+I")
    assert (editor.picked.element, screening.browser.record.verdict) == (Element.I, None)
    screening.press("Shift+C")
    assert "comparator" in texts(screening.reading.span_bar)
    screening.press("Shift+T")
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if action.text() == "Surgical").trigger()
    menu.close()
    assert {s.type for s in editor.types_of_picked()} == {"control", "surgical"}
    screening.press("Del")
    assert ("abstract", 0, "I") not in [
        (s.field, s.start, s.element) for s in screening.on_disk(opened).spans
    ]
    screening.press(*["Ctrl+Z"] * 6)
    assert screening.browser.record.spans == tagged

    screening.press("F2")
    assert screening.reading.reader.texts[tagged[0].field].picked == tagged[0]
    # A plain letter decides, whatever is selected.
    screening.press("I")
    assert screening.on_disk(opened).verdict is Verdict.INCLUDE
    assert not screening.reading.span_bar.isVisible()


def test_an_end_is_dragged_and_a_removal_is_applied_everywhere(screening, editor, qtbot):
    record = screening.browser.record
    span = next(
        s
        for s in record.spans
        if s.field == "abstract" and record.reference.abstract[s.start : s.end] == "placebo"
    )
    qtbot.mouseClick(editor, LEFT, pos=centre_of(editor, span.start, span.end))
    assert editor.picked == span
    earlier = next(word for word in reversed(editor._words()) if word[1] < span.start)
    qtbot.mousePress(editor, LEFT, pos=editor._end_boxes()[0].center().toPoint())
    qtbot.mouseMove(editor, centre_of(editor, *earlier))
    qtbot.mouseRelease(editor, LEFT, pos=centre_of(editor, *earlier))
    assert (editor.picked.start, editor.picked.end) == (earlier[0], span.end)
    screening.press("Ctrl+Z")

    editor.pick(span)
    listed = len(screening.browser.ids)
    click(screening.reading.span_bar, "Remove")
    click(screening.reading.span_bar, "Apply everywhere")
    click(screening.dialog("Apply everywhere"), "Apply")
    screening.until(lambda: len(screening.browser.ids) < listed)
