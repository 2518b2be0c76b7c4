"""Paints one page and the marks on it. Paper is white in either theme."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from picodesk.fulltext import Box, PageText

from .._kit.theme import colours
from .document import Document
from .sheets import Sheet

_INK = QColor("#5f6875")
_MARGIN = 40


class Marking(NamedTuple):
    """A tint behind a stretch of a page's text or, given a pen's style, a line under it."""

    start: int
    end: int
    colour: QColor
    line: Qt.PenStyle | None = None
    tip: str = ""


Placed = tuple[Marking, list[Box]]


def placed(markings: Iterable[Marking], text: PageText) -> list[Placed]:
    return [(marking, text.boxes_of(marking.start, marking.end)) for marking in markings]


def paint_page(
    painter: QPainter, document: Document, page: int, sheet: Sheet, markings: list[Placed]
) -> None:
    paper = QRect(*sheet[:4])
    painter.save()
    painter.fillRect(paper.adjusted(-1, -1, 1, 1), QColor(colours().line))
    painter.setClipRect(paper, Qt.ClipOperation.IntersectClip)
    painter.fillRect(paper, Qt.GlobalColor.white)
    if picture := document.pictures.get(page):
        if markings:
            _paint_markings(painter, markings, sheet)
            # The print goes over the marks, so that black stays black and blue within orange stays blue.
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        painter.drawImage(paper, picture.image)
    else:
        painter.setPen(_INK)
        painter.drawText(
            paper.adjusted(_MARGIN, _MARGIN, -_MARGIN, 0),
            Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap,
            document.page_problems.get(page, ""),
        )
    painter.restore()


def _paint_markings(painter: QPainter, markings: Iterable[Placed], sheet: Sheet) -> None:
    """A later tint covers an earlier one, and the lines go over them all."""
    for marking, boxes in sorted(markings, key=lambda each: each[0].line is not None):
        for box in boxes:
            left, top, right, bottom = (edge * sheet.scale for edge in box)
            area = QRectF(sheet.left + left, sheet.top + top, right - left, bottom - top)
            if marking.line:
                painter.setPen(QPen(marking.colour, max(round(1.2 * sheet.scale), 1), marking.line))
                painter.drawLine(QLineF(area.bottomLeft(), area.bottomRight()))
            else:
                painter.fillRect(area, marking.colour)
