"""JSON Lines: one record a line."""

import json
import re
from collections.abc import Iterator

from .._common.column_names import is_label
from .._common.limits import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG
from .._common.lists import list_identifiers, split_authors, split_terms
from .._common.own_table import SCREENING_COLUMNS
from .._common.values import Fields, safe
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, make_entry
from .._parsing.format import Format
from .._parsing.screening import Marks, adopt_screening
from .._parsing.sources import Source

_DETAILS = ("volume", "issue", "pages", "publication_types", "language", "url")
_REFERENCE_KEYS = ("title", "abstract", "authors", "year", "journal", "doi", "pmid", "keywords", *_DETAILS)
_SCREENING_KEYS = frozenset({*SCREENING_COLUMNS, "duplicate_of", "study_types", "spans", "identifiers"})
_SIGN = re.compile(r'^[ \t]{0,20}\{ ?"(?=.*"(?:title|abstract)")', re.M)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    for number, line in enumerate(source.lines(), 1):
        # An exported line holds its record twice: as it was read, and as it came.
        if len(line) > 3 * MAX_RECORD_CHARACTERS:
            yield Skipped(number, RECORD_TOO_LONG)
        elif line.strip():
            try:
                yield _entry(number, json.loads(line))
            except (ValueError, RecursionError):
                yield Skipped(number, "the line is not one whole JSON object")


def _entry(line: int, data: object) -> Entry | Skipped:
    if not isinstance(data, dict):
        raise ValueError(data)
    marks = Marks(labels={safe(key): _text(value) for key, value in data.items() if is_label(key)})
    adopt_screening(data, marks)
    meant = {key: _items(key, data.get(key)) for key in _REFERENCE_KEYS}
    meant["listed_identifiers"] = [list_identifiers(_pairs(data.get("identifiers")))]
    if fields := _pairs(data.get("original")):
        record, format = RawRecord(line, fields), _text(data.get("original_format"))
        return make_entry(record, format or "jsonl", lambda _: meant, marks)
    fields = [
        (safe(key), item)
        for key, value in data.items()
        if key not in _SCREENING_KEYS and not is_label(key)
        for item in _items(key, value)
    ]

    def interpret(unmarked: Fields) -> Values:
        return meant | {"keywords": [value for key, value in unmarked if key == "keywords"]}

    return make_entry(RawRecord(line, fields), "jsonl", interpret, marks)


def _text(value: object) -> str:
    return (
        ""
        if value is None
        else safe(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
    )


def _items(key: str, value: object) -> list[str]:
    if isinstance(value, str) and key in ("authors", "keywords"):
        return (split_authors if key == "authors" else split_terms)(safe(value))
    return list(filter(None, map(_text, value if isinstance(value, list) else [value])))


def _pairs(value: object) -> Fields:
    pairs = value if isinstance(value, list) else []
    return [(_text(pair[0]), _text(pair[1])) for pair in pairs if isinstance(pair, list) and len(pair) == 2]


JSON_LINES = Format("jsonl", _SIGN, _read, b"\n{")
