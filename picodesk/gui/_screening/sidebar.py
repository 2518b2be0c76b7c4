"""Counts that act as filters."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem

from picodesk.domain import Stage
from picodesk.review import Review, State, View, in_view
from picodesk.review._screening import lists
from picodesk.review._screening.labels import FOR_REASON, TAGGED, Labels
from picodesk.review._state.change import Change, change_between
from picodesk.review._state.update import UPDATE, update_of
from picodesk.review._stopping.samples import SAMPLE

from .._browser import Browser
from .._dialogs.searches import forget_search
from .._dialogs.tags import remove_tag, rename_tag
from .._kit.widgets import tooltip
from .sidebar_lists import ONLY_IF_ANY, SAVED, TIPS, UNCOUNTED, sections

_KEY = Qt.ItemDataRole.UserRole
_LABELS = (TAGGED, FOR_REASON)
# The ledger has these counts at hand. The others take a pass over the library, off the window's thread.
_AT_HAND = {*State, View.QUEUE, View.DUPLICATES, View.ALL}


def _counts(review: Review, views: list[str], stage: Stage) -> dict[str, int]:
    return {view: len(in_view(review, view, stage)) for view in views}


class Sidebar(QTreeWidget):
    def __init__(self, browser: Browser) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self._browser, self._session = browser, browser.session
        self.items_by_key: dict[str, QTreeWidgetItem] = {}
        self._counts: dict[str, int] = {}
        self._labels: Labels | None = None
        self._labels_listed: set[str] = set()
        self._carried = 0
        self._is_stale = False
        self.setAccessibleName("Lists")
        self.setProperty("role", "sidebar")
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_menu)
        self.currentItemChanged.connect(self._choose)
        browser.redirected.connect(self._follow)
        self._session.configured.connect(self._lay_out)
        self._session.indexed.connect(self._count_slowly)
        self._session.changed.connect(self._take_in)
        self._start_afresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._start_afresh()

    def _start_afresh(self) -> None:
        review, stage = self._session.review, self._browser.stage
        self._is_stale = False
        self._lay_out()
        self._count_slowly()
        self._session.lookups.ask(f"labels {stage}", partial(Labels, review.ledger, stage), self._take_labels)

    def _take_labels(self, labels: Labels) -> None:
        ledger = self._session.review.ledger
        labels.take_in(ledger, change_between(labels.ledger, ledger))
        self._labels = labels
        self._count_labels()

    def _take_in(self, change: Change) -> None:
        ledger, stage = self._session.review.ledger, self._browser.stage
        if stage is Stage.FULL_TEXT and not self.isVisible():
            self._is_stale = True
        elif change.library or change.groups or change.sources or change.has_events(UPDATE):
            self._start_afresh()
        elif change.stages or change.events:
            self._count_states()
            if self._labels:
                self._labels.take_in(ledger, change)
                self._count_labels()
            update = update_of(ledger) if lists.LEFT_UNREAD in self.items_by_key else None
            carried, self._carried = self._carried, len(update.carried) if update else 0
            if stage is Stage.FULL_TEXT or carried != self._carried or change.has_events(SAMPLE):
                self._count_slowly()

    def _lay_out(self) -> None:
        browser, scrolled = self._browser, self.verticalScrollBar().value()
        widest = f"{max(len(browser.review.ledger.outlines), 100):,}"
        self.header().resizeSection(1, self.fontMetrics().horizontalAdvance(widest) + 14)
        self.blockSignals(True)
        self.clear()
        self.items_by_key = {}
        for heading, names in sections(
            browser.review, browser.stage, self._labels, browser.wanted.view
        ).items():
            if heading and names:
                self._add_heading(heading)
            for key, name in names.items():
                item = self.items_by_key[key] = QTreeWidgetItem(self, [" ".join(name.split())])
                item.setData(0, _KEY, str(key))
                item.setToolTip(0, tooltip(TIPS.get(key, name)))
                item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                item.setFirstColumnSpanned(key.startswith(UNCOUNTED))
                item.setHidden(key in ONLY_IF_ANY)
        self.blockSignals(False)
        counts, self._counts = self._counts, {}
        self._show_counts(counts)
        self._count_states()
        self._follow()
        self.verticalScrollBar().setValue(scrolled)

    def _add_heading(self, text: str) -> None:
        item, font = QTreeWidgetItem(self, [text.upper()]), self.font()
        font.setPointSizeF(font.pointSizeF() * 0.8)
        font.setBold(True)
        item.setFont(0, font)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setTextAlignment(0, Qt.AlignmentFlag.AlignBottom)
        item.setSizeHint(0, QSize(0, self.fontMetrics().height() * 2))
        item.setFirstColumnSpanned(True)

    def _count_states(self) -> None:
        ledger, stage = self._session.review.ledger, self._browser.stage
        states = ledger.at(stage).counts
        counts: dict[str, int] = {state: states[state] for state in State}
        counts[View.QUEUE] = lists.count_to_screen(ledger, stage)
        self._show_counts(counts | {View.DUPLICATES: ledger.duplicates, View.ALL: states.total()})

    def _count_labels(self) -> None:
        assert self._labels
        counts = self._labels.counts
        if counts.keys() != self._labels_listed:
            self._labels_listed = set(counts)
            self._lay_out()
        self._show_counts({key: counts[key] for key in self.items_by_key if key.startswith(_LABELS)})

    def _count_slowly(self) -> None:
        review, stage = self._session.review, self._browser.stage
        views = [
            k for k in self.items_by_key if k not in _AT_HAND and not k.startswith((*UNCOUNTED, *_LABELS))
        ]
        self._session.lookups.ask(
            f"sidebar {stage}", partial(_counts, review, views, stage), self._show_counts
        )

    def _show_counts(self, counts: Mapping[str, int]) -> None:
        for key, count in counts.items():
            if count != self._counts.get(key) and (item := self.items_by_key.get(key)):
                self._counts[key] = count
                item.setText(1, f"{count:,}")
                if key in ONLY_IF_ANY:
                    item.setHidden(not count and key != self._browser.wanted.view)

    def _follow(self) -> None:
        wanted = self._browser.wanted
        settings = self._session.review.settings
        keys = [
            SAVED + name
            for name, query in settings.saved_searches.items()
            if (wanted.view, wanted.query) == (View.ALL, query)
            and wanted.synonyms == (name in settings.searches_with_synonyms)
        ]
        item = self.items_by_key.get(keys[0] if keys else wanted.view)
        if item is None and wanted.view.startswith(_LABELS):
            self._lay_out()
        elif item is None:
            self._browser.select(view=View.QUEUE)
        elif item is not self.currentItem():
            self.blockSignals(True)
            item.setHidden(False)
            self.setCurrentItem(item)
            self.blockSignals(False)

    def _choose(self, item: QTreeWidgetItem | None, earlier: QTreeWidgetItem | None) -> None:
        key = item and item.data(0, _KEY)
        if key and key.startswith(SAVED):
            settings, name = self._session.review.settings, key.removeprefix(SAVED)
            synonyms = name in settings.searches_with_synonyms
            self._browser.select(view=View.ALL, query=settings.saved_searches[name], synonyms=synonyms)
        elif key and earlier and earlier.data(0, _KEY).startswith(SAVED):
            self._browser.select(view=key, query="")
        elif key:
            self._browser.select(view=key)

    def _offer_menu(self, at: QPoint) -> None:
        item, session = self.currentItem(), self._session
        key = (item and item.data(0, _KEY)) or ""
        if not key.startswith((SAVED, TAGGED)):
            return
        menu, name = QMenu(self), key.partition(":")[2]
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if key.startswith(SAVED):
            menu.addAction("Forget this search", partial(forget_search, session, name))
        else:
            menu.addAction("Rename this tag…", partial(rename_tag, self, session, name))
            menu.addAction("Remove this tag…", partial(remove_tag, self, session, name))
        menu.popup(self.viewport().mapToGlobal(at))

    def keyboardSearch(self, search: str) -> None:
        """Letters are for deciding."""
