"""The search box, with completion from the library's own spans."""

import re
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCompleter, QListView

from picodesk.review import Facet
from picodesk.review._searching.searching import load_synonyms

from .._browser import Browser
from .._highlights import SYNONYMS_KEY
from .._kit.growing_edit import GrowingEdit
from .._kit.widgets import shortened

_PAUSE_MILLISECONDS = 150
_QUERY = Qt.ItemDataRole.UserRole
# What is being typed at the cursor: a word or an unclosed phrase, with or without a field before it.
_BEING_TYPED = re.compile(r'(?<![^\s(])(?:([A-Za-z][\w.-]*):(?:"([\w -]*)|([\w-]*))|(\w[\w-]{2,}))$')
_LONGEST_COMPLETED = 200
_LONGEST_OFFER = 34


class SearchBox(GrowingEdit):
    # The user has finished typing, and wants the keys to decide again.
    left = Signal()

    def __init__(self, browser: Browser) -> None:
        super().__init__("Search", "Search, as in  P:migraine O:pain")
        self._browser = browser
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._search)
        self._offers = QStandardItemModel(self)
        self.completion = QCompleter(self._offers, self)
        self.popup = QListView()
        self.popup.setAccessibleName("Completions")
        self.popup.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.completion.setPopup(self.popup)
        self.completion.setWidget(self)
        self.completion.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completion.activated[QModelIndex].connect(self._complete)  # type: ignore[index]
        self.textChanged.connect(lambda: self._pause.start())
        browser.redirected.connect(self._follow)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        session = self._browser.session
        if not session.closed and session.preferences.get(SYNONYMS_KEY, True):
            # Any fault will show in the search itself.
            session.counting.ask("synonyms", partial(load_synonyms, session.review), _ignore, _ignore)

    def _search(self) -> None:
        self._pause.stop()
        if self.text() != self._browser.wanted.query:
            self._browser.select(query=self.text())

    def _follow(self) -> None:
        if self.text() != self._browser.wanted.query:
            self.setText(self._browser.wanted.query)

    def _being_typed(self) -> re.Match[str] | None:
        before = self.before_cursor()
        found = _BEING_TYPED.search(before, max(0, len(before) - _LONGEST_COMPLETED))
        is_inside_quotes = found and before[: found.start()].count('"') % 2
        return None if is_inside_quotes or (found and found[0] in ("AND", "NOT", "NEAR")) else found

    def _look_for_completions(self) -> None:
        session, found = self._browser.session, self._being_typed()
        if not found:
            self._offer(self.text(), [])
            return
        element, typed = found[1] or "", found[2] or found[3] or found[4] or ""
        synonyms = session.preferences.get(SYNONYMS_KEY, True)
        job = partial(session.facets.completions, element, typed, synonyms=synonyms)
        session.counting.ask("completions", job, partial(self._offer, self.text()))

    def _offer(self, asked_for: str, facets: list[Facet]) -> None:
        self._offers.clear()
        if asked_for == self.text() and self.hasFocus():
            for facet in facets:
                item = QStandardItem(f"{facet.element}: {_names(facet)}   ({facet.references:,})")
                item.setData(facet.query, _QUERY)
                self._offers.appendRow(item)
        if self._offers.rowCount():
            self.completion.complete()
            self.popup.setCurrentIndex(QModelIndex())
        else:
            self.popup.hide()

    def _complete(self, index: QModelIndex) -> None:
        if found := self._being_typed():
            start = self.text()[: found.start()] + index.data(_QUERY) + " "
            self.setText(start + self.text()[found.end() :].lstrip())
            cursor = self.textCursor()
            cursor.setPosition(len(start.encode("utf-16-le", "replace")) // 2)
            self.setTextCursor(cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.popup
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        is_leaving = event.key() == Qt.Key.Key_Down and self.is_on_last_line()
        is_choosing = event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Up, Qt.Key.Key_Down)
        if popup.isVisible() and (is_choosing or (is_enter and popup.currentIndex().isValid())):
            # The completer handles what this ignores.
            event.ignore()
        elif is_enter or event.key() == Qt.Key.Key_Escape or is_leaving:
            if event.key() == Qt.Key.Key_Escape:
                self.clear()
            popup.hide()
            self._search()
            self.left.emit()
        else:
            before = self.text()
            super().keyPressEvent(event)
            if self.text() != before:
                self._look_for_completions()


def _ignore(_: object) -> None:
    pass


def _names(facet: Facet) -> str:
    return shortened(", ".join([facet.text, *facet.also[:2]]), _LONGEST_OFFER)
