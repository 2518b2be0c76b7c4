"""The three columns."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QSplitter

from .._browser import Browser
from .list_pane import ListPane
from .reading_pane import ReadingPane
from .sidebar import Sidebar

_WIDTHS = [192, 318, 770]


class ScreeningPage(QSplitter):
    def __init__(self, browser: Browser, show_progress: Callable[[], object]) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.sidebar, self.lists = Sidebar(browser), ListPane(browser)
        self.reading = ReadingPane(browser, show_progress)
        for part in (self.sidebar, self.lists, self.reading):
            self.addWidget(part)
        self.setStretchFactor(2, 1)
        self.setFocusProxy(self.lists.list)
        preferences = browser.session.preferences
        if not self.restoreState(preferences.get("layout/columns", QByteArray())):
            self.setSizes(_WIDTHS)
        self.splitterMoved.connect(lambda: preferences.set("layout/columns", self.saveState()))
        self.sidebar.itemClicked.connect(lambda: self.setFocus())
