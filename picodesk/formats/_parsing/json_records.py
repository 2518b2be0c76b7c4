"""Records out of a JSON file: a list of objects, or one object after another."""

import json
import re
import sys
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any

from .._common.characters import safe
from .._common.values import Fields
from .._contents import Entry, Skipped
from .fields import RawRecord, Values, make_entry
from .screening import Marks
from .sources import Source

Json = dict[str, Any]

_BETWEEN = re.compile(r"[\s,\ufeff]*+")
_LONGEST_PREAMBLE = 5_000
_DEEPEST_PATH = 12
_BROKEN = "the record is not one whole JSON object"


def sign(pattern: str) -> re.Pattern[str]:
    """For JSON in which the pattern is found. Inside a string its quotes would be escaped."""
    return re.compile(rf'\A(?=\s*+(?:\[\s*+)?\{{\s*+(?=").*?(?:{pattern}))', re.S)


def objects(source: Source, list_key: str) -> Iterator[tuple[int, Json] | Skipped]:
    """Each with its line. A service's answer holds its list under `list_key`."""
    text = source.text().read()
    position = counted = 0
    line, depth = 1, 0
    source.bytes_read = lambda: len(source.data) * position // len(text)
    answer = re.compile(rf'"{list_key}"\s*+:\s*+(?=\[\s*+\{{)')
    # Real line breaks inside a string are common in what scripts write.
    decoder = json.JSONDecoder(strict=False)
    first = answer.search(text, 0, _LONGEST_PREAMBLE) if list_key else None
    position = first.end() if first else 0
    while (position := _skip(text, position)) < len(text):
        if text[position] in "[]":
            depth += 1 if text[position] == "[" else -1
            position += 1
            if first and not depth:
                position = later.end() if (later := answer.search(text, position)) else len(text)
            continue
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError):
            yield Skipped(line, _BROKEN)
            source.warnings.append(
                f"{source.name} is broken or cut short at line {line}, and was not read beyond it. "
                "Download it again."
            )
            return
        # A long search, which an answer repeats, can put its list beyond the preamble.
        for item in (list_key and not first and _list_inside(value, list_key)) or [value]:
            yield (line, item) if isinstance(item, dict) else Skipped(line, _BROKEN)
    if depth > 0:
        source.warn_of_a_cut("its list of records is never closed")


def _list_inside(answer: object, list_key: str) -> list[object]:
    for holder in (answer, *answer.values()) if isinstance(answer, dict) else ():
        for key, items in holder.items() if isinstance(holder, dict) else ():
            if (
                isinstance(items, list)
                and items
                and isinstance(items[0], dict)
                and re.fullmatch(list_key, key)
            ):
                return items
    return []


def _skip(text: str, position: int) -> int:
    return found.end() if (found := _BETWEEN.match(text, position)) else position


def json_entries(
    source: Source,
    format: str,
    list_key: str,
    interpret: Callable[[Json, Fields], Values],
    left_out: Collection[str] = (),
) -> Iterator[Entry | Skipped]:
    """`left_out` names the parts of an object that are not kept among its original fields."""
    for item in objects(source, list_key):
        if isinstance(item, Skipped):
            yield item
        else:
            line, data = item
            fields = flatten({key: value for key, value in data.items() if key not in left_out})
            yield make_entry(RawRecord(line, fields), format, partial(interpret, data), Marks())


def flatten(value: object, path: str = "", depth: int = 0) -> Fields:
    """Every value, by the keys that lead to it."""
    if isinstance(value, dict | list) and depth < _DEEPEST_PATH:
        if isinstance(value, list):
            return [field for item in value for field in flatten(item, path, depth + 1)]
        paths = ((f"{path}/{key}" if path else key, item) for key, item in value.items())
        return [field for below, item in paths for field in flatten(item, below[:200], depth + 1)]
    text = "" if isinstance(value, dict | list) else text_of(value).strip()
    return [(sys.intern(safe(path)), text)] if text else []


def text_of(value: object) -> str:
    if value is None:
        return ""
    try:
        return safe(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
    except RecursionError:
        return ""
