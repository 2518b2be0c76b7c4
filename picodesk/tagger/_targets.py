"""What the parallel network should say of each word: a person's labels, or other networks' probabilities."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from picodesk.domain import FINE_TYPES, Element

from ._passages import Labels

# A word's row: its probability of being in each element, then of each element's types (none first).
FINE_WIDTHS = [1 + len(FINE_TYPES[element]) for element in Element]
_STARTS = list(accumulate(FINE_WIDTHS, initial=len(Element)))
_COLUMNS = {element: (column, _STARTS[column], _STARTS[column + 1]) for column, element in enumerate(Element)}

Target = Labels | np.ndarray


def target_rows(targets: Sequence[Target], length: int) -> np.ndarray:
    """Positions × passages × such a row. Types that nobody recorded are all zero, as is padding."""
    rows = np.zeros((length, len(targets), _STARTS[-1]), np.float32)
    for index, target in enumerate(targets):
        if isinstance(target, Labels):
            _fill(rows[:, index], target)
        else:
            rows[: len(target), index] = target
    return rows


def labelled_places(targets: Sequence[Target], length: int) -> np.ndarray:
    """Positions × passages × elements: false where a label is unknown rather than negative."""
    known = np.ones((length, len(targets), len(Element)), bool)
    for index, target in enumerate(targets):
        for start, end, element, _ in target.unread if isinstance(target, Labels) else ():
            known[start:end, index, _COLUMNS[element][0]] = False
    return known


def _fill(rows: np.ndarray, labels: Labels) -> None:
    rows[:, _STARTS[:-1]] = 1
    for start, end, element, fine_type in labels.spans:
        inside, first, last = _COLUMNS[element]
        if fine_type is None:
            rows[start:end, inside] = 1
        else:
            rows[start:end, first:last] = 0
            rows[start:end, first + 1 + FINE_TYPES[element].index(fine_type)] = 1
    for start, end, element, _ in labels.untyped:
        _, first, last = _COLUMNS[element]
        rows[start:end, first:last] = 0
