"""How high above its line each brace and label stands. No Qt."""

from collections.abc import Sequence
from typing import NamedTuple

Extent = tuple[float, float]


class Candidate(NamedTuple):
    row: int
    extent: Extent
    kind: str
    phrase: str


def sparse_labels(candidates: Sequence[Candidate], most_rows: int) -> set[int]:
    """Which to label: each phrase once, on one level, and on at most `most_rows` rows.

    The rows that first show each kind are served first, and then the others from the top.
    """
    firsts: dict[tuple[str, str], int] = {}
    for candidate in candidates:
        firsts.setdefault((candidate.kind, ""), candidate.row)
    for candidate in candidates:
        firsts.setdefault((candidate.kind, candidate.phrase), candidate.row)
    taken: dict[int, list[Extent]] = {row: [] for row in list(dict.fromkeys(firsts.values()))[:most_rows]}
    chosen: dict[tuple[str, str], int] = {}
    for index, (row, (left, right), kind, phrase) in enumerate(candidates):
        is_free = row in taken and not any(start < right and left < end for start, end in taken[row])
        if is_free and (kind, phrase) not in chosen:
            taken[row].append((left, right))
            chosen[kind, phrase] = index
    return set(chosen.values())


def label_left(brace: Extent, label_width: float, line_width: float) -> float:
    """Centred on the brace, unless that would leave the margins."""
    centred = (brace[0] + brace[1] - label_width) / 2
    return max(0.0, min(centred, line_width - label_width))


def stack(extents: Sequence[Extent]) -> list[int]:
    """Each extent goes one level above the highest earlier one that it overlaps. Shortest span first."""
    levels: list[int] = []
    for left, right in extents:
        below = [
            level
            for (other_left, other_right), level in zip(extents, levels, strict=False)
            if other_left < right and left < other_right
        ]
        levels.append(max(below, default=-1) + 1)
    return levels
