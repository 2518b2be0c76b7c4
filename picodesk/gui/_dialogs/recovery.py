"""When something has gone wrong: saving a copy elsewhere, and going back to a backup."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from picodesk.domain import Cancelled, UserError
from picodesk.review import Backup, backups_of
from picodesk.review._state.attachments import logged_digests
from picodesk.review._state.pdf_folder import carry_pdfs

from .._kit.dialog import Dialog, choose_target, tell
from .._kit.table import Table
from .._kit.widgets import counted, label
from .._session import Session


def save_copy(parent: QWidget, session: Session, then: Callable[[Path], object]) -> None:
    """From the open connection, which can still read a file that has been moved or deleted."""

    window = parent.window()

    def write(path: Path) -> None:
        try:
            session.review.save_copy(path, with_pdfs=False)
        except UserError as error:
            tell(parent, "The copy was not saved", str(error))
        else:
            take_pdfs_along(path)

    def take_pdfs_along(path: Path) -> None:
        def end(missing: int) -> None:
            then(path)
            if missing:
                text = (
                    f"{counted(missing, 'PDF')} could not be copied, being missing from this review's folder."
                )
                tell(window, "The copy lacks some PDFs", text)

        def stop(error: Exception) -> None:
            why = "You cancelled the copying." if isinstance(error, Cancelled) else str(error)
            tell(window, "The copy lacks some PDFs", f"{path} was saved, but not all of its PDFs. {why}")

        if digests := logged_digests(session.review.ledger):
            session.jobs.start(
                "Copying PDFs", partial(carry_pdfs, session.review.path, path, digests), end, stop
            )
        else:
            then(path)

    choose_target(parent, "Save a copy", f"{session.review.path.stem} (copy).picodesk", write)


def offer_backups(parent: QWidget, review: Path, then: Callable[[Backup], object], problem: str = "") -> None:
    title = "This review cannot be opened" if problem else "Restore a backup"
    table = Table[Backup](
        "Backups",
        ("Made", "Occasion"),
        lambda b: (
            f"{b.time.astimezone():%d %b %Y, %H:%M}",
            "Before an upgrade" if b.before_upgrade else "Routine",
        ),
        widths=(0, 0),
    )
    table.fill(backups_of(review))
    if not table.items:
        tell(parent, title, f"{problem}\n\nThere is no backup of {review.name} on this computer yet.".strip())
        return

    about = "The present file is kept beside the restored one, under another name. Spans are made again."
    said = [label(problem, "error", selectable=True)] if problem else []
    Dialog(
        parent,
        title,
        *said,
        label(about, "muted"),
        (table, 1),
        yes="Restore",
        then=lambda: then(table.items[table.currentIndex().row()]),
        height=420,
    )
