"""From rows of cells, whether CSV or a workbook's, to entries."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice

from picodesk.domain import Reference, UserError

from .._common import own_table
from .._common.characters import safe
from .._common.column_names import column_key, distinct_names
from .._common.limits import MAX_COLUMNS, OverLimit
from .._contents import Entry, Skipped, TablePreview, UnknownColumns
from .._parsing.fields import RawRecord, make_entry
from .._parsing.sources import Source
from .cells import RowInterpreter
from .columns import MAPPABLE_FIELDS, guess_meanings, is_ictrp, is_ovid, is_web_of_science, with_mapping
from .decisions import DecisionColumns, holds_verdicts
from .header import HEADER_ROWS

_PREVIEW_ROWS = 5
_PROSE_LENGTH = 300
_TOTAL_OR_RULE = re.compile(r"(?:grand |sub)?totals?:?|[-=_`*]{3,}", re.I)
_LONG_BUT_NO_ABSTRACT = re.compile(
    r"note|reference|affiliation|address|author|fund|url|link|term|keyword|outcome|criteria|location|extra|file"
)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    format: str
    columns: tuple[str, ...]
    first_rows: list[Row | Skipped]
    other_rows: Iterator[Row | Skipped]
    # The line on which the header ends, and how many rows there are, if that may be too many.
    header_line: int = 0
    expected_rows: int = 0

    def first_cells(self) -> dict[str, list[str]]:
        rows = [row.cells for row in self.first_rows if isinstance(row, Row)]
        return {
            column: [cells[position].strip() for cells in rows if position < len(cells)]
            for position, column in enumerate(self.columns)
        }


def make_table(
    name: str,
    format: str,
    rows: Iterable[Row | Skipped],
    header: list[str],
    header_line: int = 0,
    expected_rows: int = 0,
) -> Table:
    """`rows` are those below the header."""
    if len(header) > MAX_COLUMNS:
        raise OverLimit(
            f"{name} has more than the limit of {MAX_COLUMNS:,} columns. Remove those not needed."
        )
    columns = distinct_names(header)
    # Files joined end to end repeat their header.
    filled = (
        r for r in rows if isinstance(r, Skipped) or (r.cells != header and any(map(str.strip, r.cells)))
    )
    return Table(
        name,
        format,
        own_table.as_exported(columns),
        list(islice(filled, HEADER_ROWS)),
        filled,
        header_line,
        expected_rows,
    )


def preview(table: Table) -> TablePreview:
    width = len(table.columns)
    rows = [(row.cells + [""] * width)[:width] for row in table.first_rows if isinstance(row, Row)]
    guessed = _guessed(table) | DecisionColumns(table.first_cells(), {}).guessed()
    return TablePreview(
        table.columns,
        tuple(tuple(map(safe, cells)) for cells in rows[:_PREVIEW_ROWS]),
        {field: guessed[field][0] for field in MAPPABLE_FIELDS if field in guessed},
    )


def read(source: Source, table: Table, mapping: Mapping[str, str]) -> Iterator[Entry | Skipped]:
    if source.in_archive and not set(mapping.values()) <= {"", *table.columns}:
        mapping = {}  # meant for another file of the archive
    ours = own_table.is_ours(table.columns)
    meanings = _meanings(table, mapping, ours)
    decisions = DecisionColumns(table.first_cells(), mapping, meanings)
    if "abstract" not in meanings and not is_ictrp(table.columns):
        source.warnings.append(
            f"{table.name} has no abstract column. Export the search again with abstracts"
            + (" (in PubMed: Save, format PubMed)." if "pmid" in meanings else ".")
        )

    interpret = RowInterpreter(table.columns, meanings, ours=ours)
    width = len(table.columns)
    for row in chain(table.first_rows, table.other_rows):
        if isinstance(row, Skipped):
            yield row
        elif any(map(str.strip, row.cells[width:])):
            yield Skipped(
                row.line, f"the row has {len(row.cells)} cells and the header {width}; check its quotes"
            )
        else:
            cells = dict(zip(table.columns, row.cells, strict=False))
            cells = own_table.restore(cells, table.format) if ours else cells
            marks = decisions.take(cells, row.line)
            fields = [(column, text) for column, cell in cells.items() if (text := _unwrapped(cell))]
            entry = make_entry(RawRecord(row.line, fields), table.format, interpret, marks)
            if isinstance(entry, Entry) and _is_furniture(row, entry.reference):
                entry = Skipped(row.line, "the row is a total or a rule, and no reference")
            yield entry
    source.warnings += decisions.warnings(table.name)


def _is_furniture(row: Row, reference: Reference) -> bool:
    if not "".join(row.cells).strip("- "):
        return True
    first = next(filter(None, map(str.strip, row.cells)))
    if not _TOTAL_OR_RULE.fullmatch(first) or reference.doi:
        return False
    if reference.abstract and reference.registration != first:
        return False
    return {reference.title, *reference.authors} <= {"", first}


def _unwrapped(cell: str) -> str:
    """EBSCO writes ="0123" to stop Excel from reading a number."""
    cell = cell.strip()
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2 else cell


def _guessed(table: Table) -> dict[str, list[str]]:
    if own_table.is_ours(table.columns):
        return guess_meanings(
            [column for column in table.columns if column not in own_table.SCREENING_COLUMNS]
        )
    guessed = guess_meanings(table.columns)
    # In a screening sheet, "Title" and "Abstract" can be the stages, and hold Yes or No.
    named = (name for name, cells in table.first_cells().items() if holds_verdicts(cells))
    stages = {name for name in named if guess_meanings([name]).keys() & {"title", "abstract"}}
    return guess_meanings([column for column in table.columns if column not in stages]) if stages else guessed


def _meanings(table: Table, mapping: Mapping[str, str], ours: bool) -> dict[str, list[str]]:
    shown = preview(table)

    def ask(problem: str) -> UnknownColumns:
        listed = ", ".join(table.columns[:30])
        message = (
            f"{table.name} {problem}. Say which columns hold the title and the abstract, out of: {listed}."
        )
        return UnknownColumns(message, shown.columns, shown.rows)

    for field, column in mapping.items():
        if field not in MAPPABLE_FIELDS:
            raise UserError(
                f"'{field}' is no field to map in {table.name}. Choose from: {', '.join(MAPPABLE_FIELDS)}."
            )
        if column and column not in table.columns:
            raise ask(f"has no column '{column}'")
    meanings = with_mapping(_guessed(table), mapping)
    if ours:
        meanings["listed_identifiers"] = ["identifiers"]
    if "title" not in meanings and not mapping.get("abstract"):
        raise ask("has no column with a known name for the title")
    if "abstract" not in meanings and not mapping and (prose := _prose_column(shown, meanings)):
        raise ask(f"has no column with a known name for the abstract, though '{prose}' may hold it")
    return meanings


def _prose_column(shown: TablePreview, meanings: dict[str, list[str]]) -> str:
    if any(is_vendor(shown.columns) for is_vendor in (is_web_of_science, is_ovid, is_ictrp)):
        return ""
    used = set(chain.from_iterable(meanings.values()))
    for column, *cells in zip(shown.columns, *shown.rows, strict=True):
        long = sum(len(cell) > _PROSE_LENGTH and ". " in cell for cell in cells)
        if (
            long * 2 > len(cells)
            and column not in used
            and not _LONG_BUT_NO_ABSTRACT.search(column_key(column))
        ):
            return column
    return ""
