"""Draws the PRISMA 2020 flow diagram. Lengths are in points, from the top left."""

import unicodedata
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch, Polygon, Rectangle
from matplotlib.textpath import text_to_path

from ._figures import INK, MUTED, drawing, image
from ._flow import Flow
from ._stages import Column, Entry, Row, columns

_MARGIN = 6
_BAND = 20
_GAP = 22
_PADDING = 8
_LEADING = 12
_INDENT = 9
_HEADER = 22
_WIDE_BOX = 226
# With several columns.
_NARROW_BOX = 204
# Tall enough for the name of a phase, written up the side.
_LEAST_HEIGHTS = {Row.IDENTIFIED: 76, Row.INCLUDED: 54}
_FIRST_X = _MARGIN + _BAND + 10
# The template greys the columns that a review may lack.
_MAIN_FILLS = ("#fbd77c", "white")
_SIDE_FILLS = ("#d9dde3", "#f2f4f7")
_CREDIT = "After the PRISMA 2020 flow diagram: Page MJ et al., BMJ 2021;372:n71 (CC BY 4.0)."


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    indent: float
    weight: Literal["bold", "normal"]


@dataclass(slots=True)
class _Box:
    lines: list[_Line]
    x: float
    width: float
    middle: float = 0

    @property
    def height(self) -> float:
        return len(self.lines) * _LEADING + 2 * _PADDING

    def edge(self, side: complex) -> complex:
        """The middle of a side: 1 is the right, and 1j the bottom."""
        centre = complex(self.x + self.width / 2, self.middle)
        return centre + complex(side.real * self.width / 2, side.imag * self.height / 2)


@dataclass(frozen=True, slots=True)
class _Placed:
    column: Column
    kept: dict[Row, _Box]
    left: dict[Row, _Box]

    @property
    def boxes(self) -> list[tuple[Row, _Box]]:
        return [*self.kept.items(), *self.left.items()]

    @property
    def right(self) -> float:
        return max(box.x + box.width for _row, box in self.boxes)


def draw_diagram(flow: Flow, image_format: str, *, blanks: bool) -> bytes:
    content = columns(flow, blanks)
    stages = [stage for column in content for stage in column.stages.values()]
    with drawing("".join(entry.name for stage in stages for entry in stage.kept + stage.left)):
        placed = _place_across(content)
        rows = _place_down(placed)
        bottom = rows[max(rows)][1]
        sheet = _Sheet(placed[-1].right + _MARGIN, bottom + 20 + _MARGIN)
        for phase, group in groupby(rows, key=lambda row: row.phase):
            members = list(group)
            top = rows[members[0]][0]
            sheet.banner(_MARGIN, top, _BAND, rows[members[-1]][1] - top, phase, "#bcd7f5", 90)
        main = next(each for each in placed if each.column.joins is None)
        for each in placed:
            _draw_column(sheet, each, main, rows)
        sheet.axes.text(_FIRST_X, bottom + 18, _CREDIT, size=6.5, color=MUTED)
        return image(sheet.figure, image_format)


def _place_across(content: list[Column]) -> list[_Placed]:
    width = _NARROW_BOX if len(content) > 1 else _WIDE_BOX
    placed: list[_Placed] = []

    def box(entries: list[Entry], x: float) -> _Box:
        return _Box([line for entry in entries for line in _wrap(entry, width)], x, width)

    for column in content:
        x = placed[-1].right + _GAP * 0.7 if placed else _FIRST_X
        kept = {row: box(stage.kept, x) for row, stage in column.stages.items()}
        left = {row: box(stage.left, x + width + _GAP) for row, stage in column.stages.items() if stage.left}
        placed.append(_Placed(column, kept, left))
    return placed


def _place_down(placed: list[_Placed]) -> dict[Row, tuple[float, float]]:
    """Centres each box in its row. Returns the top and bottom of the rows that hold any."""
    rows = {}
    top: float = _MARGIN + _HEADER + 12
    for row in Row:
        if boxes := [box for each in placed for at, box in each.boxes if at is row]:
            height = max(_LEAST_HEIGHTS.get(row, 0), *(box.height for box in boxes))
            for box in boxes:
                box.middle = top + height / 2
            rows[row] = top, top + height
            top += height + _GAP
    return rows


