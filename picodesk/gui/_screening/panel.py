"""The frame of a panel beside the abstract."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from .._browser import Browser
from .._kit.widgets import column, label, shortened, show_text

_MOST_PHRASES = 8
_LONGEST_TEXT = 3000
_LONGEST_PHRASE = 120


class Panel(QFrame):
    """Headed paragraphs, kept up to date only while they are on show."""

    def __init__(self, browser: Browser, *headings: str) -> None:
        super().__init__()
        self.browser = browser
        self.intro = label(role="muted")
        self.texts = {heading: label(selectable=True) for heading in headings}
        self._headings = {heading: label(heading, "strong") for heading in headings}
        sections = (column(self._headings[each], self.texts[each], spacing=2) for each in headings)
        self.body = column(self.intro, *sections, margins=12, spacing=12)
        self.setLayout(column(self.body, None))
        for signal in (browser.opened, browser.session.configured):
            signal.connect(lambda: self.refresh() if self.isVisible() else None)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    def fill(self, intro: str, *texts: str) -> None:
        show_text(self.intro, intro)
        for at, (heading, paragraph) in enumerate(self.texts.items()):
            paragraph.setText(shortened(texts[at], _LONGEST_TEXT) if texts else "")
            for part in (paragraph, self._headings[heading]):
                part.setVisible(bool(paragraph.text()))


def bulleted(distinct: tuple[str, ...]) -> str:
    lines = [f"• {shortened(text, _LONGEST_PHRASE)}" for text in distinct[:_MOST_PHRASES]]
    return "\n".join(
        lines + [f"and {len(distinct) - _MOST_PHRASES:,} more"] * (len(distinct) > _MOST_PHRASES)
    )
