"""A page's text with the place of each character, and finding words in it."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from picodesk.text import fold

# A click beside a line means that line rather than a nearer character above or below it.
_VERTICAL_WEIGHT = 6
_IGNORED = r"[\s\-‐‑–—−]"
_ALIKE = str.maketrans("‘’“”·", "''\"\".")


class Box(NamedTuple):
    """In points from the top left corner of the page as it is shown."""

    left: float
    top: float
    right: float
    bottom: float


class Line(NamedTuple):
    text: str
    # The height of its type, and its distance from the top of the page, in points.
    size: float
    top: float


class PageContent(NamedTuple):
    text: str
    lines: list[Line]


@dataclass(frozen=True, eq=False)
class PageText:
    text: str
    # One row a character, as in `Box`. White space has no box: its row is NaN.
    boxes: NDArray[np.float32]

    @cached_property
    def _printed(self) -> tuple[list[int], list[list[float]], list[int]]:
        """The offset and box of each character that has one, and which of those start a line."""
        offsets = np.flatnonzero(~np.isnan(self.boxes[:, 0]))
        boxes = self.boxes[offsets]
        before, after = boxes[:-1], boxes[1:]
        gaps = np.maximum(before[:, :2], after[:, :2]) - np.minimum(before[:, 2:], after[:, 2:])
        sizes = np.maximum(before[:, 2:] - before[:, :2], after[:, 2:] - after[:, :2])
        # Neighbours lie side by side or, in a table printed sideways, one above the other.
        level = (gaps[:, 1] < -0.3 * sizes[:, 1]) & (gaps[:, 0] < 2 * sizes[:, 1])
        stacked = (gaps[:, 0] < -0.9 * sizes[:, 0]) & (gaps[:, 1] < sizes[:, 0])
        return offsets.tolist(), boxes.T.tolist(), (np.flatnonzero(~(level | stacked)) + 1).tolist()

    def boxes_of(self, start: int, end: int) -> list[Box]:
        """One box for each line that the stretch touches."""
        offsets, (lefts, tops, rights, bottoms), line_starts = self._printed
        first, last = bisect_left(offsets, start), bisect_left(offsets, end)
        cuts = line_starts[bisect_right(line_starts, first) : bisect_left(line_starts, last)]
        lines = [slice(*line) for line in pairwise([first, *cuts, last])] if first < last else []
        return [Box(min(lefts[at]), min(tops[at]), max(rights[at]), max(bottoms[at])) for at in lines]

    def first_below(self, y: float) -> int | None:
        """In the order of reading."""
        below = np.flatnonzero(self.boxes[:, 1] >= y)
        return int(below[0]) if len(below) else None

    def offset_at(self, x: float, y: float) -> int:
        """The place between two characters that is nearest to a point."""
        left, top, right, bottom = self.boxes.T
        across = np.maximum(np.maximum(left - x, x - right), 0)
        down = np.maximum(np.maximum(top - y, y - bottom), 0)
        distances = across + _VERTICAL_WEIGHT * down
        if np.isnan(distances).all():
            return 0
        nearest = int(np.nanargmin(distances))
        return nearest + bool(x > (left[nearest] + right[nearest]) / 2)


def find_all(sought: str, text: str) -> list[tuple[int, int]]:
    """Ignores case, accents, spaces and hyphens, which a PDF's text often has wrong."""
    letters = re.sub(_IGNORED, "", _fold_in_place(sought))
    if not letters:
        return []
    pattern = f"{_IGNORED}{{0,3}}".join(map(re.escape, letters))
    return [found.span() for found in re.finditer(pattern, _fold_in_place(text))]


def _fold_in_place(text: str) -> str:
    """One character for one, so that offsets hold."""
    return text.translate({ord(c): (fold(c)[:1] or " ").translate(_ALIKE) for c in set(text)})
