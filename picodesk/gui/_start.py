"""The page shown while no review is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QSizePolicy

from picodesk.domain import RESOURCES

from ._kit.widgets import button, column, frame, label, row, shortened

_WIDTH = 560


class StartPage(QFrame):
    def __init__(
        self,
        recent: list[Path],
        *,
        new: Callable[[], object],
        choose: Callable[[], object],
        sample: Callable[[], object],
        open_review: Callable[[Path], object],
    ) -> None:
        super().__init__()
        icon = label()
        icon.setPixmap(QIcon(str(RESOURCES / "icons" / "picodesk.png")).pixmap(72, 72))
        name = column(
            label("PicoDesk", "title"),
            label("A systematic review, from search results to the report.", "muted"),
            spacing=0,
        )
        self.new = button("New review…", new, "primary")
        self.sample = button("Try the sample", sample, tip="A small library of invented abstracts")
        choices = (self.new, button("Open…", choose), self.sample)
        for each in choices:
            each.setMinimumHeight(38)
        body = column(
            row(icon, (name, 1), spacing=18),
            row(*((each, 1) for each in choices), spacing=10),
            label(
                "Or drop your database exports on this window: RIS, PubMed, EndNote, BibTeX, CSV, Excel.",
                "muted",
            ),
            spacing=18,
        )
        self.recent = {
            path: button(shortened(path.stem, 36), partial(open_review, path), "link") for path in recent
        }
        if recent:
            lines = column(label("Recent reviews", "strong"), margins=14, spacing=4)
            for path, link in self.recent.items():
                place = label(role="muted", wrap=False)
                place.setText(
                    place.fontMetrics().elidedText(str(path.parent), Qt.TextElideMode.ElideMiddle, 250)
                )
                place.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                place.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
                lines.addLayout(row(link, (place, 1)))
            body.addWidget(frame(lines, "card"))
        middle = frame(body)
        middle.setFixedWidth(_WIDTH)
        self.setLayout(column(None, row(None, middle, None), None, margins=(0, 0, 0, 50)))
        self.setFocusProxy(next(iter(self.recent.values()), self.new))
