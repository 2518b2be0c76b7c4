"""Bringing PDFs in: read them, show what would be copied, and copy it.

What reads PDFs is imported only when one is handed over, to keep the launch quick.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from .._kit.dialog import choose_files, choose_folder, tell
from .._kit.widgets import counted
from .._session import Session

if TYPE_CHECKING:
    from picodesk.review._full_text.finding import Incoming

_KINDS = "PDFs, or an export that links to them (*.pdf *.ris *.xml *.enw *.bib);;All files (*)"


def is_pdf_or_folder(path: Path) -> bool:
    return path.suffix.lower() == ".pdf" or path.is_dir()


def dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def choose_pdfs(parent: QWidget, session: Session, ref_id: int | None = None) -> None:
    kinds = "PDFs (*.pdf);;All files (*)" if ref_id else _KINDS
    choose_files(parent, "Attach PDFs", kinds, lambda paths: bring_in(parent, session, paths, ref_id))


def choose_pdf_folder(parent: QWidget, session: Session) -> None:
    choose_folder(parent, "Attach a folder of PDFs", lambda path: bring_in(parent, session, [path]))


def bring_in(
    parent: QWidget, session: Session, paths: Sequence[Path], ref_id: int | None = None, *, likely: int = 0
) -> None:
    """`paths` are PDFs, folders, or exports that link to PDFs. With `ref_id`, all are for that reference.

    `likely` is the reference to offer first for a file that has to be placed.
    """
    from picodesk.review._full_text.finding import find_pdfs

    window = parent.window()

    def take(found: list["Incoming"]) -> None:
        from .incoming import IncomingDialog

        named_by_the_user = [each.path for each in found] == [*paths] and (ref_id or len(found) == 1)
        if not found:
            advice = "Choose PDFs, a folder that holds some, or an export that links to its PDFs."
            tell(window, "No PDFs were found", advice)
        elif not any(each.attachment for each in found):
            tell(window, "Nothing was attached", "\n\n".join(each.remark for each in found))
        elif named_by_the_user and all(each.is_ready for each in found):
            _copy(session, found)
        else:
            if likely:
                found = [replace(each, suggestions=(likely, *each.suggestions)) for each in found]
            IncomingDialog(window, session, found, partial(_copy, session))

    session.jobs.on_review("Reading PDFs", find_pdfs, list(paths), ref_id, then=take)


def _copy(session: Session, found: list["Incoming"]) -> None:
    from picodesk.review._full_text.attaching import attach

    def finish(count: int) -> None:
        ready = [each for each in found if each.is_ready]
        if len(ready) == 1 and (ref_id := ready[0].ref_id):
            title = session.review.titles([ref_id]).get(ref_id, "")
            session.announced.emit(f"Attached {ready[0].path.name} to #{ref_id}, {title}")
        else:
            session.announced.emit(f"Attached {counted(count, 'PDF')}.")
        session.pdfs_copied.emit()

    session.jobs.on_review("Copying PDFs", attach, found, then=finish)
