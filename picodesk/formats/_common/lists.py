"""Several values in one field."""

import re
from collections.abc import Iterable

_QUOTED_ITEM = re.compile(r"""'((?:[^'\\]|\\.)*+)'?|"((?:[^"\\]|\\.)*+)"?""")
SEPARATOR = r"[;；|\n]"
COMMA_OUTSIDE_BRACKETS = r",(?!\d)(?![^()]{0,200}\))"
_ESCAPED_ITEM = re.compile(r"(?:[^;\\]|\\.?)++", re.S)


def split_on(pattern: str, text: str) -> list[str]:
    return [item for item in map(str.strip, re.split(pattern, text)) if item]


def python_list(text: str) -> list[str]:
    """pandas, and so ASReview, writes a list as Python prints it."""
    if text.startswith(("['", '["')) and text.endswith("]"):
        return [
            re.sub(r"\\(['\"\\])", r"\1", single or double) for single, double in _QUOTED_ITEM.findall(text)
        ]
    return []


def split_terms(text: str) -> list[str]:
    if (items := python_list(text)) or text == "[]":
        return items
    # One comma is more often an inverted heading, "Arthritis, Rheumatoid", than two terms.
    if re.search(SEPARATOR, text) or text.count(",") < 2:
        return split_on(SEPARATOR, text)
    return split_on(COMMA_OUTSIDE_BRACKETS, text)


def join_exactly(items: Iterable[str]) -> str:
    """For our own exports: `split_exactly` gives the items back, whatever they hold."""
    return "; ".join(item.replace("\\", "\\\\").replace(";", "\\;") for item in items)


def split_exactly(text: str) -> list[str]:
    items = (re.sub(r"\\([\\;])", r"\1", item.strip()) for item in _ESCAPED_ITEM.findall(text))
    return [item for item in items if item]


def list_identifiers(identifiers: Iterable[tuple[str, str]]) -> str:
    return join_exactly(f"{scheme}:{value}" for scheme, value in identifiers)
