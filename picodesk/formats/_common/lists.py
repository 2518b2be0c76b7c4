"""Several values in one field."""

import re
from collections.abc import Iterable

_QUOTED_ITEM = re.compile(r"""'((?:[^'\\]|\\.)*+)'?|"((?:[^"\\]|\\.)*+)"?""")
COMMA_OUTSIDE_BRACKETS = r",(?!\d)(?![^()]{0,200}\))"
_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?[- ]?){1,4}")
_SUFFIXES = frozenset({"Jr", "Jr.", "Sr", "Sr.", "II", "III", "2nd", "3rd"})
_ESCAPED_ITEM = re.compile(r"(?:[^;\\]|\\.?)++", re.S)


def split_on(pattern: str, text: str) -> list[str]:
    return [item for item in map(str.strip, re.split(pattern, text)) if item]


def _python_list(text: str) -> list[str]:
    """pandas, and so ASReview, writes a list as Python prints it."""
    if text.startswith(("['", '["')) and text.endswith("]"):
        return [
            re.sub(r"\\(['\"\\])", r"\1", single or double) for single, double in _QUOTED_ITEM.findall(text)
        ]
    return []


def split_terms(text: str) -> list[str]:
    if (items := _python_list(text)) or text == "[]":
        return items
    # One comma is more often an inverted heading, "Arthritis, Rheumatoid", than two terms.
    if ";" in text or "|" in text or "\n" in text or text.count(",") < 2:
        return split_on(r"[;|\n]", text)
    return split_on(COMMA_OUTSIDE_BRACKETS, text)


def split_authors(text: str) -> list[str]:
    if (items := _python_list(text)) or text == "[]":
        return items
    if ";" in text or "|" in text or "\n" in text:
        return split_on(r"[;|\n]", text)
    parts = split_on(r" and | & ", text)
    return [name for part in parts for name in _split_at_commas(part)]


def _split_at_commas(text: str) -> list[str]:
    """Commas part either names, "Author A, Writer B", or their halves too, "Author, A., Writer, B."."""
    pieces: list[str] = []
    for piece in split_on(",", text):
        if pieces and piece in _SUFFIXES and " " in pieces[-1] and len(pieces[-1]) < 100:
            pieces[-1] += f" {piece}"
        else:
            pieces.append(piece)
    if len(pieces) == 2 and not _ends_in_initials(pieces[0]):
        return [", ".join(pieces)]
    names: list[str] = []
    position = 0
    while position < len(pieces):
        surname, given = pieces[position], "".join(pieces[position + 1 : position + 2])
        paired = (
            given and not _ends_in_initials(surname) and (" " not in surname or _INITIALS.fullmatch(given))
        )
        names.append(f"{surname}, {given}" if paired else surname)
        position += 2 if paired else 1
    return names


def _ends_in_initials(name: str) -> bool:
    surname, _, last = name.rpartition(" ")
    return bool(surname and _INITIALS.fullmatch(last))


def join_exactly(items: Iterable[str]) -> str:
    """For our own exports: `split_exactly` gives the items back, whatever they hold."""
    return "; ".join(item.replace("\\", "\\\\").replace(";", "\\;") for item in items)


def split_exactly(text: str) -> list[str]:
    items = (re.sub(r"\\([\\;])", r"\1", item.strip()) for item in _ESCAPED_ITEM.findall(text))
    return [item for item in items if item]


def list_identifiers(identifiers: Iterable[tuple[str, str]]) -> str:
    return join_exactly(f"{scheme}:{value}" for scheme, value in identifiers)
