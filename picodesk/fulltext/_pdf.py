"""One open PDF. No script, form, link or embedded file in it is ever run or followed."""

import ctypes
import importlib
import math
import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ._limits import (
    MAX_BYTES,
    MAX_CHARACTERS,
    MAX_FILE_SECONDS,
    MAX_PAGES,
    DamagedPage,
    Unreadable,
    limited_step,
    over_limit,
)
from ._page_text import PageContent, PageText

if TYPE_CHECKING:
    import pypdfium2

    from ._characters import Characters

_HEADER_BYTES = 1024
_WEB_PAGE = re.compile(rb"<(?:!doctype html|html|head|body|script|meta)\b", re.IGNORECASE)
_MOST_PIXELS = 16_000_000
_LONGEST_SIDE = 16_000
_LONGEST_METADATA = 2000
# PDFium keeps every font and image that it has read until the document is closed.
_PAGES_BEFORE_REOPENING = 40


class PageImage(NamedTuple):
    """Four bytes a pixel: blue, green, red, unused."""

    width: int
    height: int
    pixels: bytes


def check_file(path: Path, name: str) -> None:
    """Refuses what can be refused without PDFium."""
    try:
        if not path.is_file():
            raise Unreadable(f"{name} was not found, or is not a file.")
        if path.stat().st_size > MAX_BYTES:
            raise over_limit(name, f"{MAX_BYTES // 1_000_000} MB")
        with path.open("rb") as file:
            header = file.read(_HEADER_BYTES)
    except OSError as error:
        raise Unreadable(f"{name} could not be opened: {error.strerror or error}.") from error
    if b"%PDF-" in header:
        return
    if _WEB_PAGE.search(header):
        raise Unreadable(
            f"{name} is a web page, not a PDF: perhaps the publisher's sign-in page. "
            "Open the article in your browser and download the PDF itself."
        )
    raise Unreadable(f"{name} is {'not a PDF' if header else 'empty'}. Download it again.")


class Pdf:
    """Pages count from 0. `name` is what messages call the file."""

    def __init__(self, path: Path, name: str = "") -> None:
        self.path, self.name = path, name or path.name
        self._document = self._open()
        self._pages_read = 0
        self.page_count = len(self._document)
        if self.page_count > MAX_PAGES:
            self.close()
            raise over_limit(self.name, f"{MAX_PAGES:,} pages")

    @staticmethod
    def load_library() -> None:
        """Ahead of need. It is not loaded on import, since the window's own process has no use for it."""
        importlib.import_module("._characters", __package__)

    def _open(self) -> "pypdfium2.PdfDocument":
        import pypdfium2

        check_file(self.path, self.name)
        try:
            with limited_step():
                return pypdfium2.PdfDocument(self.path)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise Unreadable(
                    f"{self.name} is locked with a password. Open it in a PDF reader, "
                    "and save or print a copy without one."
                ) from error
            raise Unreadable(f"{self.name} is damaged or incomplete. Download it again.") from error

    def close(self) -> None:
        self._document.close()

    def metadata(self) -> dict[str, str]:
        import pypdfium2

        values = {}
        for key in ("Title", "Subject", "Keywords", "doi", "WPS-ARTICLEDOI"):
            # pypdfium2's own getter fails on text that is not valid UTF-16.
            buffer = ctypes.create_string_buffer(2 * _LONGEST_METADATA)
            pypdfium2.raw.FPDF_GetMetaText(self._document, key.encode() + b"\0", buffer, len(buffer))
            values[key] = buffer.raw.decode("utf-16-le", "replace").rstrip("\0")
        return values

    def page_sizes(self) -> list[tuple[float, float]]:
        """In points. A page that cannot be read is given A4's, so that the others can still be shown."""
        import pypdfium2

        sizes, size = [], pypdfium2.raw.FS_SIZEF()
        with limited_step():
            for index in range(self.page_count):
                is_read = pypdfium2.raw.FPDF_GetPageSizeByIndexF(self._document, index, size)
                is_usable = is_read and 1 <= size.width < 1e6 and 1 <= size.height < 1e6
                sizes.append((size.width, size.height) if is_usable else (595.0, 842.0))
        return sizes

    def image(self, index: int, width: int) -> PageImage:
        """`width` pixels wide, or as near as a bounded image allows."""
        from pypdfium2.raw import FPDFBitmap_BGRx

        with self._page(index) as page:
            across, down = page.get_size()
            largest = min(math.sqrt(_MOST_PIXELS / (across * down)), _LONGEST_SIDE / max(across, down))
            # pypdfium2 rounds the size up, so aim just below it.
            scale = min((width - 0.01) / across, largest)
            bitmap = page.render(scale, may_draw_forms=False, force_bitmap_format=FPDFBitmap_BGRx)
            with closing(bitmap):
                return PageImage(bitmap.width, bitmap.height, bytes(bitmap.buffer))

    def content(self, index: int) -> PageContent:
        """Empty for a damaged page, so that the rest of the file can still be searched."""
        try:
            with self._characters(index) as characters:
                return PageContent(characters.text, characters.lines())
        except DamagedPage:
            return PageContent("", [])

    def contents(self) -> list[PageContent]:
        pages, characters = [], 0
        deadline = time.process_time() + MAX_FILE_SECONDS
        for index in range(self.page_count):
            pages.append(self.content(index))
            characters += len(pages[-1].text)
            if characters > MAX_CHARACTERS:
                raise over_limit(self.name, f"{MAX_CHARACTERS:,} characters")
            if time.process_time() > deadline:
                raise over_limit(self.name, f"{MAX_FILE_SECONDS} seconds to read its text")
        return pages

    def page_text(self, index: int) -> PageText:
        with self._characters(index) as characters:
            return PageText(characters.text, characters.boxes())

    @contextmanager
    def _characters(self, index: int) -> Iterator["Characters"]:
        from ._characters import Characters

        with self._page(index) as page, closing(page.get_textpage()) as text_page:
            yield Characters(page, text_page, self.name)

    @contextmanager
    def _page(self, index: int) -> Iterator["pypdfium2.PdfPage"]:
        import pypdfium2

        self._pages_read += 1
        if self._pages_read % _PAGES_BEFORE_REOPENING == 0:
            reopened = self._open()
            self.close()
            self._document = reopened
        try:
            with limited_step(), closing(self._document[index]) as page:
                yield page
        except pypdfium2.PdfiumError as error:
            raise DamagedPage(f"Page {index + 1} of {self.name} is damaged. Download it again.") from error
