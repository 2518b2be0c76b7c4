"""Text broken into lines, and where on a line a stretch of it lies."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from ._offsets import Offsets
from ._stacking import Extent

_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


class Paragraph:
    def __init__(self, text: str, start: int, font: QFont) -> None:
        self.start = start
        self.offsets = Offsets(text)
        self.bidirectional = _RIGHT_TO_LEFT.search(text) is not None
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        if self.bidirectional and _starts_from_the_right(text):
            option.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.layout = QTextLayout(text, font)
        self.layout.setTextOption(option)
        self.layout.setCacheEnabled(True)

    def embolden(self, end: int) -> None:
        bold, style = QTextLayout.FormatRange(), QTextCharFormat()
        style.setFontWeight(QFont.Weight.DemiBold)
        bold.start, bold.length, bold.format = 0, self.to_qt(end), style
        self.layout.setFormats([bold])

    def to_qt(self, offset: int) -> int:
        return self.offsets.to_qt(offset - self.start)

    def from_qt(self, unit: int) -> int:
        return self.start + self.offsets.from_qt(unit)


@dataclass(frozen=True, slots=True)
class Line:
    """`start` and `end` count code points of the whole text."""

    paragraph: Paragraph
    shaped: QTextLine
    start: int
    end: int

    def extents(self, start: int, end: int) -> list[Extent]:
        """Where a stretch lies on this line: in several places if directions are mixed."""
        first, last = self.paragraph.to_qt(max(start, self.start)), self.paragraph.to_qt(min(end, self.end))
        if first >= last:
            return []
        if not self.paragraph.bidirectional:
            return [(self._x(first), self._x(last))]
        boxes = [run.boundingRect() for run in self.shaped.glyphRuns(first, last - first)]
        joined: list[Extent] = []
        for left, right in sorted((box.left(), box.right()) for box in boxes):
            if joined and left <= joined[-1][1] + 1:
                joined[-1] = (joined[-1][0], max(right, joined[-1][1]))
            else:
                joined.append((left, right))
        return joined

    def offset_at(self, x: float) -> int:
        return self.paragraph.from_qt(self.shaped.xToCursor(x))

    def _x(self, unit: int) -> float:
        x, _unit = self.shaped.cursorToX(unit)  # type: ignore[misc]
        return x  # type: ignore[has-type]


def break_lines(text: str, font: QFont, width: float, headings: Sequence[tuple[int, int]] = ()) -> list[Line]:
    """A heading starts a paragraph. Nothing is added to the text, so offsets hold."""
    lines = []
    heading_ends = dict(headings)
    starts = sorted({0, *heading_ends, *(found.end() for found in re.finditer("\n", text))})
    for start, end in pairwise([*starts, len(text)]):
        if (words := text[start:end].removesuffix("\n")).strip():
            paragraph = Paragraph(words, start, font)
            if start in heading_ends:
                paragraph.embolden(heading_ends[start])
            paragraph.layout.beginLayout()
            while (shaped := paragraph.layout.createLine()).isValid():
                shaped.setLineWidth(width)
                first = shaped.textStart()
                last = first + shaped.textLength()
                lines.append(Line(paragraph, shaped, paragraph.from_qt(first), paragraph.from_qt(last)))
            paragraph.layout.endLayout()
    return lines


def _starts_from_the_right(text: str) -> bool:
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return next(strong, "L") != "L"
