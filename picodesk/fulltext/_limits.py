"""How much a PDF may ask for, and what the reviewer is told about one that cannot be read."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from picodesk.domain import UserError

MAX_BYTES = 300_000_000
MAX_PAGES = 3_000
MAX_CHARACTERS = 15_000_000
MAX_PAGE_CHARACTERS = 500_000
MAX_PAGE_SECONDS = 10
MAX_FILE_SECONDS = 120
MAX_MEMORY_BYTES = 1_500_000_000
_WATCH_SECONDS = 0.1

SCAN_NOTICE = (
    "has no text, only pictures of pages, as a scan does. It can be read, but not searched or quoted. "
    "Text recognition (OCR) in another program would add the text."
)

_deadline: float | None = None


class Unreadable(UserError):
    """The message names the file, the cause and the remedy."""


class DamagedPage(Unreadable):
    """The other pages may be whole."""


def over_limit(name: str, limit: str) -> Unreadable:
    return Unreadable(f"{name} is over the limit of {limit}. Save the pages that you need as a smaller PDF.")


def gave_up(name: str) -> Unreadable:
    """For a file whose worker process ended."""
    return Unreadable(
        f"{name} could not be read: it is damaged, or a page needs more than {MAX_PAGE_SECONDS} seconds or "
        f"{MAX_MEMORY_BYTES / 1e9:g} GB of memory. Download it again, or print it to a new PDF."
    )


@contextmanager
def limited_step() -> Iterator[None]:
    """Around the calls into PDFium for one page."""
    global _deadline
    _deadline = time.process_time() + MAX_PAGE_SECONDS
    try:
        yield
    finally:
        _deadline = None


def watch_limits() -> None:
    """Ends this process once a step is over a limit, since a call into PDFium cannot be interrupted.

    It counts processor time, so that a busy or sleeping computer does not make a good file fail.
    """
    import psutil

    def watch() -> None:
        process = psutil.Process()
        while True:
            time.sleep(_WATCH_SECONDS)
            deadline = _deadline
            if deadline and (time.process_time() > deadline or process.memory_info().rss > MAX_MEMORY_BYTES):
                os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
