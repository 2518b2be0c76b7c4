"""The commonest populations, interventions and outcomes of the list."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from picodesk.domain import ELEMENT_NAMES
from picodesk.review import Facet

from .._browser import Browser
from .._highlights import SYNONYMS_KEY
from .._kit.theme import is_dark
from .._kit.widgets import tooltip
from ..spanview import element_colour

_CATCH_UP_MILLISECONDS = 5000
_QUERY = Qt.ItemDataRole.UserRole


class FacetPanel(QTreeWidget):
    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser = browser
        self.setAccessibleName("Commonest populations, interventions and outcomes")
        self.setProperty("role", "flat")
        self.setHeaderLabels(["In this list", "Refs", "Included"])
        self.headerItem().setToolTip(2, "The share of those screened that you included or marked Maybe")
        self.setIndentation(0)
        self.setItemsExpandable(False)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.itemClicked.connect(self._narrow)
        self.itemActivated.connect(self._narrow)
        later = QTimer(self, singleShot=True, interval=_CATCH_UP_MILLISECONDS)
        later.timeout.connect(self._count)
        browser.listed.connect(self._count)
        browser.session.configured.connect(self._count)
        for signal in (browser.session.tagged, browser.session.changed):
            signal.connect(lambda: later.isActive() or later.start())

    def showEvent(self, event: QShowEvent) -> None:
        self._count()

    def _count(self) -> None:
        if self.isVisible():
            session = self._browser.session
            job = partial(session.facets.of, list(self._browser.ids), synonyms=self._has_synonyms())
            session.counting.ask("facets", job, self._fill)

    def _has_synonyms(self) -> bool:
        shown = self._browser.shown
        return shown.synonyms if shown.query else self._browser.session.preferences.get(SYNONYMS_KEY, True)

    def _fill(self, facets: list[Facet]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        for element, name in ELEMENT_NAMES.items():
            heading = QTreeWidgetItem(self, [name])
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            heading.setForeground(0, element_colour(element, is_dark()))
            font = self.font()
            font.setBold(True)
            heading.setFont(0, font)
            for facet in (facet for facet in facets if facet.element is element):
                rate = f"{facet.included / facet.screened:.0%}" if facet.screened else "–"
                item = QTreeWidgetItem(heading, [facet.text, f"{facet.references:,}", rate])
                item.setData(0, _QUERY, facet.query)
                also = f", which also finds {', '.join(facet.also)}" if facet.also else ""
                item.setToolTip(0, tooltip(f"Narrow the list to {facet.query}{also}"))
                item.setToolTip(2, f"{facet.included:,} of the {facet.screened:,} screened")
                for column in (1, 2):
                    item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.expandAll()
        self.verticalScrollBar().setValue(scrolled)

    def _narrow(self, item: QTreeWidgetItem) -> None:
        narrower, query = item.data(0, _QUERY), self._browser.wanted.query.strip()
        if narrower and not query.endswith(narrower):
            query = f"({query}) {narrower}" if " " in query else f"{query} {narrower}".strip()
            self._browser.select(query=query, synonyms=self._has_synonyms())
