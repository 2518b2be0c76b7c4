"""The three columns."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QSplitter, QWidget

from .._browser import Browser
from .._kit.widgets import column, frame
from .list_pane import ListPane
from .reading_frame import ReadingFrame
from .reading_pane import ReadingPane
from .sidebar import Sidebar

_WIDTHS = [192, 318, 770]
_NARROWEST_SIDEBAR = 150


class Columns(QSplitter):
    """Either stage's page."""

    def __init__(self, browser: Browser, reading: ReadingFrame, under_sidebar: QWidget | None = None) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.browser, self.reading = browser, reading
        self.sidebar, self.lists = Sidebar(browser), ListPane(browser)
        left = frame(column((self.sidebar, 1), under_sidebar, spacing=0)) if under_sidebar else self.sidebar
        self._left = left
        left.setMinimumWidth(_NARROWEST_SIDEBAR)
        for part in (left, self.lists, self.reading):
            self.addWidget(part)
        self.setStretchFactor(2, 1)
        self.setFocusProxy(self.lists.list)
        preferences = browser.session.preferences
        if not self.restoreState(preferences.get("layout/columns", QByteArray())):
            self.setSizes(_WIDTHS)
        self.splitterMoved.connect(lambda: preferences.set("layout/columns", self.saveState()))
        self.sidebar.itemClicked.connect(lambda: self.setFocus())

    def set_lists_shown(self, is_shown: bool) -> None:
        for part in (self._left, self.lists):
            part.setVisible(is_shown)

    def start_searching(self, in_form: bool = False) -> None:
        if in_form:
            self.lists.form_switch.setChecked(True)
        (self.lists.form if in_form else self.lists.search).setFocus()
        self.lists.search.selectAll()


class ScreeningPage(Columns):
    reading: ReadingPane

    def __init__(self, browser: Browser, show_progress: Callable[[], object]) -> None:
        super().__init__(browser, ReadingPane(browser, show_progress))
