"""Counts that act as filters."""

from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem

from picodesk.review import Review, State, View, in_view
from picodesk.review._stopping.samples import SAMPLE
from picodesk.studytype import DESIGN_NAMES, OFFERED_DESIGNS

from .._browser import Browser
from .._dialogs.searches import forget_search
from .._kit.widgets import tooltip

_KEY = Qt.ItemDataRole.UserRole
_SAVED = "saved:"
_STATES = {
    View.QUEUE: ("To screen", State.UNDECIDED),
    View.INCLUDED: ("Included", State.INCLUDE),
    View.MAYBE: ("Maybe", State.MAYBE),
    View.EXCLUDED: ("Excluded", State.EXCLUDE),
    View.SKIPPED: ("Skipped", State.SKIPPED),
    View.CONFLICTS: ("Conflicts", State.CONFLICT),
    View.BULK: ("Excluded unread", State.BULK),
}
_ONLY_IF_ANY = {View.SKIPPED, View.CONFLICTS, View.BULK, View.SAMPLE}


def _counts(review: Review, views: list[str]) -> dict[str, int]:
    return {view: len(in_view(review, view)) for view in views}


class Sidebar(QTreeWidget):
    def __init__(self, browser: Browser) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self._browser, self._session = browser, browser.session
        self.items_by_key: dict[str, QTreeWidgetItem] = {}
        self.setAccessibleName("Lists")
        self.setProperty("role", "sidebar")
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(1, self.fontMetrics().horizontalAdvance("00,000") + 10)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer_menu)
        self.currentItemChanged.connect(self._choose)
        browser.redirected.connect(self._follow)
        for signal in (self._session.configured, self._session.indexed):
            signal.connect(self._build)
        self._session.on_change(
            lambda c: c.library or c.groups or c.sources or c.has_events(SAMPLE), self._build
        )
        self._session.changed.connect(self._count_states)
        self._build()

    def _build(self) -> None:
        review = self._session.review
        sections: dict[str, dict[str, str]] = {
            "": {view: name for view, (name, _) in _STATES.items()}
            | {View.DUPLICATES: "Duplicates", View.ALL: "All references"},
            "Before you stop": {
                View.SECOND_LOOK: "Have another look",
                View.LITTLE_TEXT: "Title only, registry",
                View.SAMPLE: "Random sample",
            },
            "Saved searches": {_SAVED + name: name for name in review.settings.saved_searches},
            "Sources": {f"source:{source.id}": source.name for source in review.ledger.sources},
            "Likely design": {f"design:{key}": DESIGN_NAMES[key] for key in OFFERED_DESIGNS},
        }
        scrolled = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        self.items_by_key = {}
        for heading, names in sections.items():
            if heading and names:
                self._add_heading(heading)
            for key, name in names.items():
                item = self.items_by_key[key] = QTreeWidgetItem(self, [name])
                item.setData(0, _KEY, str(key))
                item.setToolTip(0, tooltip(name))
                item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                item.setFirstColumnSpanned(
                    key in (View.SECOND_LOOK, View.LITTLE_TEXT) or key.startswith(_SAVED)
                )
        self.blockSignals(False)
        self._follow()
        self.verticalScrollBar().setValue(scrolled)
        self._count_states()
        counted = [View.SAMPLE, *sections["Sources"], *sections["Likely design"]]
        self._session.lookups.ask("sidebar", partial(_counts, review, counted), self._show_counts)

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
        ledger = self._session.review.ledger
        counts: dict[str, int] = {view: ledger.counts[state] for view, (_, state) in _STATES.items()}
        self._show_counts(counts | {View.DUPLICATES: ledger.duplicates, View.ALL: len(ledger.groups.unique)})

    def _show_counts(self, counts: dict[str, int]) -> None:
        for key, count in counts.items():
            if item := self.items_by_key.get(key):
                item.setText(1, f"{count:,}")
                if key in _ONLY_IF_ANY:
                    item.setHidden(not count and key != self._browser.wanted.view)

    def _follow(self) -> None:
        wanted = self._browser.wanted
        saved = self._session.review.settings.saved_searches.items()
        keys = [_SAVED + name for name, query in saved if (View.ALL, query) == (wanted.view, wanted.query)]
        item = self.items_by_key.get(keys[0] if keys else wanted.view)
        if item is None:
            self._browser.select(view=View.QUEUE)
        elif item is not self.currentItem():
            self.blockSignals(True)
            item.setHidden(False)
            self.setCurrentItem(item)
            self.blockSignals(False)

    def _choose(self, item: QTreeWidgetItem | None, earlier: QTreeWidgetItem | None) -> None:
        key = item and item.data(0, _KEY)
        if key and key.startswith(_SAVED):
            query = self._session.review.settings.saved_searches[key.removeprefix(_SAVED)]
            self._browser.select(view=View.ALL, query=query)
        elif key and earlier and earlier.data(0, _KEY).startswith(_SAVED):
            self._browser.select(view=key, query="")
        elif key:
            self._browser.select(view=key)

    def _offer_menu(self, at: QPoint) -> None:
        item = self.currentItem()
        if item and (key := item.data(0, _KEY) or "").startswith(_SAVED):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction(
                "Forget this search", partial(forget_search, self._session, key.removeprefix(_SAVED))
            )
            menu.popup(self.viewport().mapToGlobal(at))

    def keyboardSearch(self, search: str) -> None:
        """Letters are for deciding."""
