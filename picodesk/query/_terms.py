"""Turns one word or phrase of a search into a node of the tree, according to its field."""

import math
import re
from collections.abc import Collection
from dataclasses import replace

from picodesk.domain import find_registrations

from ._errors import QueryError, unknown
from ._fields import ANYWHERE, PROPERTIES, Fields
from ._lexer import Token
from ._limits import bounded
from ._tree import TRUNCATED, Node, Or, Property, Range, Text
from ._words import LOOSE_STAR, query_words

LIKELY = 0.5

_CHOICES = {
    "decision": ("include", "maybe", "exclude", "undecided", "skipped", "conflict", "bulk"),
    "has": ("abstract", "note", "duplicate", "pdf", "include-term", "exclude-term"),
}
_CHOICE_ALIASES = {
    "included": "include",
    "excluded": "exclude",
    "none": "undecided",
    "unscreened": "undecided",
    "skip": "skipped",
}
_NUMBER = r"([0-9]{1,12}(?:\.[0-9]{1,12})?|\.[0-9]{1,12})"
_BETWEEN = re.compile(rf"{_NUMBER}?(?:\.\.|[-–:]){_NUMBER}?")
_COMPARED = re.compile(rf"(<=|>=|[<>=]|){_NUMBER}")
_EXAMPLES = {"year": "year:2010..2020", "n": "n>=100", "design": "design:rct>=0.8"}


def leaf(token: Token, fields: Fields, designs: Collection[str]) -> Node:
    field = "doi" if token.kind == "doi" and fields == ANYWHERE else fields[0]
    value = token.text.strip()
    if field == "year":
        return Range(field, *_bounds(re.sub(r"(?<=\d{4})(/\d\d?){1,2}", "", value), field, token))
    if field == "n" or (fields == ("P.sample-size",) and re.search(r"^[<>=≤≥]|\.\.", value)):
        return Range("n", *_bounds(value, "n", token))
    if field == "design":
        return _design(value, token, designs)
    if field in PROPERTIES:
        return _property(field, value, token)
    if fields in (ANYWHERE, ("registration",)) and (number := _registration(value)):
        known = _phrase(replace(token, text=number), ("registration",))
        return Or((_phrase(token, fields), known)) if fields == ANYWHERE else known
    if fields == ANYWHERE and re.fullmatch(r"[0-9]{6,9}", value):
        return Or((_phrase(token, fields), Property("pmid", value)))
    return _phrase(token, fields)


def _registration(value: str) -> str:
    """The value in the register's own spelling, if it is a trial's number and no more."""
    numbers = find_registrations(value)
    return numbers[0] if len(numbers) == 1 and len(value) <= len(numbers[0]) + len("EudraCT") else ""


def _phrase(token: Token, fields: Fields) -> Text:
    if misplaced := LOOSE_STAR.search(token.text):
        place = token.position + misplaced.start() + (token.kind == "phrase")
        raise QueryError("A * needs letters before it or three after it, as in random* or *triptan.", place)
    # A name has no inflections: Williams is not William.
    words = query_words("=" * token.is_exact + token.text, inflected=fields != ("author",))
    if not words:
        raise QueryError("There is no word to search for here.", token.position)
    if fields == ("author",) and len(words) > 1 and len(words[-1].text) == 1:
        # An initial also stands for the name in full, and for further initials.
        words = (*words[:-1], replace(words[-1], ending=TRUNCATED))
    return bounded(Text(fields, (words,)), token.position)


def _design(value: str, token: Token, designs: Collection[str]) -> Range:
    name, comparison = re.split(r"(?=[<>=≤≥:]|\Z)", value.lower(), maxsplit=1)
    name = re.sub(r"[\s_]", "-", name.strip())
    if name not in designs:
        raise unknown("study design", name, designs, token.position)
    low, high = _bounds(comparison.lstrip(":"), "design", token) if comparison else (LIKELY, 1.0)
    if any(1 < bound < math.inf for bound in (low, high)):
        raise QueryError(f"A probability is from 0 to 1, as in {_EXAMPLES['design']}.", token.position)
    return Range("design", low, high, name)


def _property(field: str, value: str, token: Token) -> Property:
    if choices := _CHOICES.get(field):
        chosen = _CHOICE_ALIASES.get(value.lower(), value.lower())
        if chosen not in choices:
            raise unknown(f"{field}:", value, choices, token.position)
        return Property(field, chosen)
    if field in ("id", "pmid") and not re.fullmatch(r"[0-9]{1,15}", value):
        raise QueryError(f"{field}: takes a number.", token.position)
    if field == "doi":
        if value.endswith("*"):
            raise QueryError("doi: takes a whole DOI.", token.position)
        # A command line can hand over bytes that are no text, and that SQLite would refuse.
        value = re.sub(r"(?i)^(https?://)?(dx\.)?doi\.org/|[.,;]$|[\ud800-\udfff]", "", value)
    return Property(field, value)


def _bounds(text: str, field: str, token: Token) -> tuple[float, float]:
    text = re.sub(r"[\s,;]", "", text).replace("≥", ">=").replace("≤", "<=")
    if (between := _BETWEEN.fullmatch(text)) and any(between.groups()):
        low, high = float(between[1] or "-inf"), float(between[2] or "inf")
        if low > high:
            raise QueryError("This range ends before it starts.", token.position)
        return low, high
    if not (compared := _COMPARED.fullmatch(text)):
        raise QueryError(f"Expected a number or a range, as in {_EXAMPLES[field]}.", token.position)
    number = float(compared[2])
    return {
        "<": (-math.inf, math.nextafter(number, -math.inf)),
        "<=": (-math.inf, number),
        ">": (math.nextafter(number, math.inf), math.inf),
        ">=": (number, math.inf),
    }.get(compared[1], (number, number))
