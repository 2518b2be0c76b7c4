from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAccessible, QColor, QFont, QHelpEvent, QKeySequence, QPalette, QShortcut
from PySide6.QtWidgets import QApplication, QToolTip, QVBoxLayout, QWidget

from picodesk.domain import FINE_TYPES, Element, Span
from picodesk.gui.spanview import Mark, MarkKind, SpanMode, SpanText, mark_formats
from picodesk.gui.spanview._labels import innermost_first
from picodesk.gui.spanview._page import Page

TEXT = "😀😀😀😀 We gave 120 women with migraine sumatriptan.\nPain relief was measured."
LEFT = Qt.MouseButton.LeftButton
CONTROL = Qt.KeyboardModifier.ControlModifier


def span(words, element, kind=None, text=TEXT):
    start = text.index(words)
    return Span("abstract", start, start + len(words), Element(element), kind)


POPULATION = span("120 women with migraine", "P")
WOMEN = span("women", "P", "sex")
DRUG = span("sumatriptan", "I", "pharmacological")
SPANS = [POPULATION, WOMEN, span("sumatriptan", "I"), DRUG, span("Pain relief", "O")]


class Window(QWidget):
    def __init__(self):
        super().__init__()
        self.keys = []
        self.view = SpanText()
        QVBoxLayout(self).addWidget(self.view)

    def keyPressEvent(self, event):
        self.keys.append(event.key())


@pytest.fixture
def window(qtbot):
    window = Window()
    qtbot.addWidget(window)
    window.view.set_content(TEXT, SPANS)
    window.resize(700, 300)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    window.view.setFocus()
    return window


@pytest.fixture
def view(window):
    return window.view


def box_of(view, words):
    start = view.text().index(words)
    ((row, first, last),) = view._page(view.width()).clip(start, start + len(words))
    (extent,) = row.line.extents(first, last)
    return row.text_box(*extent).toRect().translated(2, 2)


def clicked_spans(qtbot, view, point):
    clicked = []
    view.span_clicked.connect(clicked.append)
    qtbot.mouseClick(view, LEFT, pos=point)
    view.span_clicked.disconnect()
    return clicked


def test_a_click_gives_the_innermost_span_or_the_labels_own(qtbot, view):
    page = view._page(view.width())
    row = page.rows[0]
    outer_label = page.label_box(row, next(piece for piece in row.pieces if piece.span == POPULATION))
    assert clicked_spans(qtbot, view, box_of(view, "women").center()) == [WOMEN]
    assert clicked_spans(qtbot, view, box_of(view, "with").center()) == [POPULATION]
    assert clicked_spans(qtbot, view, box_of(view, "sumatriptan").center()) == [DRUG]
    assert clicked_spans(qtbot, view, outer_label.center().toPoint() + QPoint(2, 2)) == [POPULATION]
    assert clicked_spans(qtbot, view, box_of(view, "gave").center()) == []


def test_a_drag_selects_past_emoji_and_is_not_a_click(qtbot, view):
    start, end = box_of(view, "women").topLeft(), box_of(view, "Pain").bottomRight()
    with qtbot.assertNotEmitted(view.span_clicked):
        qtbot.mousePress(view, LEFT, pos=start + QPoint(0, 3))
        qtbot.mouseMove(view, end)
        qtbot.mouseRelease(view, LEFT, pos=end)
    assert view.selected_text() == "women with migraine sumatriptan.\nPain"


def test_a_double_click_selects_a_word_which_outlasts_new_spans_but_not_new_text(qtbot, view):
    qtbot.mouseDClick(view, LEFT, pos=box_of(view, "migraine").center())
    view.set_content(TEXT, [])
    assert view.selected_text() == "migraine"
    view.set_content(TEXT + " More.", [])
    assert view.selected_text() == ""