def _draw_column(
    sheet: "_Sheet", placed: _Placed, main: _Placed, rows: dict[Row, tuple[float, float]]
) -> None:
    column, down = placed.column, list(placed.kept.values())
    header, fill = _MAIN_FILLS if placed is main else _SIDE_FILLS
    sheet.banner(down[0].x, _MARGIN, placed.right - down[0].x, _HEADER, column.heading, header, 0)
    for _row, box in placed.boxes:
        sheet.box(box, fill)
    for row, box in placed.left.items():
        sheet.arrow(placed.kept[row].edge(1), box.edge(-1))
    for upper, lower in pairwise(down):
        sheet.arrow(upper.edge(1j), lower.edge(-1j))
    if column.joins is None:
        return
    start, target = down[-1].edge(1j), main.kept[column.joins]
    tip = target.edge(1 if start.real > target.x else -1)
    if column.joins in main.left:
        # A box stands in the way, so it meets the arrow that comes down to the target.
        tip = complex(target.edge(-1j).real, rows[column.joins][0] - _GAP * 0.6)
    sheet.arrow(start, complex(start.real, tip.imag), tip)


def _width(text: str, weight: str) -> float:
    return text_to_path.get_text_width_height_descent(text, FontProperties(weight=weight), ismath=False)[0]


def _wrap(entry: Entry, box_width: float) -> list[_Line]:
    """Break between words where possible, and never inside the count."""
    weight: Literal["bold", "normal"] = "normal" if entry.depth else "bold"
    count = "(n = )" if entry.count is None else f"(n = {entry.count:,})"
    indent = entry.depth * _INDENT
    hanging = _INDENT / 2 if entry.depth else 0

    def fits(text: str) -> bool:
        return _width(text, weight) <= box_width - 2 * _PADDING - indent - hanging

    lines = [""]
    for word in [*entry.name.split(), count]:
        if fits(joined := f"{lines[-1]} {word}".lstrip()):
            lines[-1] = joined
        elif fits(word):
            lines.append(word)
        else:
            for letter in f" {word}" if lines[-1] else word:
                if not fits(lines[-1] + letter):
                    lines.append("")
                lines[-1] = (lines[-1] + letter).lstrip()
    return [
        _Line(_left_to_right(text), indent + (hanging if i else 0), weight) for i, text in enumerate(lines)
    ]


def _left_to_right(text: str) -> str:
    """Keeps the count on the right, its brackets the right way round, after a name in Arabic or Hebrew."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return "\u200e" + text.replace(" (n = ", "\u200e (n = ")
    return text


class _Sheet:
    def __init__(self, width: float, height: float) -> None:
        self.figure = Figure(figsize=(width / 72, height / 72))
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        self.axes.set_axis_off()

    def banner(
        self, x: float, y: float, width: float, height: float, text: str, fill: str, turn: int
    ) -> None:
        shape = FancyBboxPatch((x, y), width, height, "round,pad=0,rounding_size=5", fc=fill, ec="none")
        self.axes.add_patch(shape)
        length = _width(text, "bold") + 2 * _PADDING
        size = FontProperties().get_size() * (1 if turn else min(1, width / length))
        centre = x + width / 2, y + height / 2
        self.axes.text(*centre, text, ha="center", va="center", weight="bold", rotation=turn, size=size)

    def box(self, box: _Box, fill: str) -> None:
        top = box.edge(-1j).imag
        self.axes.add_patch(Rectangle((box.x, top), box.width, box.height, fc=fill, ec=INK, lw=0.7))
        for number, line in enumerate(box.lines):
            baseline = top + _PADDING + (number + 0.75) * _LEADING
            self.axes.text(box.x + _PADDING + line.indent, baseline, line.text, weight=line.weight)

    def arrow(self, *points: complex) -> None:
        *shaft, tip = points
        along = (tip - shaft[-1]) / abs(tip - shaft[-1])
        neck = tip - 6 * along
        head = [tip, neck + 2.6j * along, neck - 2.6j * along]
        self.axes.plot(*zip(*((p.real, p.imag) for p in (*shaft, neck)), strict=True), color=INK, lw=0.7)
        self.axes.add_patch(Polygon([(point.real, point.imag) for point in head], fc=INK, ec="none"))
