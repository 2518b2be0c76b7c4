"""Where every line, tint, brace and label of one text goes at one width."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF

from picodesk.domain import Span

from ._labels import innermost_first, outline_labels, short_labels
from ._lines import Line, break_lines
from ._stacking import Candidate, Extent, label_left, sparse_labels, stack

_SMALLEST_LABEL_PIXELS = 9
# In the compact mode, labels add at most this share to the text's height.
_MOST_GROWTH = 1 / 3


class SpanMode(StrEnum):
    LABELS = "labels"
    TINTS = "tints"
    PLAIN = "plain"
    COMPACT = "compact"


class Sizes:
    """Every length follows the font, so that zooming is only a change of font."""

    def __init__(self, font: QFont, compact: bool = False) -> None:
        self.em = QFontInfo(font).pixelSize()
        self.label_font = QFont(font)
        self.label_font.setPixelSize(max(_SMALLEST_LABEL_PIXELS, round(self.em * 0.68)))
        self.label_font.setWeight(QFont.Weight.Normal)
        self.label_font.setItalic(False)
        self.label_height = round(self.label_font.pixelSize() * (1.2 if compact else 1.3))
        self.brace_height = max(3, round(self.em * 0.2)) if compact else max(4, round(self.em * 0.3))
        self.level_height = self.label_height + self.brace_height + (not compact)
        self.line_gap = round(self.em * 0.3)
        # Compact labels reach into the gap under the line above.
        self.label_overlap = self.line_gap // 2 if compact else 0
        self.paragraph_gap = round(self.em * 0.6)
        metrics, padding = QFontMetricsF(self.label_font), self.em * 0.45
        self.label_width = cache(lambda label: math.ceil(metrics.horizontalAdvance(label) + padding))


@dataclass(slots=True)
class Piece:
    """The part of a span that is on one line. An open end goes on in another line."""

    span: Span
    left: float
    right: float
    open_left: bool
    open_right: bool
    depth: int = 0
    label: str = ""
    label_left: float = 0
    level: int = -1


@dataclass(slots=True)
class Row:
    """A line of text under its stack of labels. Its pieces are innermost first."""

    line: Line
    pieces: list[Piece] = field(default_factory=list)
    top: float = 0
    text_top: float = 0
    bottom: float = 0

    def text_box(self, left: float, right: float) -> QRectF:
        return QRectF(left, self.text_top, right - left, self.bottom - self.text_top)


class Page:
    def __init__(
        self,
        text: str,
        spans: Sequence[Span],
        font: QFont,
        width: float,
        mode: SpanMode,
        headings: Sequence[tuple[int, int]] = (),
    ) -> None:
        self.text = text
        self.width = width
        self.sizes = Sizes(font, mode is SpanMode.COMPACT)
        self.rows = [Row(line) for line in break_lines(text, font, width, headings)]
        self._ends = [row.line.end for row in self.rows]
        for span in innermost_first(spans):
            for row, start, end in self.clip(span.start, span.end):
                open_ends = (start == row.line.start > span.start, span.end > row.line.end)
                if row.line.paragraph.bidirectional:
                    open_ends = (False, False)
                row.pieces += [Piece(span, *extent, *open_ends) for extent in row.line.extents(start, end)]
        for row in self.rows:
            _measure_depths(row.pieces)
            if mode is SpanMode.LABELS:
                self._stack_labels(row.pieces)
        if mode is SpanMode.COMPACT:
            self._label_sparingly(outline_labels(spans))
        self.height = self._place_rows()

    def clip(self, start: int, end: int) -> Iterator[tuple[Row, int, int]]:
        """The part of a stretch that is on each row, less spaces at its ends."""
        for index in range(bisect_right(self._ends, start), len(self.rows)):
            row = self.rows[index]
            if row.line.start >= end:
                return
            first = max(start, row.line.start)
            words = self.text[first : max(first, min(end, row.line.end))]
            if words.strip():
                yield row, first + len(words) - len(words.lstrip()), first + len(words.rstrip())

    def rows_between(self, top: float, bottom: float) -> list[Row]:
        """The rows that reach into a band, their underlines included."""
        first = bisect_left(self.rows, top - self.sizes.line_gap, key=lambda row: row.bottom)
        return self.rows[first : bisect_right(self.rows, bottom, key=lambda row: row.top)]

    def label_box(self, row: Row, piece: Piece) -> QRectF:
        top = row.text_top - (piece.level + 1) * self.sizes.level_height
        return QRectF(piece.label_left, top, self.sizes.label_width(piece.label), self.sizes.label_height)

    def offset_at(self, point: QPointF) -> int:
        """The nearest place between two characters."""
        if point.y() < 0:
            return 0
        row = self._row_at(point)
        return row.line.offset_at(point.x()) if row else len(self.text)

    def label_at(self, point: QPointF) -> Span | None:
        if row := self._row_at(point):
            for piece in row.pieces:
                if piece.label and self.label_box(row, piece).contains(point):
                    return piece.span
        return None

    def spans_at(self, point: QPointF) -> list[Span]:
        """The span whose label is there, or else all the spans of the word there, innermost first."""
        if span := self.label_at(point):
            return [span]
        row = self._row_at(point)
        return [p.span for p in row.pieces if row.text_box(p.left, p.right).contains(point)] if row else []

    def covers(self, start: int, end: int, point: QPointF) -> bool:
        row = self._row_at(point)
        return row is not None and any(
            row.text_box(*at).contains(point) for at in row.line.extents(start, end)
        )

    def _row_at(self, point: QPointF) -> Row | None:
        gap = self.sizes.line_gap - self.sizes.label_overlap
        index = bisect_left(self.rows, point.y() - gap, key=lambda row: row.bottom)
        return self.rows[index] if index < len(self.rows) else None

    def _fit_label(self, piece: Piece, labels: Sequence[str]) -> Extent:
        """Gives the piece the longest label that fits, and returns the stretch that the two take."""
        # A label may overhang its span by the spaces on either side.
        room = piece.right - piece.left + self.sizes.em * 0.6
        piece.label = next((label for label in labels if self.sizes.label_width(label) <= room), labels[-1])
        width = self.sizes.label_width(piece.label)
        piece.label_left = round(label_left((piece.left, piece.right), width, self.width))
        return min(piece.left, piece.label_left), max(piece.right, piece.label_left + width)

    def _stack_labels(self, pieces: list[Piece]) -> None:
        extents = [self._fit_label(piece, short_labels(piece.span)) for piece in pieces]
        for piece, level in zip(pieces, stack(extents), strict=True):
            piece.level = level

    def _label_sparingly(self, labels: dict[Span, tuple[str, ...]]) -> None:
        # The first row has no gap above it for its labels to reach into.
        room = int(self._place_rows() * _MOST_GROWTH) - self.sizes.label_overlap
        most_rows = max(room, 0) // (self.sizes.level_height - self.sizes.label_overlap)
        pieces, candidates = [], []
        for number, row in enumerate(self.rows):
            for piece in reversed(row.pieces):
                if names := labels.get(span := piece.span):
                    phrase = " ".join(self.text[span.start : span.end].casefold().split())
                    candidates.append(Candidate(number, self._fit_label(piece, names), names[0], phrase))
                    pieces.append(piece)
        chosen = sparse_labels(candidates, most_rows)
        for index, piece in enumerate(pieces):
            piece.level, piece.label = (0, piece.label) if index in chosen else (-1, "")

    def _place_rows(self) -> int:
        y = 0
        for row in self.rows:
            if y and row.line.start == row.line.paragraph.start:
                y += self.sizes.paragraph_gap
            levels = max((piece.level + 1 for piece in row.pieces), default=0)
            if levels and y:
                y -= self.sizes.label_overlap
            row.top = y
            row.text_top = y + levels * self.sizes.level_height
            row.bottom = y = math.ceil(row.text_top + row.line.shaped.height())
            y += self.sizes.line_gap
        return y


def _measure_depths(pieces: list[Piece]) -> None:
    """Count the spans around each piece. A typed span is inside its element even where that is not drawn."""
    for index, piece in enumerate(pieces):
        around = sum(outer.left < piece.right and piece.left < outer.right for outer in pieces[index + 1 :])
        piece.depth = max(around, piece.span.type is not None)