def test_select_all_and_copy_win_over_the_windows_shortcuts(qtbot, window, view):
    stolen = []
    QShortcut(QKeySequence.StandardKey.SelectAll, window, lambda: stolen.append(True))
    qtbot.keyClick(view, Qt.Key.Key_A, CONTROL)
    qtbot.keyClick(view, Qt.Key.Key_C, CONTROL)
    assert (QApplication.clipboard().text(), stolen) == (TEXT, [])


def test_other_keys_reach_the_window(qtbot, window, view):
    keys = [Qt.Key.Key_I, Qt.Key.Key_3, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_PageDown]
    for key in keys:
        qtbot.keyClick(view, key)
    assert window.keys == keys


def test_the_tooltip_names_every_span_and_mark_of_a_word(view):
    view.set_marks([Mark(WOMEN.start, WOMEN.end, MarkKind.FOR)])
    point = box_of(view, "women").center()
    QApplication.sendEvent(view, QHelpEvent(QEvent.Type.ToolTip, point, view.mapToGlobal(point)))
    assert all(name in QToolTip.text() for name in ("Population: sex<", "Population<", "Raises the rank"))
    QToolTip.hideText()


def test_a_screen_reader_gets_the_text_and_its_spans(view):
    reader = QAccessible.queryAccessibleInterface(view)
    assert reader.text(QAccessible.Text.Name) == TEXT
    assert "Population: sex, women." in reader.text(QAccessible.Text.Description)
    view.setAccessibleName("Abstract")
    view.set_content("Another text.", [])
    assert reader.text(QAccessible.Text.Description) == "Another text."


def test_height_follows_width_font_mode_and_hidden_elements(view):
    labelled = view.heightForWidth(600)
    assert view.heightForWidth(150) > labelled
    view.set_hidden([Element.P])
    without_population = view.heightForWidth(600)
    view.set_mode(SpanMode.TINTS)
    tinted = view.heightForWidth(600)
    assert tinted < without_population < labelled
    view.setFont(QFont(view.font().family(), 30))
    assert view.heightForWidth(600) > 2 * tinted


def test_tints_follow_the_palette_and_the_mode(view):
    def tint():
        box = box_of(view, " with ")
        return view.grab().toImage().pixelColor(box.right() + 2, box.center().y())

    light = tint()
    view.setPalette(QPalette(QColor("#202020")))
    dark = tint()
    assert light.lightness() > 180 > 100 > dark.lightness()
    assert light.red() > light.blue() and dark.red() > dark.blue()
    view.set_mode(SpanMode.PLAIN)
    assert tint().saturation() == 0


def test_every_kind_of_mark_looks_different(view):
    pictures = [view.grab().toImage()]
    for kind in MarkKind:
        view.set_marks([Mark(DRUG.start, DRUG.end, kind)])
        pictures.append(view.grab().toImage())
    assert all(first != second for first, second in combinations(pictures, 2))


def test_a_right_to_left_span_covers_its_own_words(qtbot, view):
    text = "ראשון שני שלישי"
    first = span("ראשון", "P", text=text)
    view.set_content(text, [first])
    assert box_of(view, "ראשון").left() > box_of(view, "שלישי").right() > view.width() / 2
    assert clicked_spans(qtbot, view, box_of(view, "ראשון").center()) == [first]
    assert clicked_spans(qtbot, view, box_of(view, "שלישי").center()) == []


def test_list_formats_count_utf16_units():
    marks = [Mark(2, 6, MarkKind.HIT), Mark(7, 99, MarkKind.FOR), Mark(50, 60, MarkKind.HIT)]
    assert [(f.start, f.length) for f in mark_formats("😀 pain 😀", marks, False)] == [(3, 4), (8, 2)]


KINDS = [(element, kind) for element, kinds in FINE_TYPES.items() for kind in (None, *kinds)]


