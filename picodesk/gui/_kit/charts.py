"""Small charts, painted in the theme's colours."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from .theme import colours

_ALIGN = Qt.AlignmentFlag
_TINT = 45
Points = Sequence[tuple[float, float]]


class Series(NamedTuple):
    points: Points
    # The name of one of the theme's colours.
    colour: str = "link"
    name: str = ""
    dashed: bool = False
    # With a width, each point is the top left corner of a bar.
    bar_width: float = 0.0
    # The points are the outline of a tinted area.
    filled: bool = False


def _ticks(top: float, whole: bool) -> list[float]:
    magnitude = 10 ** math.floor(math.log10(top / 4))
    step = next(magnitude * m for m in (1, 2, 5, 10) if magnitude * m >= top / 5)
    step = max(step, 1) if whole else step
    return [round(step * n, 9) for n in range(math.floor(top / step + 1e-9) + 1)]


class Chart(QWidget):
    """Both axes start at zero."""

    def __init__(self, title: str, x_name: str, empty: str = "") -> None:
        super().__init__()
        self._title, self._x_name, self._empty = title, x_name, empty
        self.series: Sequence[Series] = ()
        self._right = self._top = 1.0
        self.setAccessibleName(title)
        self.setMinimumSize(240, 170)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def plot(self, *series: Series, description: str = "") -> None:
        self.series = [each for each in series if each.points]
        self._right = max((x + s.bar_width for s in self.series for x, _ in s.points), default=0) or 1
        self._top = max((y for s in self.series for _, y in s.points), default=0) or 1
        self.setAccessibleDescription(description or self._empty)
        self.update()

    def area(self) -> QRectF:
        line = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(line * 3.2, line * 2.6, -line * 1.5, -line * 2.9)

    def _place(self, x: float, y: float, area: QRectF) -> QPointF:
        return QPointF(
            area.left() + x / self._right * area.width(), area.bottom() - y / self._top * area.height()
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, whole = colours(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.line))
            painter.setBrush(QColor(theme.base))
            painter.drawRoundedRect(whole.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            font = self.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(QColor(theme.text))
            painter.drawText(whole.adjusted(12, 9, 0, 0), self._title)
            font.setBold(False)
            font.setPointSizeF(font.pointSizeF() * 0.9)
            painter.setFont(font)
            painter.setPen(QColor(theme.muted))
            if not self.series:
                painter.drawText(
                    whole.adjusted(20, 0, -20, 0), _ALIGN.AlignCenter | Qt.TextFlag.TextWordWrap, self._empty
                )
                return
            painter.drawText(
                whole.adjusted(0, 0, 0, -7), _ALIGN.AlignHCenter | _ALIGN.AlignBottom, self._x_name
            )
            self._paint_axes(painter)
            legend = whole.adjusted(0, 10, -12, 0)
            for series in self.series:
                self._paint_series(painter, series)
            for series in reversed([each for each in self.series if each.name]):
                text = f"{'■' if series.filled else '┅' if series.dashed else '━'} {series.name}"
                painter.setPen(QColor(getattr(theme, series.colour)))
                painter.drawText(legend, _ALIGN.AlignRight, text)
                legend.setRight(legend.right() - painter.fontMetrics().horizontalAdvance(text) - 12)

    def _paint_axes(self, painter: QPainter) -> None:
        theme, area = colours(), self.area()
        for y in _ticks(self._top, all(isinstance(y, int) for _, y in self.series[0].points)):
            start = self._place(0, y, area)
            painter.setPen(QColor(theme.hover))
            painter.drawLine(start, self._place(self._right, y, area))
            painter.setPen(QColor(theme.muted))
            box = QRectF(0, start.y() - 10, area.left() - 6, 20)
            painter.drawText(box, _ALIGN.AlignRight | _ALIGN.AlignVCenter, f"{y:,g}")
        for x in _ticks(self._right, True):
            box = QRectF(self._place(x, 0, area).x() - 40, area.bottom() + 4, 80, 20)
            painter.drawText(box, _ALIGN.AlignHCenter, f"{x:,g}")

    def _paint_series(self, painter: QPainter, series: Series) -> None:
        colour, area = QColor(getattr(colours(), series.colour)), self.area()
        if series.bar_width:
            for x, y in series.points:
                bar = QRectF(self._place(x, y, area), self._place(x + series.bar_width, 0, area))
                painter.fillRect(bar.adjusted(0, 0, -min(bar.width() * 0.15, 2), 0), colour)
        elif series.filled:
            colour.setAlpha(_TINT)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawPolygon([self._place(x, y, area) for x, y in series.points])
        else:
            style = Qt.PenStyle.DashLine if series.dashed else Qt.PenStyle.SolidLine
            painter.setPen(QPen(colour, 1.2 if series.dashed else 2, style))
            painter.drawPolyline([self._place(x, y, area) for x, y in series.points])


class SignedBars(QWidget):
    """Named amounts, each with a bar to the right or left of a line. `tips` say what the names mean."""

    def __init__(self, name: str, tips: Mapping[str, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._tips = tips
        self.set_values(())

    def _row_height(self) -> int:
        return self.fontMetrics().height() + 1

    def set_values(self, values: Sequence[tuple[str, float]]) -> None:
        self.values = values
        self.setFixedHeight(len(values) * self._row_height())
        sides = (f"{name}: {'for' if value > 0 else 'against'}" for name, value in values)
        self.setAccessibleDescription("; ".join(sides))
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.values:
            name, _ = self.values[min(event.y() // self._row_height(), len(self.values) - 1)]
            QToolTip.showText(event.globalPos(), self._tips.get(name, ""), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, height, width_of = colours(), self._row_height(), self.fontMetrics().horizontalAdvance
        largest = max((abs(value) for _, value in self.values), default=0) or 1
        left = max((width_of(f"{name}  ") for name, _ in self.values), default=0)
        reach = max(0, self.width() - left) / 2
        with QPainter(self) as painter:
            for at, (name, value) in enumerate(self.values):
                row = QRectF(0, at * height, self.width(), height)
                painter.setPen(QColor(theme.text))
                painter.drawText(row, name)
                top = row.center().y() - 3
                painter.fillRect(QRectF(left, top, 2 * reach, 6), QColor(theme.line))
                bar = QRectF(left + reach, top, value / largest * reach, 6).normalized()
                painter.fillRect(bar, QColor(theme.include if value > 0 else theme.exclude))
