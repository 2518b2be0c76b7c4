"""From rows of cells, whether CSV or a workbook's, to entries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from picodesk.domain import Reference, UserError

from .._common import own_table
from .._common.column_names import column_key, distinct_names
from .._common.limits import MAX_COLUMNS, OverLimit
from .._common.values import safe
from .._contents import Entry, Skipped, TablePreview, UnknownColumns
from .._parsing.fields import RawRecord, make_entry
from .._parsing.sources import Source
from .cells import RowInterpreter
from .columns import MAPPABLE_FIELDS, guess_meanings, is_ovid, is_web_of_science, with_mapping
from .decisions import DecisionColumns

HEADER_ROWS = 40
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


def find_header(rows: Sequence[list[str]], mapping: Mapping[str, str]) -> tuple[int, float]:
    """The likeliest header among the rows, and a score: from 1 up by its names, under 1 by its shape."""
    mapped = set(mapping.values()) - {""}
    names = [[cell.strip() for cell in cells[:MAX_COLUMNS] if cell.strip()] for cells in rows]
    known = [len(guess_meanings(row)) + 2 * len(mapped.intersection(row)) for row in names]
    if max(known, default=0) > 1:
        return known.index(max(known)), max(known)
    widths = Counter(len(cells) for cells, row in zip(rows, names, strict=True) if row)
    width, alike = widths.most_common(1)[0] if widths else (0, 0)
    fullest = max((len(row) for row in names if len(row) <= width), default=0)
    for position, row in enumerate(names):
        if len(rows[position]) == width and len(row) > fullest * 0.6 and max(map(len, row)) <= 200:
            if known[position]:
                return position, 1 + (width > 1) / 2
            if width > 1 and alike > max(1, widths.total() * 0.7):
                return position, 1 - 1 / width
            break
    return 0, 0


def make_table(name: str, format: str, rows: Iterable[Row | Skipped], header: list[str]) -> Table:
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
    return Table(name, format, own_table.as_exported(columns), list(islice(filled, HEADER_ROWS)), filled)


def preview(table: Table) -> TablePreview:
    width = len(table.columns)
    rows = [(row.cells + [""] * width)[:width] for row in table.first_rows if isinstance(row, Row)]
    guessed = guess_meanings(table.columns) | DecisionColumns(table.columns, {}).guessed()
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
    decisions = DecisionColumns(table.columns, mapping, meanings)
    if "abstract" not in meanings:
        source.warnings.append(
            f"{table.name} has no abstract column. Export the search again with abstracts "
            "(in PubMed: Save, format PubMed)."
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
    if not _TOTAL_OR_RULE.fullmatch(first) or reference.abstract or reference.doi:
        return False
    return {reference.title, *reference.authors} <= {"", first}


def _unwrapped(cell: str) -> str:
    """EBSCO writes ="0123" to stop Excel from reading a number."""
    cell = cell.strip()
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2 else cell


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
    first_cells = {table.columns[0].upper(), *(cells[0] for cells in shown.rows)}
    if "TITLE" in first_cells and first_cells & {"AUTHOR NAMES", "SOURCE"}:
        raise UserError(
            f"{table.name} has one field a row. In Embase, export it again as RIS, or with fields by column."
        )
    guessed = guess_meanings([c for c in table.columns if not (ours and c in own_table.SCREENING_COLUMNS)])
    meanings = with_mapping(guessed, mapping)
    if ours:
        meanings["listed_identifiers"] = ["identifiers"]
    if "title" not in meanings and not mapping.get("abstract"):
        raise ask("has no column with a known name for the title")
    if "abstract" not in meanings and not mapping and (prose := _prose_column(shown, meanings)):
        raise ask(f"has no column with a known name for the abstract, though '{prose}' may hold it")
    return meanings


def _prose_column(shown: TablePreview, meanings: dict[str, list[str]]) -> str:
    if is_web_of_science(shown.columns) or is_ovid(shown.columns):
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
