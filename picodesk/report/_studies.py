"""The studies as a report lists them: the evidence table, its map, and the reports left out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from picodesk.domain import FullTextVerdict


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = ""
    # Whether a reviewer confirmed or wrote it. If not, a model filled it in.
    checked: bool = True
    # Unchecked for another reason: it holds entries that differ, and nobody has chosen between them.
    differs: bool = False


@dataclass(frozen=True, slots=True)
class EvidenceRow:
    # Such as "Salonen 2000a".
    study: str
    citations: tuple[str, ...]
    cells: tuple[Cell, ...]
    # The passages that a reviewer kept, each with its page, by their report's place in `citations`.
    quotations: Mapping[int, tuple[str, ...]] = field(default_factory=dict)

    def as_text(self) -> tuple[str, str]:
        """Its reports and its quotations. Numbers tie them together where there are several reports."""
        marks = [f"[{number}] " * (len(self.citations) > 1) for number in range(1, len(self.citations) + 1)]
        return (
            "\n".join(mark + citation for mark, citation in zip(marks, self.citations, strict=True)),
            "\n".join(marks[at] + text for at, texts in self.quotations.items() for text in texts),
        )


@dataclass(frozen=True, slots=True)
class Evidence:
    columns: tuple[str, ...] = ()
    rows: tuple[EvidenceRow, ...] = ()

    @property
    def unchecked(self) -> int:
        return sum(not cell.checked for row in self.rows for cell in row.cells)

    def as_text(self) -> tuple[list[str], list[list[str]]]:
        """Headings and rows for a spreadsheet, in which a column names each row's unchecked cells."""
        rows = []
        for row in self.rows:
            unchecked = [name for name, cell in zip(self.columns, row.cells, strict=True) if not cell.checked]
            texts = [cell.text for cell in row.cells]
            rows.append([row.study, *texts, "; ".join(unchecked), *row.as_text()])
        return ["Study", *self.columns, "Unchecked", "Reports", "Quotations"], rows


@dataclass(frozen=True, slots=True)
class EvidenceMap:
    """Studies are given by their place in the evidence table. Those named by the most studies come first."""

    interventions: Mapping[str, frozenset[int]] = field(default_factory=dict)
    outcomes: Mapping[str, frozenset[int]] = field(default_factory=dict)
    # Whether it rests on any cell that no reviewer has checked.
    unchecked: bool = False

    def studies(self, intervention: str, outcome: str) -> list[int]:
        return sorted(self.interventions[intervention] & self.outcomes[outcome])

    @property
    def most_in_a_cell(self) -> int:
        most = 0
        for row in self.interventions.values():
            # No cell holds more than its row or its column, and the fullest columns come first.
            for column in self.outcomes.values():
                if min(len(row), len(column)) <= most:
                    break
                most = max(most, len(row & column))
        return most

    def shown(self, interventions: Iterable[str], outcomes: Iterable[str]) -> set[int]:
        """The studies in any cell of these rows and columns."""
        rows = {study for name in interventions for study in self.interventions[name]}
        return rows & {study for name in outcomes for study in self.outcomes[name]}


# Gives what a term's many forms have in common, and this form as a heading: empty if it names nothing.
Topic = Callable[[str], tuple[str, str]]


def evidence_map(interventions: Sequence[Cell], outcomes: Sequence[Cell], topic: Topic) -> EvidenceMap:
    """From two columns of the table, whose cells list their terms by semicolons or lines."""
    unchecked = any(cell.text and not cell.checked for cell in (*interventions, *outcomes))
    return EvidenceMap(_studies_by_term(interventions, topic), _studies_by_term(outcomes, topic), unchecked)


def _studies_by_term(cells: Sequence[Cell], topic: Topic) -> dict[str, frozenset[int]]:
    """Each under its commonest form. Among equals, what a cell names first tends to matter most."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    studies: dict[str, set[int]] = defaultdict(set)
    earliest: dict[str, int] = {}
    for place, cell in enumerate(cells):
        for position, part in enumerate(cell.text.replace("\n", ";").split(";")):
            key, form = topic(" ".join(part.split()))
            if form:
                forms[key][_as_heading(form)] += 1
                studies[key].add(place)
                earliest[key] = min(position, earliest.get(key, position))
    named: dict[str, frozenset[int]] = defaultdict(frozenset)
    for key in sorted(studies, key=lambda key: (earliest[key], key.casefold())):
        named[forms[key].most_common(1)[0][0]] |= studies[key]
    return dict(sorted(named.items(), key=lambda pair: -len(pair[1])))


def _as_heading(form: str) -> str:
    """But "mRNA" and "β-blocker" stay as they are."""
    return form[0].upper() + form[1:] if form[0].isascii() and form.split()[0].islower() else form


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A report whose full text has been decided on, and is not included."""

    study: str
    citation: str
    # None while its reviewers disagree.
    verdict: FullTextVerdict | None
    reason: str = ""
    # Whether its study is included all the same, through another report.
    study_included: bool = False
    # In an update: whether the previous version's searches found it, so that the diagram does not count it.
    is_earlier: bool = False
    # Whether it is excluded while its study, through another report, is neither included nor excluded.
    study_open: bool = False
    # The passages that a reviewer kept, each with its page.
    quotations: tuple[str, ...] = ()
