"""Reads PDFs in a worker process, so that a bad file can only end that process."""

import multiprocessing
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from picodesk.domain import UserError
from picodesk.fulltext import (
    Heading,
    Identity,
    PageImage,
    PageText,
    Pdf,
    Unreadable,
    gave_up,
    headings_on,
    identify,
    watch_limits,
)

from .._workers.worker import Worker

T = TypeVar("T")


class PdfFile(NamedTuple):
    path: Path
    # What the reviewer knows it as.
    name: str


class PageOutline(NamedTuple):
    text: str
    headings: list[Heading]


class Inspection(NamedTuple):
    identity: Identity
    pages: list[str]


class _Holder:
    """Lives in the worker, and keeps the last file open."""

    def __init__(self) -> None:
        watch_limits()
        self._pdf: Pdf | None = None

    def run(self, file: PdfFile, function: Callable[..., T], *arguments: Any) -> T:
        if not self._pdf or (self._pdf.path, self._pdf.name) != file:
            self.release()
            self._pdf = Pdf(*file)
        return function(self._pdf, *arguments)

    def release(self) -> None:
        pdf, self._pdf = self._pdf, None
        if pdf:
            pdf.close()

    def warm_up(self) -> None:
        Pdf.load_library()


def _outline(pdf: Pdf, page: int) -> PageOutline:
    content = pdf.content(page)
    return PageOutline(content.text, headings_on(page, content.lines))


def _inspect(pdf: Pdf) -> Inspection:
    pages = pdf.contents()
    return Inspection(identify(Path(pdf.name).stem, pdf.metadata(), pages), [page.text for page in pages])


def _texts(pdf: Pdf) -> list[str]:
    return [page.text for page in pdf.contents()]


class PdfReader:
    """One call at a time. Every failure is an `Unreadable` that names the file."""

    def __init__(self, make_worker: Callable[..., Worker] = Worker) -> None:
        # A daemon may not start a process, lest it leave an orphan. Workers end with their parent.
        multiprocessing.current_process().daemon = False
        self._worker: Worker[_Holder] = make_worker("Reading a PDF", _Holder, niceness=0)

    def _call(self, file: PdfFile, function: Callable[..., T], *arguments: Any) -> T:
        try:
            return self._worker.call(_Holder.run, file, function, *arguments)
        except Unreadable:
            raise
        except UserError as error:
            raise gave_up(file.name) from error

    def warm_up(self) -> None:
        """Starts the process, so that the first page does not wait for it."""
        self._worker.call(_Holder.warm_up)

    def page_sizes(self, file: PdfFile) -> list[tuple[float, float]]:
        return self._call(file, Pdf.page_sizes)

    def image(self, file: PdfFile, page: int, width: int) -> PageImage:
        return self._call(file, Pdf.image, page, width)

    def page_text(self, file: PdfFile, page: int) -> PageText:
        return self._call(file, Pdf.page_text, page)

    def outline(self, file: PdfFile, page: int) -> PageOutline:
        return self._call(file, _outline, page)

    def texts(self, file: PdfFile) -> list[str]:
        return self._call(file, _texts)

    def inspect(self, file: PdfFile) -> Inspection:
        return self._call(file, _inspect)

    def interrupt(self) -> None:
        """From any thread: the call under way raises Cancelled."""
        self._worker.stop()

    def close(self) -> None:
        self._worker.close()
