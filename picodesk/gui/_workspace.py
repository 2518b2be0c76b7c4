"""Everything that the window shows of one open review."""

import pkgutil
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from picodesk.domain import Stage
from picodesk.review import State, doubtful_pairs
from picodesk.review._team.blind_copy import stage_of_copy

from ._browser import Browser
from ._dialogs.exporting import export, report
from ._dialogs.importing import choose_and_import
from ._full_text.watching import PdfWatch
from ._kit.dialog import ask
from ._kit.widgets import Offer, button, column, frame, row
from ._notices import Notices
from ._position import return_to_position, save_positions, saved_position
from ._screening.page import Columns, ScreeningPage
from ._session import Session
from ._status import StatusStrip

if TYPE_CHECKING:
    from ._full_text.page import FullTextPage

# Each is imported and made when it is first shown, which keeps the launch quick.
_OTHER_PAGES = {
    "Full texts": "_full_text.page:FullTextPage",
    "Studies": "_studies.page:StudiesPage",
    "Progress": "_pages.progress:ProgressPage",
    "Insights": "_pages.insights:InsightsPage",
    "Duplicates": "_pages.duplicates:DuplicatesPage",
    "Designs": "_pages.designs:DesignsPage",
    "History": "_pages.history:HistoryPage",
    "Second reviewer": "_pages.team:TeamPage",
}
PAGES = ("Screen", *_OTHER_PAGES)
# The first abstract is painted before the workers compete for the processor.
_HEAD_START_MILLISECONDS = 200
_FACETS_MILLISECONDS = 2000


class Workspace(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        session.setParent(self)
        self.session, self.browser = session, Browser(session)
        self.screening = ScreeningPage(self.browser, lambda: self.show_page("Progress"))
        self.status = StatusStrip(session, lambda: self.show_page("Progress"))
        self.pages: dict[str, QWidget] = {"Screen": self.screening}
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Pages")
        for name in PAGES:
            self.tabs.addTab(name)
        self.welcome, self.trouble = Offer(centred=True), Notices(session)
        self.welcome.say(
            "Drop your database exports on this window, or choose them.\nRIS, PubMed, EndNote, BibTeX, "
            "Web of Science, Ovid, CSV and Excel files all open, several at a time.",
            "Import references…",
            lambda: choose_and_import(self, session),
            heading="Bring in your search results",
        )
        self.welcome.setFocusProxy(self.welcome.button)
        self.stack = QStackedWidget()
        for page in (self.screening, self.welcome):
            self.stack.addWidget(page)
        self.import_button = button("Import…", lambda: choose_and_import(self, session), "flat")
        self.export_button = button("Export…", lambda: export(self, self.browser), "flat")
        self.report_button = button("Report…", lambda: report(self, session), "flat")
        buttons = (self.import_button, self.export_button, self.report_button)
        top = frame(row(self.tabs, None, *buttons, margins=(6, 0, 8, 0), spacing=2), "top")
        self.setLayout(column(top, self.trouble, PdfWatch(session), (self.stack, 1), self.status, spacing=0))
        self.trouble.hide()
        self.tabs.currentChanged.connect(self._turn_page)
        self.browser.redirected.connect(lambda: self.show_page("Screen"))
        session.on_change(lambda change: change.library or change.groups, self._take_in_library)
        session.confirming.connect(partial(ask, self))
        session.changed.connect(self._count_conflicts)
        session.full_text_wanted.connect(lambda ref_id: self.full_texts().browser.reveal(ref_id))
        self._take_in_library()
        self._count_conflicts()
        return_to_position(self.screening)
        if (
            saved_position(session, Stage.FULL_TEXT)
            or stage_of_copy(session.review.ledger) is Stage.FULL_TEXT
        ):
            return_to_position(self.full_texts())
        self.trouble.warn_of_syncing()
        QTimer.singleShot(_HEAD_START_MILLISECONDS, self, session.background.start)
        QTimer.singleShot(_FACETS_MILLISECONDS, self, session.preload_facets)

    def show_page(self, name: str) -> None:
        self.tabs.setCurrentIndex(PAGES.index(name))

    def is_screening(self) -> bool:
        return isinstance(self.stack.currentWidget(), Columns)

    @property
    def at_work(self) -> Columns:
        """The page of either stage that is on show, or else the first stage's."""
        page = self.stack.currentWidget()
        return page if isinstance(page, Columns) else self.screening

    def full_texts(self) -> "FullTextPage":
        """Turns to that page."""
        self.show_page("Full texts")
        return cast("FullTextPage", self.pages["Full texts"])

    def _turn_page(self) -> None:
        name = PAGES[self.tabs.currentIndex()]
        if name not in self.pages:
            make = pkgutil.resolve_name(f"{__package__}.{_OTHER_PAGES[name]}")
            self.pages[name] = make(self.session if name == "Full texts" else self.browser)
            self.stack.addWidget(self.pages[name])
        page = self.pages[name] if self.session.review.ledger.outlines else self.welcome
        if page is not self.stack.currentWidget():
            self.stack.setCurrentWidget(page)
            self.focus_page()

    def focus_page(self) -> None:
        page = self.stack.currentWidget()
        if page:
            page.setFocus()

    def _take_in_library(self) -> None:
        ledger = self.session.review.ledger
        for each in (self.tabs, self.export_button, self.report_button):
            each.setEnabled(bool(ledger.outlines))
        self._badge("Duplicates", len(doubtful_pairs(ledger)))
        self._turn_page()

    def _count_conflicts(self) -> None:
        ledger = self.session.review.ledger
        self._badge("Second reviewer", sum(ledger.at(stage).counts[State.CONFLICT] for stage in Stage))

    def _badge(self, name: str, count: int) -> None:
        text = f"{name} ({count:,})" if count else name
        if text != self.tabs.tabText(PAGES.index(name)):
            self.tabs.setTabText(PAGES.index(name), text)

    def close_review(self) -> None:
        save_positions(self.session, self.browser, self.at_work.browser)
        self.session.close()
