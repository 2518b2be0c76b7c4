"""Under the list, while several references are selected."""

from PySide6.QtWidgets import QFrame

from .._browser import Browser
from .._dialogs.exporting import export
from .._dialogs.tags import tag_chosen
from .._kit.widgets import button, column, label, row


class SelectionBar(QFrame):
    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser = browser
        self.setProperty("role", "bottom")
        self.count, self.advice = label(role="strong", wrap=False), label(role="muted")
        buttons = (
            button("Tag…", lambda: tag_chosen(self, browser), "link"),
            button("Export…", lambda: export(self, browser), "link"),
            button("Clear", lambda: browser.pick([]), "link", "Select the open reference alone (Esc)"),
        )
        top = row(self.count, None, *buttons, spacing=2)
        self.setLayout(column(top, self.advice, margins=(12, 6, 8, 8), spacing=2))
        self.hide()
        browser.picked_anew.connect(self._show)

    def _show(self) -> None:
        count = len(self._browser.picked)
        self.count.setText(f"{count:,} selected")
        self.advice.setText(f"Your next decision is for {'both' if count == 2 else 'all of them'}.")
        self.setVisible(bool(count))
