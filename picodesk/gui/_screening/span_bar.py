"""The strip under the abstract that corrects the selected words, shown while there are some."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from picodesk.domain import Span
from picodesk.pico import Correction
from picodesk.query import phrase_query
from picodesk.review import View
from picodesk.review._state.change import Change
from picodesk.review._state.corrections import CORRECTION
from picodesk.review._tagging.correcting import Repeats, apply_repeats, correct_span, find_repeats

from .._browser import Browser
from .._kit.dialog import Dialog
from .._kit.keyboard import key_name
from .._kit.widgets import button, column, counted, frame, label, row, shortened
from ..spanview import EDITING_KEYS, LABELS, SpanEditor, span_label, type_name

_LONGEST_PHRASE = 30


class SpanBar(QFrame):
    def __init__(self, browser: Browser, editors: Sequence[SpanEditor]) -> None:
        super().__init__()
        self._browser, self._editors = browser, editors
        # The latest correction, and its reference.
        self._last: tuple[int, Correction] | None = None
        self.setProperty("role", "card")
        self.setAccessibleName("Correct the spans")
        self.caption = label()
        self.marks = {
            name: button(name, partial(self._mark_as, name), "", f"Mark as {name.lower()} ({key_name(key)})")
            for name, (key, _, _) in LABELS.items()
        }
        self.types = button("Type", None, "", f"Choose a type ({key_name('Shift+T')})")
        self.types.setMenu(menu := QMenu(self.types))
        menu.aboutToShow.connect(partial(self._fill_types, menu))
        self.remove = button("Remove", self._remove, "", f"Remove the span ({key_name('Del')})")
        self.search = button("Search", self._search, "link", "Find the references that have this span")
        self.everywhere = button(
            "Apply everywhere…",
            self._count_repeats,
            "link",
            "Make the last change wherever these words occur",
        )
        self.everywhere.setShortcut("Shift+A")
        self._tools = frame(row(*self.marks.values(), self.types, self.remove, None, spacing=4))
        for tool in (*self.marks.values(), self.types, self.remove):
            tool.setStyleSheet("QPushButton { padding: 3px 8px; }")
        self.types.setStyleSheet("QPushButton { padding: 3px 20px 3px 8px; }")
        self._tools.setMinimumWidth(1)
        keys = button("Keys", self._show_keys, "link", "The keys for correcting spans")
        words = row((self.caption, 1), self.everywhere, self.search, keys, spacing=2)
        self.setLayout(column(words, self._tools, margins=(12, 4, 8, 6), spacing=2))
        for editor in editors:
            editor.selection_changed.connect(self._show)
            editor.change_requested.connect(self._correct)
        browser.session.changed.connect(self._forget_if_undone)
        self.hide()

    @property
    def _editor(self) -> SpanEditor | None:
        return next((editor for editor in self._editors if editor.selected_words()), None)

    def _show(self) -> None:
        editor, record = self._editor, self._browser.record
        if self._last and not (record and record.id == self._last[0]):
            self._last = None
        picked = editor.picked if editor else None
        if editor and picked:
            kinds = (type_name(s.element, s.type).lower() for s in editor.types_of_picked())
            inner = ", ".join(dict.fromkeys(kinds))
            self.caption.setText(span_label(picked) + f": {inner}" * bool(inner))
        elif editor:
            self.caption.setText("Mark these words as:")
        elif self._last:
            self.caption.setText(f"Corrected “{shortened(self._last[1].phrase, _LONGEST_PHRASE)}”.")
        self._tools.setVisible(bool(editor))
        self.remove.setEnabled(bool(picked))
        self.everywhere.setVisible(self._is_about_last(editor))
        self.search.setVisible(bool(picked) and not self._is_about_last(editor))
        self.setVisible(bool(editor or self._last))

    def _is_about_last(self, editor: SpanEditor | None) -> bool:
        if not self._last:
            return False
        last, words = self._last[1], editor and editor.selected_words()
        if not editor or not words:
            return True
        return (
            editor.field == last.field and words[0] < last.start + len(last.phrase) and last.start < words[1]
        )

    def _forget_if_undone(self, change: Change) -> None:
        if self._last and change.has_events(CORRECTION):
            self._last = None
            self._show()

    def _mark_as(self, name: str) -> None:
        if editor := self._editor:
            editor.mark_as(*LABELS[name][1:])

    def _remove(self) -> None:
        if editor := self._editor:
            editor.remove()

    def _fill_types(self, menu: QMenu) -> None:
        menu.clear()
        if editor := self._editor:
            editor.fill_type_menu(menu)

    def _correct(self, old: Span | None, new: Span | None) -> None:
        session = self._browser.session
        if record := self._browser.record:
            with session.showing_failures():
                if correction := correct_span(session.review, record.id, old, new):
                    self._last = record.id, correction

    def _search(self) -> None:
        browser, editor = self._browser, self._editor
        if (record := browser.record) and editor and (span := editor.picked):
            text = record.reference.text(span.field)[span.start : span.end]
            if query := phrase_query(span.element, text):
                view = browser.wanted.view if not record.verdict else View.ALL
                browser.select(view=view, query=query, opening=record.id)

    def _count_repeats(self) -> None:
        if self._last:
            correction = self._last[1]
            then = partial(self._offer, shortened(correction.phrase, 80))
            self._browser.session.jobs.on_review(
                "Finding the same words", find_repeats, correction, then=then
            )

    def _offer(self, phrase: str, found: Repeats) -> None:
        session = self._browser.session
        waiting = f" It leaves out {counted(found.untagged, 'reference')} not yet tagged." * bool(
            found.untagged
        )
        if not found.places:
            session.announced.emit(f"No other “{phrase}” needs this change.{waiting}")
            return
        places = counted(found.places, "more place")
        text = (
            f"Make the same change to “{phrase}” in {places}, "
            f"in {counted(len(found.by_reference), 'reference')}."
            f"{waiting} One Undo takes it all back."
        )
        apply = partial(
            session.jobs.on_review,
            "Correcting spans",
            apply_repeats,
            found,
            then=lambda _: session.announced.emit(f"Corrected {places}."),
        )
        session.confirming.emit("Apply everywhere?", text, "Apply", apply)

    def _show_keys(self) -> None:
        keys = {
            "Start at the first span": "F2",
            **EDITING_KEYS,
            "Apply the last change everywhere": "Shift+A",
        }
        lines = (
            row((label(does), 1), label(key_name(key), "muted", wrap=False)) for does, key in keys.items()
        )
        hint = label("With the mouse, click a span and drag either end, or right-click it.", "muted")
        Dialog(self, "Correcting spans", frame(column(*lines, hint, spacing=4)), width=520)
