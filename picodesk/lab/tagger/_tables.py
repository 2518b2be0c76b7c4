"""Rows of CSV and JSON-lines files, compressed or not."""

import csv
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import smart_open

from picodesk.domain import UserError


def source_rows(sources: Iterable[Path]) -> Iterator[dict[str, str]]:
    """Of each file, and of every such file in each folder."""
    for source in sources:
        files = [*sorted(source.rglob("*.jsonl*")), *sorted(source.rglob("*.csv*"))]
        for path in files if source.is_dir() else [source]:
            yield from table_rows(path)


def table_rows(path: Path) -> Iterator[dict[str, str]]:
    try:
        with smart_open.open(path, encoding="utf-8", newline="") as lines:
            yield from map(json.loads, lines) if ".jsonl" in path.suffixes else csv.DictReader(lines)
    except (OSError, ValueError, EOFError, csv.Error) as error:
        raise UserError(f"Could not read {path}: {error}. Give UTF-8 CSV or JSON lines.") from error
