"""Stand-in reviews, whose includes are the records that MEDLINE indexes under two given headings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from picodesk.domain import Record, Reference, UserError, Verdict
from picodesk.formats import write_records

from ..studytype._examples import Example, read_medline
from ._terminal import print_table

# Indexers take sex and age from the full text, and no review is about "Humans".
_ROUTINE_HEADINGS = frozenset(
    {"Humans", "Animals", "Male", "Female", "Infant, Newborn", "Infant", "Child, Preschool", "Child"}
    | {"Adolescent", "Young Adult", "Adult", "Middle Aged", "Aged", "Aged, 80 and over"}
)
_FEWEST_INCLUDES = 15
_LARGEST_SHARE = 0.1
# Each heading must turn some records away, as each of a review's criteria does.
_LEAST_GROWTH_WITHOUT_A_HEADING = 1.25
_MOST_OVERLAP = 0.3
_DRAWS = 20_000
_REVIEWS_OF_A_SOURCE = 5


def write_mesh_reviews(medline: Path, sources: Sequence[str], folder: Path, seed: int) -> None:
    pools = defaultdict(list)
    for example in read_medline([medline]):
        pools[example.source].append(example)
    if unknown := [source for source in sources if source not in pools]:
        raise UserError(f"{medline} has no source called {unknown[0]}. Choose from: {', '.join(pools)}.")
    rows = []
    for place, source in enumerate(sources, 1):
        pool = pools[source]
        for number, (headings, includes) in enumerate(_reviews(pool, seed), 1):
            path = folder / f"review-{place}-{number}.csv"
            write_records(path, _records(pool, includes))
            rows.append([path.name, source, "; ".join(headings), f"{len(pool):,}", str(len(includes))])
    if not rows:
        raise UserError("No two headings mark enough records of these sources. Name a larger one.")
    print_table(["File", "Source", "Headings", "Records", "Includes"], rows)


def _reviews(pool: Sequence[Example], seed: int) -> Iterator[tuple[list[str], set[int]]]:
    """Draws two headings of a random record, until enough such draws look like a review."""
    marked = defaultdict(set)
    for row, example in enumerate(pool):
        for heading in example.headings:
            marked[heading].add(row)
    generator = np.random.default_rng(seed)
    found: list[set[int]] = []
    for row in generator.integers(len(pool), size=_DRAWS):
        headings = generator.permutation(sorted(pool[row].headings - _ROUTINE_HEADINGS))[:2].tolist()
        if len(headings) < 2:
            continue
        first, second = (marked[heading] for heading in headings)
        includes = first & second
        if (
            _FEWEST_INCLUDES <= len(includes) <= _LARGEST_SHARE * len(pool)
            and min(len(first), len(second)) >= _LEAST_GROWTH_WITHOUT_A_HEADING * len(includes)
            and all(len(includes & other) <= _MOST_OVERLAP * len(includes | other) for other in found)
        ):
            found.append(includes)
            yield sorted(headings), includes
            if len(found) == _REVIEWS_OF_A_SOURCE:
                return


def _records(pool: Sequence[Example], includes: set[int]) -> Iterator[Record]:
    """Titles and abstracts alone, since the headings are the labels."""
    for row, example in enumerate(pool):
        reference = Reference(example.reference.title, example.reference.abstract)
        yield Record(row + 1, reference, verdict=Verdict.INCLUDE if row in includes else Verdict.EXCLUDE)
