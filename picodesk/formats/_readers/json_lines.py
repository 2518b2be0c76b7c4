"""JSON with our own names for the fields: one record a line, or a list of them."""

import json
import re
from collections.abc import Iterator

from .._common.characters import safe
from .._common.column_names import is_label
from .._common.limits import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG
from .._common.lists import list_identifiers, split_terms
from .._common.names import split_authors
from .._common.own_table import SCREENING_COLUMNS
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, make_entry
from .._parsing.format import Format
from .._parsing.json_records import Json, objects, text_of
from .._parsing.screening import Marks, adopt_screening
from .._parsing.sources import Source

_DETAILS = ("volume", "issue", "pages", "publication_types", "language", "url")
_REFERENCE_KEYS = ("title", "abstract", "authors", "year", "journal", "doi", "pmid", "keywords", *_DETAILS)
_SCREENING_KEYS = frozenset({*SCREENING_COLUMNS, "duplicate_of", "study_types", "spans", "identifiers"})
_SIGN = re.compile(r'^[ \t]{0,20}\{ ?"(?=.*"(?:title|abstract)")', re.M)
_LIST_SIGN = re.compile(r'\A(?=\s*+(?:\[\s*+\{|\{ *\n).*?"(?:title|abstract)"\s*:)', re.S)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    for number, line in enumerate(source.lines(), 1):
        # An exported line holds its record twice: as it was read, and as it came.
        if len(line) > 3 * MAX_RECORD_CHARACTERS:
            yield Skipped(number, RECORD_TOO_LONG)
        elif line.strip():
            try:
                data = json.loads(line)
            except (ValueError, RecursionError):
                data = None
            is_object = isinstance(data, dict)
            yield (
                _entry(number, data)
                if is_object
                else Skipped(number, "the line is not one whole JSON object")
            )


def _read_list(source: Source) -> Iterator[Entry | Skipped]:
    for item in objects(source, ""):
        yield item if isinstance(item, Skipped) else _entry(*item)


def _entry(line: int, data: Json) -> Entry | Skipped:
    marks = Marks(labels={safe(key): text_of(value) for key, value in data.items() if is_label(key)})
    adopt_screening(data, marks)
    meant = {key: _items(key, data.get(key)) for key in _REFERENCE_KEYS}
    meant["listed_identifiers"] = [list_identifiers(_pairs(data.get("identifiers")))]
    if fields := _pairs(data.get("original")):
        record, format = RawRecord(line, fields), text_of(data.get("original_format"))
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


def _items(key: str, value: object) -> list[str]:
    if isinstance(value, str) and key in ("authors", "keywords"):
        return (split_authors if key == "authors" else split_terms)(safe(value))
    return list(filter(None, map(text_of, value if isinstance(value, list) else [value])))


def _pairs(value: object) -> Fields:
    pairs = value if isinstance(value, list) else []
    return [
        (text_of(pair[0]), text_of(pair[1])) for pair in pairs if isinstance(pair, list) and len(pair) == 2
    ]


JSON_LINES = Format("jsonl", _SIGN, _read, r"\n\{", is_general=True)
JSON_LIST = Format("json", _LIST_SIGN, _read_list, r'"title"\s*:', is_general=True)
