"""Which row of a table names its columns."""

from collections import Counter
from collections.abc import Mapping, Sequence

from .._common.limits import MAX_COLUMNS
from .columns import guess_meanings

HEADER_ROWS = 40
# No row of data has this many known names of columns.
SURE_SCORE = 3
_LONGEST_CAPTION = 80


def find_header(rows: Sequence[list[str]], mapping: Mapping[str, str]) -> tuple[int, float]:
    """The likeliest header among the rows, and a score: from 1 up by its names, under 1 by its shape."""
    mapped = set(mapping.values()) - {""}
    names = [[cell.strip() for cell in cells[:MAX_COLUMNS] if cell.strip()] for cells in rows]
    known = [len(guess_meanings(row)) + 2 * len(mapped.intersection(row)) for row in names]
    if max(known, default=0) > 1:
        # Of two tables joined end to end, the first.
        enough = max(known) if mapped else min(max(known), SURE_SCORE)
        position = _below_any_caption(names, next(at for at, count in enumerate(known) if count >= enough))
        return position, max(known[position], 2)
    widths = Counter(len(cells) for cells, row in zip(rows, names, strict=True) if row)
    width, alike = widths.most_common(1)[0] if widths else (0, 0)
    fullest = max((len(row) for row in names if len(row) <= width), default=0)
    for position, row in enumerate(names):
        if len(rows[position]) == width and len(row) > fullest * 0.6 and max(map(len, row)) <= 200:
            if known[position]:
                return _below_any_caption(names, position), 1 + (width > 1) / 2
            if width > 1 and alike > max(1, widths.total() * 0.7):
                return position, 1 - 1 / width
            break
    return 0, 0


def _below_any_caption(rows: list[list[str]], position: int) -> int:
    for later in range(position + 1, len(rows)):
        if _is_caption_of(rows[position], rows[later]):
            return later
        if any(len(cell) > _LONGEST_CAPTION for cell in rows[later]):
            break
    return position


def _is_caption_of(row: list[str], later: list[str]) -> bool:
    """Whether the row is a line such as "Title:, My review, Date:, 2020" above the real header."""
    meanings = guess_meanings(later)
    if "title" not in meanings or later == row or any(guess_meanings([cell]) for cell in row[1::2]):
        return False
    has_values = row[0].endswith(":") or any(cell[0].isdigit() for cell in row[1::2])
    return has_values or len(meanings) > 1
