"""Text whose spans can be picked and redrawn. It only asks for changes: its owner makes them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from picodesk.domain import FINE_TYPES, Element, Span, TextField

from .._kit.keyboard import key_name
from ._labels import type_name
from ._widget import MARGIN, SpanText

# Narrower than a token, so that "placebo" can be taken from "placebo-controlled".
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+|\S")
_GRIP = 5
# What the selection can be marked as: its key, element and type.
LABELS: dict[str, tuple[str, Element, str | None]] = {
    "Population": ("Shift+P", Element.P, None),
    "Intervention": ("Shift+I", Element.I, None),
    "Comparator": ("Shift+C", Element.I, "control"),
    "Outcome": ("Shift+O", Element.O, None),
}
EDITING_KEYS = {
    **{f"Mark the selection as {name.lower()}": key for name, (key, _, _) in LABELS.items()},
    "Choose the span's type": "Shift+T",
    "Remove the span": "Backspace, Del",
    "Pick the previous or next span": "Ctrl+Left, Ctrl+Right",
    "Select the previous or next word": "Alt+Left, Alt+Right",
    "Move the selection's end": "Shift+Left, Shift+Right",
    "Move the selection's start": "Ctrl+Shift+Left, Ctrl+Shift+Right",
    "Give the span its new ends": "Enter",
}


class SpanEditor(SpanText):
    # The span as it is, or None to add one; and as it should be, or None to remove it.
    change_requested = Signal(object, object)
    selection_changed = Signal()
    # Ctrl+Left or Ctrl+Right found no further span here: -1 or 1.
    ran_out = Signal(int)

    def __init__(self, field: TextField, parent: QWidget | None = None) -> None:
        self.field = field
        self.picked: Span | None = None
        self._picked_before: Span | None = None
        self._editable = self._resizing = False
        super().__init__(parent)

    def set_editable(self, editable: bool) -> None:
        self._editable = editable

    def set_content(self, text: str, spans: Sequence[Span], headings: bool = True) -> None:
        super().set_content(text, spans, headings)
        if self.picked and self.picked not in self._pickable():
            self.pick(None)
        self.selection_changed.emit()

    def selected_words(self) -> tuple[int, int] | None:
        """The selection, widened to whole words."""
        start, end = self._selection()
        if start == end or not self._editable:
            return None
        touched = [word for word in self._words() if word[0] < end and start < word[1]]
        return (touched[0][0], touched[-1][1]) if touched else None

    def types_of_picked(self) -> list[Span]:
        """The typed spans inside the picked one."""
        outer = self.picked
        if not outer or outer.type:
            return []
        inside = (span for span in self._spans if outer.start <= span.start and span.end <= outer.end)
        return [span for span in inside if span.type and span.element is outer.element]

    def pick(self, span: Span | None) -> None:
        self.picked = span
        self._select(*((span.start, span.end) if span else (0, 0)))
        self._reveal()

    def pick_next(self, step: int) -> bool:
        """Whether there was one. With nothing selected, it is the first or the last."""
        spans = self._pickable()[::step]
        start, end = self._selection()
        if self.picked in spans:
            spans = spans[spans.index(self.picked) + 1 :]
        elif start < end:
            spans = [span for span in spans if (span.start - start) * step >= 0]
        if spans:
            self.pick(spans[0])
        return bool(spans)

    def select_word(self, step: int) -> None:
        start, end = self._selection()
        words = [word for word in self._words() if self._text[word[0]].isalnum()][::step]
        beyond = (
            word for word in words if start == end or (word[0] >= end if step > 0 else word[1] <= start)
        )
        if word := next(beyond, None):
            self.picked = None
            self._select(*word)
            self._reveal()

    def mark_as(self, element: Element, fine_type: str | None = None) -> None:
        if not (words := self.selected_words()):
            return
        new = Span(self.field, *words, element, fine_type)
        old = self.picked if self.picked and (self.picked.start, self.picked.end) == words else None
        if old and old == new and (control := replace(old, type="control")) in self._spans:
            self._request(control, None, old)  # an intervention, and no longer a comparator
        elif old != new or fine_type:
            self._request(old, new, new)

    def clear_type(self) -> None:
        if picked := self.picked:
            self._request(picked, replace(picked, type=None), picked)

    def remove(self) -> None:
        if self.picked:
            self._request(self.picked, None, None)

    def fill_type_menu(self, menu: QMenu) -> None:
        """The types of the picked span's element, or of every element for other words."""
        picked = self.picked
        filling = [span for span in self.types_of_picked() if replace(span, type=None) == picked]
        present = {span.type for span in [*filling, *filter(None, [picked])]} - {None, "control"}
        for element in [picked.element] if picked else Element:
            part = menu if picked else menu.addMenu(type_name(element, None))
            for fine_type in FINE_TYPES[element]:
                if fine_type != "control":
                    action = part.addAction(
                        type_name(element, fine_type), partial(self.mark_as, element, fine_type)
                    )
                    action.setCheckable(True)
                    action.setChecked(fine_type in present)
        if present:
            menu.addSeparator()
            menu.addAction("No type", self.clear_type)

    def _request(self, old: Span | None, new: Span | None, then_pick: Span | None) -> None:
        self.change_requested.emit(old, new)
        choices = [then_pick, replace(then_pick, type=None)] if then_pick else []
        self.pick(next((span for span in choices if span in self._pickable()), None))

    def _pickable(self) -> list[Span]:
        """In reading order. A type that fills its span is picked with it."""
        shown = set(self._shown_spans()) if self._editable else set()
        apart = (span for span in shown if not span.type or replace(span, type=None) not in shown)
        return sorted(apart, key=lambda span: (span.start, -span.end, span.type or "", span.element))

    def _words(self) -> list[tuple[int, int]]:
        return [word.span() for word in _WORD.finditer(self._text)]

    def _select(self, anchor: int, caret: int) -> None:
        if anchor == caret and not self._resizing:
            self.picked = None
        super()._select(anchor, caret)
        self.selection_changed.emit()

    def _reveal(self) -> None:
        for box in self._end_boxes()[::-1]:
            self._scroll_to(box.bottomLeft() + QPointF(0, 4 * box.height()))
            self._scroll_to(box.topLeft() - QPointF(0, box.height()))

    def _move_end(self, which: int, step: int) -> None:
        ends = list(self.selected_words() or ())
        if not ends:
            self.select_word(1)
            return
        beyond = (word[which] for word in self._words()[::step] if (word[which] - ends[which]) * step > 0)
        ends[which] = next(beyond, ends[which])
        if ends[0] < ends[1]:
            self._select(*ends)
            self._reveal()

    def _keep_ends(self) -> None:
        if (old := self.picked) and (words := self.selected_words()) and words != (old.start, old.end):
            new = replace(old, start=words[0], end=words[1])
            self._request(old, new, new)
        else:
            self.pick(old)

    def _step(self, step: int) -> None:
        if not self.pick_next(step):
            self.ran_out.emit(step)

    def _open_type_menu(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fill_type_menu(menu)
        corners = [box.bottomLeft().toPoint() for box in self._end_boxes()]
        menu.popup(self.mapToGlobal(corners[0] if corners else self.rect().topLeft()))

    def _command_for(self, event: QEvent) -> Callable[[], object] | None:
        if not isinstance(event, QKeyEvent) or not self._editable:
            return None
        commands: dict[str, Callable[[], object]] = {}
        for arrow, step in (("Left", -1), ("Right", 1)):
            commands[f"Ctrl+{arrow}"] = partial(self._step, step)
            commands[f"Alt+{arrow}"] = partial(self.select_word, step)
            commands[f"Shift+{arrow}"] = partial(self._move_end, 1, step)
            commands[f"Ctrl+Shift+{arrow}"] = partial(self._move_end, 0, step)
        if self._anchor != self._caret:
            commands |= {key: partial(self.mark_as, *label) for key, *label in LABELS.values()}  # type: ignore[arg-type]
            commands |= {"Shift+T": self._open_type_menu, "Esc": partial(self.pick, None)}
        if self.picked:
            commands |= dict.fromkeys(["Del", "Backspace"], self.remove)
            commands |= dict.fromkeys(["Return", "Enter"], self._keep_ends)
        # macOS reports its arrow keys as part of the keypad.
        return commands.get(QKeySequence(event.keyCombination()).toString().replace("Num+", ""))

    def _is_own_key(self, event: QEvent) -> bool:
        return super()._is_own_key(event) or self._command_for(event) is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := self._command_for(event):
            command()
        else:
            super().keyPressEvent(event)

    def select_all(self) -> None:
        self.picked = None
        super().select_all()

    def _end_boxes(self) -> list[QRectF]:
        """Where the selection starts and ends, in the widget."""
        boxes = [
            row.text_box(*extent).translated(MARGIN)
            for row, start, end in self._page(self.width()).clip(*self._selection())
            for extent in row.line.extents(start, end)
        ]
        ends = ((boxes[0].left(), boxes[0]), (boxes[-1].right(), boxes[-1])) if boxes else ()
        return [QRectF(x - 1, box.top(), 2, box.height()) for x, box in ends]

    def _grip_at(self, position: QPointF) -> int | None:
        boxes = self._end_boxes() if self.picked else []
        return next(
            (at for at, box in enumerate(boxes) if box.adjusted(-_GRIP, -3, _GRIP, 3).contains(position)),
            None,
        )

    def _spans_under(self, position: QPointF) -> list[Span]:
        pickable = self._pickable()
        under = self._page(self.width()).spans_at(position - MARGIN)
        picks = (span if span in pickable else replace(span, type=None) for span in under)
        return [span for span in dict.fromkeys(picks) if span in pickable]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._picked_before, position = self.picked, event.position()
        start, end = self._selection()
        if event.button() == Qt.MouseButton.RightButton:
            if not self._page(self.width()).covers(start, end, position - MARGIN):
                self.pick(next(iter(self._spans_under(position)), None))
        elif event.button() == Qt.MouseButton.LeftButton and (grip := self._grip_at(position)) is not None:
            self._pressed_at, self._dragging, self._resizing = position, True, True
            self._select(*((start, end) if grip else (end, start)))
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._resizing or self._grip_at(event.position()) is not None:
            self.setCursor(Qt.CursorShape.SizeHorCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._resizing:
            self._resizing = False
            self._keep_ends()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.picked = None
        super().mouseDoubleClickEvent(event)

    def _clicked(self, position: QPointF) -> None:
        """A second click picks the span around the first."""
        if under := self._spans_under(position):
            after = under.index(self._picked_before) + 1 if self._picked_before in under else 0
            self.pick(under[after % len(under)])
        super()._clicked(position)

    def _add_actions(self, menu: QMenu) -> None:
        if self.selected_words():
            for name, (key, element, fine_type) in LABELS.items():
                text = f"Mark as {name.lower()}\t{key_name(key)}"
                menu.addAction(text, partial(self.mark_as, element, fine_type))
            self.fill_type_menu(menu.addMenu("Type"))
            menu.addAction(f"Remove the span\t{key_name('Del')}", self.remove).setEnabled(bool(self.picked))
            menu.addSeparator()
        super()._add_actions(menu)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.picked:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(self.palette().text())
                for at, box in enumerate(self._end_boxes()):
                    painter.drawRect(box)
                    painter.drawEllipse(QPointF(box.center().x(), box.bottom() if at else box.top()), 3, 3)
