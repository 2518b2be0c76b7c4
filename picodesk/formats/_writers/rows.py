"""Records as the rows of a table."""

import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence

from picodesk.domain import Record, UserError, Verdict
from picodesk.pico import pico_summary

from .._common.characters import safe
from .._common.limits import MAX_COLUMNS
from .._common.lists import join_exactly, list_identifiers
from .._common.own_table import (
    PICO_COLUMNS,
    REFERENCE_COLUMNS,
    SCREENING_COLUMNS,
    SUMMARY_COLUMNS,
    VOTE_COLUMNS,
    Cell,
)
from .originals import further_fields
from .screening import screening_json

_ORIGINAL = "original: "
# Excel's cell holds 32,767 UTF-16 units.
_CELL_UNITS = 32_000


def record_rows(records: Iterable[Record]) -> Iterator[list[Cell]]:
    columns = (SCREENING_COLUMNS[0], *REFERENCE_COLUMNS, *SCREENING_COLUMNS[1:])
    return fitted_rows(columns, map(_cells, records))


def fitted_rows(headings: Sequence[str], rows: Iterable[Mapping[str, Cell | None]]) -> Iterator[list[Cell]]:
    """The header, then the rows. They wait on disk, since the last may add a column."""
    columns: dict[str, object] = dict.fromkeys(headings)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for row in rows:
            cells = _fitted(row)
            columns |= cells
            if len(columns) > MAX_COLUMNS:
                raise UserError(
                    f"These records have more fields than a table's {MAX_COLUMNS:,} columns. "
                    "Export them as RIS."
                )
            waiting.write(json.dumps([cells.get(column, "") for column in columns]) + "\n")
        yield list(columns)
        waiting.seek(0)
        for cells in map(json.loads, waiting):
            yield cells + [""] * (len(columns) - len(cells))


def _cells(record: Record) -> dict[str, Cell | None]:
    reference = record.reference
    screening = screening_json(record)
    cells: dict[str, Cell | None] = {}
    for column in REFERENCE_COLUMNS[:-1]:
        value = getattr(reference, column)
        cells[column] = join_exactly(value) if isinstance(value, tuple) else value
    cells |= screening
    cells |= {
        "id": record.id,
        "registration": reference.registration,
        "identifiers": list_identifiers(reference.identifiers),
        "reasons": join_exactly(record.reasons),
        "tags": join_exactly(record.tags),
        "files": join_exactly(record.files),
        "excluded_unread": "yes" if screening["excluded_unread"] else None,
        **{
            key: json.dumps(screening[key], ensure_ascii=False) if screening[key] else None
            for key in VOTE_COLUMNS
        },
        # For ASReview, which knows no Maybe.
        "included": {Verdict.INCLUDE: 1, Verdict.EXCLUDE: 0}.get(record.verdict or Verdict.MAYBE),
        "score": None if record.score is None else round(record.score, 6),
        "source": record.source,
        "duplicate_group": record.id if record.duplicate_of is None else record.duplicate_of,
        # ASReview refuses a table with a column named duplicate_of.
        "duplicate_of_id": record.duplicate_of,
    }
    summary = pico_summary(record)
    phrases = summary.population, summary.interventions, summary.outcomes
    cells |= {column: "; ".join(texts) for column, texts in zip(PICO_COLUMNS.values(), phrases, strict=True)}
    designs = "; ".join(summary.designs)
    cells |= zip(SUMMARY_COLUMNS, ("; ".join(summary.comparators), summary.sample_size, designs), strict=True)
    originals: dict[str, list[str]] = {}
    for tag, value in further_fields(reference):
        if tag not in REFERENCE_COLUMNS or str(cells[tag]) != value:
            originals.setdefault(_ORIGINAL + tag.removeprefix(_ORIGINAL), []).append(value)
    return cells | {column: "\n".join(values) for column, values in originals.items()}


def _fitted(cells: Mapping[str, Cell | None]) -> dict[str, Cell]:
    """Text too long for one cell goes on in further columns. Empty cells are left out."""
    fitted: dict[str, Cell] = {}
    for column, cell in cells.items():
        if cell is None or cell == "":
            continue
        if not isinstance(cell, str) or (len(cell) * 2 <= _CELL_UNITS and cell.isprintable()):
            fitted[column] = cell
            continue
        text = safe(cell)
        size = _CELL_UNITS if len(text) * 2 <= _CELL_UNITS or max(text) <= "\uffff" else _CELL_UNITS // 2
        for part, start in enumerate(range(0, len(text), size), 1):
            fitted[column if part == 1 else f"{column} (part {part})"] = text[start : start + size]
    return fitted
