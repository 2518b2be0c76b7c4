"""The columns of our CSV and XLSX exports, and what is done to their cells for Excel's sake."""

import re
from collections.abc import Sequence

from picodesk.domain import ELEMENT_NAMES, Element

from .column_names import column_key
from .votes import KEYS

Cell = str | int | float

PICO_COLUMNS = {element: f"{name} (machine-tagged)" for element, name in ELEMENT_NAMES.items()}
SUMMARY_COLUMNS = tuple(f"{name} (machine-tagged)" for name in ("Comparator", "Sample size", "Design"))
REFERENCE_COLUMNS = (
    *("title", "abstract", "authors", "year", "journal", "volume", "issue", "pages", "doi", "pmid"),
    *("keywords", "publication_types", "language", "url", "identifiers"),
)
SCREENING_COLUMNS = (
    *("id", "decision", "reasons", "note", "tags", "reviewer", "decided_at", "conflict", "included", "score"),
    *("source", "duplicate_group", "duplicate_of_id", *PICO_COLUMNS.values()),
    *("excluded_unread", "unread_query", "full_text", "full_text_reason", "files", "votes", *KEYS),
    *("registration", *SUMMARY_COLUMNS),
)
# Their cells hold JSON.
VOTE_COLUMNS = ("conflict", "votes")
_RANGE_COLUMNS = ("volume", "issue", "pages")
_READS_AS_A_DATE = re.compile(r"\d{1,2}-\d{1,4}|\d{4}-\d{1,2}")
_CONTINUED = re.compile(r"(.+) \(part \d+\)")
# Apostrophes already there count, so that taking one off again is always right.
_FORMULA = re.compile(r"'*+[\s]*+[=+\-@＝＋－＠]|'*+[\t\n]")


def is_ours(columns: Sequence[str]) -> bool:
    return "decision" in columns and ("duplicate_group" in columns or PICO_COLUMNS[Element.P] in columns)


def as_exported(columns: Sequence[str]) -> tuple[str, ...]:
    """If the table is ours, its columns as we named them, though "Decided At" was typed since."""
    by_key = {
        column_key(name): name for name in (*REFERENCE_COLUMNS, *SCREENING_COLUMNS) if name not in columns
    }
    named = tuple(by_key.pop(column_key(column), column) for column in columns)
    return named if is_ours(named) else tuple(columns)


def for_csv(column: Cell, cell: Cell) -> Cell:
    """So that a spreadsheet neither runs the cell nor turns pages 5-9 into a day in May or September."""
    if not isinstance(cell, str):
        return cell
    if column in _RANGE_COLUMNS and _READS_AS_A_DATE.fullmatch(cell):
        return cell.replace("-", "–")
    return f"'{cell}" if _FORMULA.match(cell) else cell


def restore(cells: dict[str, str], format: str) -> dict[str, str]:
    restored: dict[str, str] = {}
    for column, cell in cells.items():
        if format == "csv" and cell.startswith("'") and _FORMULA.match(cell):
            cell = cell[1:]
        if column in _RANGE_COLUMNS:
            cell = cell.replace("–", "-")
        if column.endswith(")") and (part := _CONTINUED.fullmatch(column)) and part[1] in restored:
            restored[part[1]] += cell
        else:
            restored[column] = cell
    return restored
