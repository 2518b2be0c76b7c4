"""What a record's form and its place in the library say, before any decision."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from picodesk.domain import Reference

from ._bags import document_frequencies


def form(reference: Reference) -> tuple[bool, bool]:
    """Whether it lacks an abstract, and whether its title is translated, which MEDLINE shows by brackets."""
    title = reference.title.strip().removesuffix(".")
    return not reference.abstract.strip(), title.startswith("[") and title.endswith("]")


def recency(years: Sequence[int | None]) -> np.ndarray:
    """Each year's place among the others, on half a circle, so that the model can favour any period."""
    dated = np.array([year is not None for year in years], dtype=bool)
    known = np.array([year for year in years if year is not None], dtype=float)
    ordered = np.sort(known)
    places = (np.searchsorted(ordered, known, "left") + np.searchsorted(ordered, known, "right")) / 2
    angles = np.pi * places / max(1, len(known))
    points = np.zeros((len(years), 2), dtype=np.float32)
    points[dated] = np.column_stack([np.cos(angles), np.sin(angles)])
    return points


def typicality(titles: sparse.csr_array) -> np.ndarray:
    """How much of the wording that the library's titles share each title has, in standard deviations.

    A search finds its includes' topic again and again, while its strays differ from one another.
    """
    others = (document_frequencies(titles) - 1).clip(min=0)
    covered = np.sqrt((titles > 0) @ np.sqrt(others))
    spread = covered.std() if len(covered) else 0
    scores = (covered - covered.mean()) / spread if spread > 1e-6 else np.zeros(len(covered))
    return scores.astype(np.float32)[:, None]
