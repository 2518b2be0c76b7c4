"""When something has gone wrong: saving a copy elsewhere, and going back to a backup."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from picodesk.domain import UserError
from picodesk.review import Backup, backups_of

from .._kit.dialog import Dialog, choose_target, tell
from .._kit.table import Table
from .._kit.widgets import label
from .._session import Session


def save_copy(parent: QWidget, session: Session, then: Callable[[Path], object]) -> None:
    """From the open connection, which can still read a file that has been moved or deleted."""

    def write(path: Path) -> None:
        try:
            session.review.save_copy(path)
        except UserError as error:
            tell(parent, "The copy was not saved", str(error))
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