@given(
    text=st.text(alphabet="abcw   \n\t\0😀\u0301שם", max_size=120),
    stretches=st.lists(
        st.tuples(st.integers(0, 130), st.integers(0, 40), st.sampled_from(KINDS)), max_size=12
    ),
    width=st.integers(120, 400),
)
def test_labels_stay_in_the_margins_and_clear_of_each_other_and_of_the_text(qapp, text, stretches, width):
    spans = innermost_first(Span("abstract", start, start + size, *kind) for start, size, kind in stretches)
    page = Page(text, spans, QFont(), width, SpanMode.LABELS)
    labels = [page.label_box(row, piece) for row in page.rows for piece in row.pieces]
    boxes = labels + [row.text_box(0, width) for row in page.rows]
    assert not any(first.intersects(second) for first, second in combinations(boxes, 2))
    assert all(box.left() >= 0 and box.right() <= width and box.top() >= 0 for box in labels)
    assert "".join("".join(text[r.line.start : r.line.end] for r in page.rows).split()) == "".join(
        text.split()
    )


@given(
    words=st.lists(st.sampled_from(["a", "pain", "aspirin", "women", "METHODS:", "end.", "😀"]), max_size=90),
    stretches=st.lists(
        st.tuples(st.integers(0, 400), st.integers(1, 40), st.sampled_from(KINDS)), max_size=40
    ),
    width=st.integers(120, 600),
)
def test_compact_labels_add_at_most_a_third_and_cover_nothing(qapp, words, stretches, width):
    spans = [Span("abstract", start, start + size, *kind) for start, size, kind in stretches]
    page, plain = (
        Page(" ".join(words), spans, QFont(), width, SpanMode(mode)) for mode in ("compact", "tints")
    )
    assert page.height <= plain.height * 4 / 3
    labels = [page.label_box(row, piece) for row in page.rows for piece in row.pieces if piece.label]
    boxes = labels + [row.text_box(0, width) for row in page.rows]
    assert not any(first.intersects(second) for first, second in combinations(boxes, 2))


def test_the_compact_mode_labels_a_phrase_once_and_leaves_inner_types_to_the_tooltip(view):
    text = TEXT + "\nSumatriptan and placebo" + "\nMore words." * 6
    again, placebo = span("Sumatriptan", "I", text=text), span("placebo", "I", text=text)
    view.set_content(text, [*SPANS, again, placebo, span("placebo", "I", "control", text)])
    view.set_mode(SpanMode.COMPACT)
    labels = {
        text[piece.span.start : piece.span.end]: piece.label[0]
        for row in view._page(view.width()).rows
        for piece in row.pieces
        if piece.label
    }
    assert labels == {"120 women with migraine": "P", "sumatriptan": "I", "Pain relief": "O", "placebo": "C"}
    assert "Population: sex" in view._tip_at(box_of(view, "women").center().toPointF())


def test_headings_start_new_lines_and_offsets_stay(qtbot, view):
    text = "BACKGROUND: 😀 Pain is common. METHODS: We gave aspirin. Results: It helped."
    aspirin = span("aspirin", "I", text=text)
    view.set_content(text, [aspirin])
    lines = [text[row.line.start : row.line.end].split()[0] for row in view._page(view.width()).rows]
    assert lines == ["BACKGROUND:", "METHODS:", "Results:"]
    assert clicked_spans(qtbot, view, box_of(view, "aspirin").center()) == [aspirin]
    view.select_all()
    assert view.selected_text() == text
    view.set_content(text, [], headings=False)
    assert len(view._page(view.width()).rows) == 1


def test_compact_labels_add_at_most_a_third_when_every_line_has_a_new_phrase(qapp):
    for count in range(1, 30):
        text = " ".join(f"outcome{number:02}" for number in range(count))
        spans = [Span("abstract", at, at + 9, Element.O) for at in range(0, len(text), 10)]
        page, plain = (Page(text, spans, QFont(), 100, SpanMode(mode)) for mode in ("compact", "plain"))
        assert page.height <= plain.height * 4 / 3
