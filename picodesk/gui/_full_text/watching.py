"""What the window does for a review's PDFs before the Full texts page has been opened."""

import importlib
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from picodesk.review._full_text.missing import missing_files, missing_notice
from picodesk.review._state.attachments import FILE, Attachment

from .._attaching.bringing_in import choose_pdf_folder
from .._kit.dialog import Dialog
from .._kit.table import Table
from .._kit.widgets import Offer, label
from .._session import Session

_AFTER_LAUNCH_MILLISECONDS = 1000


class PdfWatch(Offer):
    """A notice of missing PDFs. If the review has any PDF, it also gets the reader's worker ready."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.hide()
        session.pdfs_copied.connect(self._check)
        QTimer.singleShot(_AFTER_LAUNCH_MILLISECONDS, self, self._check)

    def _check(self) -> None:
        session = self._session
        if not session.closed and session.review.ledger.events.subjects(FILE):
            session.lookups.ask("missing PDFs", partial(missing_files, session.review), self._show)
            load = partial(importlib.import_module, "picodesk.review._full_text.reading")
            session.counting.ask("PDF reader", load, lambda _: self._warm_up())

    def _warm_up(self) -> None:
        from .._pdfview.loader import Loader

        Loader.of(self._session).warm_up()

    def _show(self, missing: list[tuple[int, Attachment]]) -> None:
        text = missing_notice(self._session.review, [file for _, file in missing]) if missing else ""
        self.say(text, "Show which…", partial(self._list, missing))

    def _list(self, missing: list[tuple[int, Attachment]]) -> None:
        self.hide()
        list_missing(self.window(), self._session, missing)


def list_missing(parent: QWidget, session: Session, missing: list[tuple[int, Attachment]]) -> None:
    titles = session.review.titles(id_ for id_, _ in missing)
    table = Table[tuple[int, Attachment]](
        "Missing PDFs",
        ("File", "Reference"),
        lambda each: (each[1].name, f"#{each[0]} {titles.get(each[0], '')}"),
        widths=(28, 0),
    )
    table.fill(missing)
    notice = missing_notice(session.review, [file for _, file in missing])
    advice = (
        f"{notice} If the review was moved or renamed, choose its old "
        "PDF folder. Any folder with the same files will do, whatever they are called."
    )
    choose = partial(choose_pdf_folder, parent, session)
    content = (label(advice), (table, 1))
    Dialog(parent, "Missing PDFs", *content, yes="Choose a folder…", then=choose, width=860, height=480)
