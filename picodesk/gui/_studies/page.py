"""The page, which reads for whichever of its views is on show."""

from collections.abc import Sized
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabBar

from picodesk.review import TaggingStep
from picodesk.review._state.change import Change
from picodesk.review._studies.evidence import CELL

from .._browser import Browser
from .._pages.page import Page
from .diagram import DiagramView
from .evidence import EvidenceView
from .evidence_map import MapView
from .reports import ReportsView
from .suggestions import SuggestionsView
from .view import StudyView


class StudiesPage(Page):
    def __init__(self, browser: Browser) -> None:
        super().__init__(browser)
        session = self.session
        self.reports, self.suggestions = ReportsView(session), SuggestionsView(session)
        self.evidence, self.map = EvidenceView(session), MapView(session)
        self.diagram = DiagramView(session)
        self._views: list[StudyView[Any]] = [
            self.reports,
            self.suggestions,
            self.evidence,
            self.map,
            self.diagram,
        ]
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setAccessibleName("Views of the studies")
        self._stack = QStackedWidget()
        for view in self._views:
            self.tabs.addTab(view.heading)
            self._stack.addWidget(view)
        self.lay_out([self.tabs], (self._stack, 1))
        self.setFocusProxy(self.reports)
        self.tabs.currentChanged.connect(self._turn)
        self.evidence.counted.connect(self._describe)
        self.map.row_wanted.connect(self._show_row)
        self.refresh_on(session.indexed, self.evidence.grid.outdated)
        session.on_change(self._needs_reading, self._refresh_if_shown)
        session.tagged.connect(self._take_in_spans)
        self._describe()

    @property
    def view(self) -> StudyView[Any]:
        return self._views[self.tabs.currentIndex()]

    @property
    def is_reading(self) -> bool:
        return self._soon.isActive() or self.session.counting.is_busy("studies")

    def _needs_reading(self, change: Change) -> bool:
        """The evidence table takes in its own cells at once."""
        own = (CELL,) if self.view is self.evidence else ()
        return change.standings or change.sources or any(event.kind not in own for event in change.events)

    def _take_in_spans(self, step: TaggingStep) -> None:
        if any(map(self.session.review.ledger.full_texts.is_candidate, step.just_tagged)):
            self._refresh_if_shown()

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self._soon.start()

    def _turn(self) -> None:
        self._stack.setCurrentWidget(self.view)
        self.setFocusProxy(self.view)
        # Until it has been read, the last view's advice would stand under this one's heading.
        self.show_body(True, "", "")
        self._describe()
        self.refresh()

    def _show_row(self, ref_id: int) -> None:
        self.evidence.go_to(ref_id)
        self.tabs.setCurrentIndex(self._views.index(self.evidence))

    def refresh(self) -> None:
        session, view = self.session, self.view
        session.counting.ask("studies", partial(view.read, session.review), partial(self._fill, view))
        if view is self.reports:
            session.counting.ask("links", partial(self.suggestions.read, session.review), self._count_links)

    def _fill(self, view: StudyView[Any], content: object) -> None:
        self.show_body(view.fill(content), *view.when_empty)
        self._describe()
        if view is self.suggestions:
            self._count_links(self.suggestions.table.items)
        focused = self.window().focusWidget()
        if self.isVisible() and not (focused and (focused is self.tabs or view.isAncestorOf(focused))):
            view.setFocus()

    def _count_links(self, suggestions: Sized) -> None:
        count = f" ({len(suggestions):,})" if len(suggestions) else ""
        self.tabs.setTabText(self._views.index(self.suggestions), self.suggestions.heading + count)

    def _describe(self) -> None:
        self.heading.setText(self.view.heading)
        self.about.setText(self.view.about())
