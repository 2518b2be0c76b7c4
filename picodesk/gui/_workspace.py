"""Everything that the window shows of one open review."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from picodesk.domain import Stage
from picodesk.review import State, TaggingStep, View, doubtful_pairs, path_key
from picodesk.review._screening.worklist import Selection
from picodesk.review._state.synced_folder import syncing_service
from picodesk.review._team.blind_copy import stage_of_copy

from ._browser import Browser
from ._dialogs.exporting import export, report
from ._dialogs.importing import choose_and_import
from ._full_text.watching import PdfWatch
from ._kit.dialog import ask
from ._kit.widgets import Offer, button, column, frame, row
from ._pages.designs import DesignsPage
from ._pages.duplicates import DuplicatesPage
from ._pages.history import HistoryPage
from ._pages.insights import InsightsPage
from ._pages.progress import ProgressPage
from ._pages.team import TeamPage
from ._screening.page import Columns, ScreeningPage
from ._session import Session
from ._status import StatusStrip

if TYPE_CHECKING:
    from ._full_text.page import FullTextPage


def _full_text_page(browser: Browser) -> QWidget:
    from ._full_text.page import FullTextPage

    return FullTextPage(browser.session)


def _studies_page(browser: Browser) -> QWidget:
    from ._studies.page import StudiesPage

    return StudiesPage(browser)


# Made when first shown, which keeps the launch quick.
_OTHER_PAGES: dict[str, Callable[[Browser], QWidget]] = {
    "Full texts": _full_text_page,
    "Studies": _studies_page,
    "Progress": ProgressPage,
    "Insights": InsightsPage,
    "Duplicates": DuplicatesPage,
    "Designs": DesignsPage,
    "History": HistoryPage,
    "Second reviewer": TeamPage,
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
        self.welcome, self.trouble = Offer(centred=True), Offer()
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
        session.troubled.connect(self._show_trouble)
        session.tagged.connect(self._show_notices)
        self._take_in_library()
        self._count_conflicts()
        self._return_to_position(self.screening)
        was_at_full_texts = session.preferences.get(self._position_key(Stage.FULL_TEXT), list[str]())
        if was_at_full_texts or stage_of_copy(session.review.ledger) is Stage.FULL_TEXT:
            self._return_to_position(self.full_texts())
        self._warn_of_syncing()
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
            self.pages[name] = _OTHER_PAGES[name](self.browser)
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

    def _show_trouble(self, trouble: tuple[str, str]) -> None:
        what, message = trouble
        self.trouble.say(
            f"{what} has stopped. {message} You can go on screening and exporting.",
            "Dismiss",
            self.trouble.hide,
        )

    def _show_notices(self, step: TaggingStep) -> None:
        if step.notices:
            self.trouble.say(" ".join(step.notices), "Dismiss", self.trouble.hide)

    def _warn_of_syncing(self) -> None:
        path, preferences = self.session.review.path, self.session.preferences
        key = f"knows of syncing/{path_key(path)}"

        def dismiss() -> None:
            preferences.set(key, True)
            self.trouble.hide()

        if (service := syncing_service(path)) and not preferences.get(key, False):
            self.trouble.say(
                f"This review is in a folder that {service} syncs. Open it on one computer at a time: "
                "close it and let it sync before you open it on another, or decisions can be lost. "
                "To screen with a colleague, use Review > Save a blind copy.",
                "I understand",
                dismiss,
            )

    def _position_key(self, stage: Stage) -> str:
        name = "position" if stage is Stage.ABSTRACT else "full-text position"
        return f"{name}/{path_key(self.session.review.path)}"

    def _return_to_position(self, page: Columns) -> None:
        saved = self.session.preferences.get(self._position_key(page.browser.stage), list[str]())
        if len(saved) == len(Selection._fields) + 1 and saved[0] in page.sidebar.items_by_key:
            view, query, order, synonyms, ref_id = saved
            selection = Selection(view, query, order, synonyms == str(True))
            page.browser.select(**selection._asdict(), opening=int(ref_id))
        else:
            page.browser.select(view=View.QUEUE)

    def close_review(self) -> None:
        """It opens again on the Full texts page only if it is closed there."""
        self.session.preferences.set(self._position_key(Stage.FULL_TEXT), [])
        for browser in (self.browser, self.at_work.browser):
            if browser.is_loaded:
                position = [*map(str, browser.shown), str(browser.record.id if browser.record else 0)]
                self.session.preferences.set(self._position_key(browser.stage), position)
        self.session.close()
