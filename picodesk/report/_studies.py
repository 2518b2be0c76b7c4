"""The studies as a report lists them: the evidence table, its map, and the reports left out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from picodesk.domain import FullTextVerdict


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = ""
    # Whether a reviewer confirmed or wrote it. If not, a model filled it in.
    checked: bool = True


@dataclass(frozen=True, slots=True)
class EvidenceRow:
    # Such as "Salonen 2000a".
    study: str
    citations: tuple[str, ...]
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Evidence:
    columns: tuple[str, ...] = ()
    rows: tuple[EvidenceRow, ...] = ()

    @property
    def unchecked(self) -> int:
        return sum(not cell.checked for row in self.rows for cell in row.cells)

    def as_text(self) -> tuple[list[str], list[list[str]]]:
        """Headings and rows for a spreadsheet, whose last column names each row's unchecked cells."""
        rows = []
        for row in self.rows:
            unchecked = [name for name, cell in zip(self.columns, row.cells, strict=True) if not cell.checked]
            texts = [cell.text for cell in row.cells]
            rows.append([row.study, *texts, "\n".join(row.citations), "; ".join(unchecked)])
        return ["Study", *self.columns, "Reports", "Unchecked"], rows


@dataclass(frozen=True, slots=True)
class EvidenceMap:
    """Studies are given by their place in the evidence table. Those named by the most studies come first."""

    interventions: Mapping[str, frozenset[int]] = field(default_factory=dict)
    outcomes: Mapping[str, frozenset[int]] = field(default_factory=dict)
    # Whether it rests on any cell that no reviewer has checked.
    unchecked: bool = False

    def studies(self, intervention: str, outcome: str) -> list[int]:
        return sorted(self.interventions[intervention] & self.outcomes[outcome])

    def shown(self, interventions: Iterable[str], outcomes: Iterable[str]) -> set[int]:
        """The studies in any cell of these rows and columns."""
        rows = {study for name in interventions for study in self.interventions[name]}
        return rows & {study for name in outcomes for study in self.outcomes[name]}


def evidence_map(
    interventions: Sequence[Cell], outcomes: Sequence[Cell], concept: Callable[[str], str]
) -> EvidenceMap:
    """From two columns of the table. `concept` gives the one name for a term's many forms."""
    unchecked = any(cell.text and not cell.checked for cell in (*interventions, *outcomes))
    return EvidenceMap(
        _studies_by_term(interventions, concept), _studies_by_term(outcomes, concept), unchecked
    )


def _studies_by_term(cells: Sequence[Cell], concept: Callable[[str], str]) -> dict[str, frozenset[int]]:
    names: dict[str, str] = {}
    studies = defaultdict(set)
    for place, cell in enumerate(cells):
        for part in cell.text.replace("\n", ";").split(";"):
            if term := " ".join(part.split()):
                name = concept(term)
                studies[names.setdefault(name.casefold(), name)].add(place)
    ordered = sorted(studies, key=lambda name: (-len(studies[name]), name.casefold()))
    return {name: frozenset(studies[name]) for name in ordered}


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A report that has a full-text verdict other than Include."""

    study: str
    citation: str
    verdict: FullTextVerdict
    reason: str = ""
    # Whether its study is included all the same, through another report.
    study_included: bool = False
