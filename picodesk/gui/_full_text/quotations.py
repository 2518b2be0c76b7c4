"""The passages kept from the open report."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from picodesk.review._full_text.attaching import forget_quotation
from picodesk.review._state.attachments import Quotation, quotations

from .._browser import Browser
from .._kit.widgets import button, clear, column, frame, label, row, shortened

_LONGEST_SHOWN = 700
_ADVICE = (
    "Select a passage of the PDF and press Q. It is kept here with its page, to support your decision.\n\n"
    "Without a mouse, find a word and press Q to keep its sentence, or select with Shift and the arrow keys."
)


class QuotationsPanel(QFrame):
    def __init__(self, browser: Browser, go_to: Callable[[Quotation], object]) -> None:
        super().__init__()
        self._browser, self._go_to = browser, go_to
        self._cards = column(margins=8)
        self.setLayout(column(self._cards, None))
        browser.opened.connect(lambda: self._refresh() if self.isVisible() else None)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        clear(self._cards)
        record = self._browser.record
        kept = quotations(self._browser.review.ledger, record.id) if record else []
        for quotation in kept:
            place = button(quotation.pages, partial(self._go_to, quotation), "link", quotation.file_name)
            remove = button("Remove", partial(self._forget, quotation), "link")
            remove.setAccessibleName(f"Remove the quotation from {quotation.pages}")
            text = label(f"“{shortened(quotation.text, _LONGEST_SHOWN)}”", selectable=True)
            author = quotation.event.author
            by = label(shortened(author, 14) * (author != self._browser.review.reviewer), "muted", wrap=False)
            self._cards.addWidget(
                frame(column(text, row(place, by, None, remove), margins=8, spacing=4), "card")
            )
        if not kept:
            self._cards.addWidget(label(_ADVICE, "muted"))

    def _forget(self, quotation: Quotation) -> None:
        with self._browser.session.showing_failures():
            forget_quotation(self._browser.review, quotation)
