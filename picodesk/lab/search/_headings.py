"""How recall and precision change with synonyms, judged by the MeSH headings that MEDLINE's indexers gave."""

import tempfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from picodesk.domain import Record, Reference
from picodesk.formats import write_records
from picodesk.query import phrase_query
from picodesk.review import Review, build_index, import_files
from picodesk.review._searching.searching import run_search
from picodesk.text import spellings
from picodesk.vocabulary import shipped

from ..studytype._examples import read_medline
from ..vocabulary._building import json_lines

BRANCHES = {"C": "Diseases", "D": "Drugs and chemicals", "E": "Techniques", "": "All"}
_LEAST_RECORDS = 20
_WAYS = ("plain", "with_synonyms")


class Heading(NamedTuple):
    name: str
    branches: frozenset[str]
    # The records indexed with it or with any heading under it.
    exploded: set[int]

    @property
    def is_for_tuning(self) -> bool:
        """Half of the headings, which alone were looked at in correcting the vocabulary."""
        return zlib.crc32(self.name.encode()) % 2 == 0


class Outcome(NamedTuple):
    heading: Heading
    plain: set[int]
    with_synonyms: set[int]


def measure(medline: Sequence[Path], mesh: Path) -> list[Outcome]:
    examples = [one for one in read_medline(medline) if one.reference.abstract]
    with tempfile.TemporaryDirectory() as folder, Review.create(Path(folder) / "medline.picodesk") as review:
        # Without keywords, which are the headings themselves.
        texts = (Reference(title=one.reference.title, abstract=one.reference.abstract) for one in examples)
        write_records(Path(folder) / "medline.ris", (Record(0, text) for text in texts))
        import_files(review, [Path(folder) / "medline.ris"], keep_duplicates=True)
        build_index(review)
        indexed = dict(zip(review.ledger.groups.unique, (one.headings for one in examples), strict=True))
        return [outcome(review, heading) for heading in headings(indexed, mesh)]


def headings(indexed: dict[int, frozenset[str]], mesh: Path) -> Iterator[Heading]:
    """As in PubMed, a heading takes in those under it in the tree; a class of drugs also its members."""
    descriptors = list(json_lines(mesh / "descriptors.jsonl.xz"))
    numbers = {each["id"]: each["tree_numbers"] for each in descriptors}
    own: dict[str, set[int]] = defaultdict(set)
    for id_, names in indexed.items():
        for name in names:
            own[name].add(id_)
    under: dict[str, set[int]] = defaultdict(set)
    for each in descriptors:
        for number in (n for id_ in (each["id"], *each["pharm_actions"]) for n in numbers.get(id_, ())):
            steps = number.split(".")
            for depth in range(1, len(steps) + 1):
                under[".".join(steps[:depth])] |= own[each["name"]]
    for each in descriptors:
        if len(own[each["name"]]) >= _LEAST_RECORDS:
            exploded = own[each["name"]].union(*(under[number] for number in each["tree_numbers"]))
            branches = frozenset(["", *(number[0] for number in each["tree_numbers"])])
            yield Heading(each["name"], branches, exploded)


def outcome(review: Review, heading: Heading) -> Outcome:
    """The heading is typed as a phrase, in natural order: "type 2 diabetes mellitus"."""
    words, vocabulary = Counter(spellings(heading.name)), shipped()
    names = (
        name for number in vocabulary.named(spellings(heading.name)) for name in vocabulary[number].names
    )
    natural = next((n for n in names if ", " not in n and Counter(spellings(n)) == words), heading.name)
    query = phrase_query("tiab", natural.lower())
    return Outcome(heading, *(run_search(review, query, synonyms=each).ids for each in (False, True)))


def table(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Means over headings. Precision is over those for which both searches find something."""
    yield "| Headings | Number | Recall, plain | With synonyms | Precision, plain | With synonyms |"
    yield "|---|--:|--:|--:|--:|--:|"
    for branch, name in BRANCHES.items():
        rows = [each for each in outcomes if branch in each.heading.branches]
        found = [each for each in rows if each.plain]
        if found:
            figures = [mean(_share(getattr(row, how), row.heading.exploded) for row in rows) for how in _WAYS]
            figures += [
                mean(_share(row.heading.exploded, getattr(row, how)) for row in found) for how in _WAYS
            ]
            yield f"| {name} | {len(rows):,} | {' | '.join(f'{each:.3f}' for each in figures)} |"


def _share(part: set[int], whole: set[int]) -> float:
    return len(part & whole) / len(whole)
