"""Reads a page's characters, their places and their type from PDFium."""

import math
import re

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from pypdfium2 import raw as pdfium

from ._limits import MAX_PAGE_CHARACTERS, over_limit
from ._mending import LINE_END_HYPHEN, mend
from ._page_text import Line

_LINE = re.compile(rf"\S[^\r\n{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?")
_LETTER = re.compile(r"[^\W\d_]")
_SURROGATE_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# PDFium maps points to whole pixels only, so ask about a page of this many.
_GRID = 1_000_000


class Characters:
    def __init__(self, page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage, name: str) -> None:
        self._handle = text_page.raw
        count = text_page.count_chars()
        if count > MAX_PAGE_CHARACTERS:
            raise over_limit(name, f"{MAX_PAGE_CHARACTERS:,} characters on a page")
        self._raw = text_page.get_text_range()
        if len(self._raw) != count:
            self._raw = self._one_by_one(count)
        self._height = page.get_height()
        self._matrix, self._origin = _to_shown(page)
        self.text, self._sources = mend(self._raw, self._is_hidden)

    def _one_by_one(self, count: int) -> str:
        """Slower, but keeps in step with PDFium's indices where its text leaves characters out."""
        codes = (pdfium.FPDFText_GetUnicode(self._handle, at) for at in range(count))
        raw = "".join(LINE_END_HYPHEN if code == 2 else chr(min(code, 0x10FFFF)) for code in codes)
        raw = _SURROGATE_PAIR.sub(
            lambda pair: pair[0].encode("utf-16", "surrogatepass").decode("utf-16") + "\u200b", raw
        )
        return _SURROGATE.sub("\ufffd", raw)

    def _box(self, at: int) -> tuple[float, float, float, float]:
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self._handle, at, box)
        return box.left, box.top, box.right, box.bottom

    def _is_hidden(self, at: int) -> bool:
        (_, _, limit, _), (left, _, right, _) = self._box(at - 1), self._box(at)
        return left < right <= limit

    def boxes(self) -> NDArray[np.float32]:
        corners = np.array([self._box(at) for at in self._sources]).reshape(-1, 2, 2)
        corners = corners @ self._matrix + self._origin
        boxes = np.hstack([corners.min(axis=1), corners.max(axis=1)]).astype(np.float32)
        boxes[[character.isspace() for character in self.text]] = np.nan
        return boxes

    def lines(self) -> list[Line]:
        lines, matrix = [], pdfium.FS_MATRIX()
        for line in _LINE.finditer(self._raw):
            # From the middle, since a line may start with a drop capital or end with a footnote's mark.
            letter = _LETTER.search(self._raw, sum(line.span()) // 2 - 1, line.end())
            at = max(letter.start(), line.start()) if letter else line.start()
            pdfium.FPDFText_GetMatrix(self._handle, at, matrix)
            size = abs(pdfium.FPDFText_GetFontSize(self._handle, at)) * math.hypot(matrix.c, matrix.d)
            left, top, *_ = self._box(at)
            down = float(left * self._matrix[0, 1] + top * self._matrix[1, 1] + self._origin[1])
            # Text beyond the page's edge is left over from typesetting, and nobody sees it.
            if -size <= down <= self._height:
                lines.append(Line(line[0].strip(), round(size, 1), down))
        return lines


def _to_shown(page: pypdfium2.PdfPage) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The matrix and offset from the PDF's own coordinates to the page as shown: cropped and rotated."""
    converter = pypdfium2.PdfPosConv(page, (0, 0, _GRID, _GRID, 0))
    corner, right, below = (np.array(converter.to_page(*at)) for at in ((0, 0), (_GRID, 0), (0, _GRID)))
    width, height = page.get_size()
    matrix = np.linalg.pinv(np.array([(right - corner) / width, (below - corner) / height]))
    return matrix, -corner @ matrix
