"""What the pages share: a heading with buttons, and keeping up to date only while on show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from picodesk.domain import Verdict

from .._browser import Browser
from .._kit.widgets import Item, Offer, button, column, frame, label, page_key, row


class Page(QFrame):
    def __init__(self, browser: Browser, heading: str = "", about: str = "") -> None:
        super().__init__()
        self.browser, self.session = browser, browser.session
        self.heading, self.about = label(heading, "heading"), label(about, "muted")
        self.empty = Offer(centred=True)
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.refresh)

    def lay_out(self, buttons: list[QWidget], *content: Item) -> None:
        self.body = frame(column(*content, spacing=10))
        top = row((column(self.heading, self.about, spacing=3), 1), column(row(*buttons), None), spacing=20)
        self.setLayout(column(top, (self.body, 1), (self.empty, 1), margins=(20, 16, 20, 16), spacing=12))
        self.empty.hide()

    def verdict_buttons(self, decide: Callable[[Verdict], object]) -> list[QPushButton]:
        """Include, Maybe and Exclude, on their keys while this page is on show."""
        buttons = []
        for verdict in Verdict:
            name = verdict.capitalize()
            buttons.append(button(f"{name}  ({name[0]})", partial(decide, verdict), verdict))
            page_key(self, name[0], buttons[-1])
        return buttons

    def refresh_on(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(lambda: self.isVisible() and self._soon.start())

    def show_body(self, has_any: bool, heading: str, advice: str) -> None:
        self.body.setVisible(has_any)
        self.empty.say("" if has_any else advice, heading=heading)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError
