"""Where each page lies in the scrolled column."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

GAP = 8
# In pixels a point. On a wide screen, a page that filled the width would be too large to read.
_LARGEST_FIT = 1.8
_TALLEST_FIT = 8000


class Sheet(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    # Pixels a point.
    scale: float


class Sheets:
    """At a zoom of 1 each page fits the width, so a table printed sideways needs no scrolling across."""

    def __init__(self, sizes: Sequence[tuple[float, float]], room: int, zoom: float) -> None:
        fitted = max(room - 2 * GAP, 1)
        scales = [zoom * min(fitted / across, _LARGEST_FIT, _TALLEST_FIT / down) for across, down in sizes]
        shown = [
            (max(round(across * scale), 1), max(round(down * scale), 1))
            for (across, down), scale in zip(sizes, scales, strict=True)
        ]
        self.width = max([room, *(width + 2 * GAP for width, _ in shown)])
        *self._tops, self.height = accumulate((height + GAP for _, height in shown), initial=GAP)
        self._sheets = [
            Sheet((self.width - width) // 2, top, width, height, scale)
            for (width, height), top, scale in zip(shown, self._tops, scales, strict=True)
        ]

    def __len__(self) -> int:
        return len(self._sheets)

    def __getitem__(self, page: int) -> Sheet:
        return self._sheets[page]

    def page_at(self, y: float) -> int:
        """A gap belongs to the page below it."""
        return max(bisect_right(self._tops, y + GAP) - 1, 0)

    def between(self, top: float, bottom: float) -> range:
        return range(self.page_at(top), self.page_at(bottom) + 1) if self else range(0)

    def place_at(self, y: float) -> tuple[int, float]:
        """The page, and how many points down it. Unlike `y`, this holds at any zoom."""
        page = self.page_at(y)
        return (page, (y - self[page].top) / self[page].scale) if self else (0, 0)

    def y_of(self, page: int, down: float) -> int:
        return round(self[page].top + down * self[page].scale)
