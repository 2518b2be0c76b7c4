"""Numbers and lists as they are written in a sentence."""

import re
from collections.abc import Sequence
from datetime import date

NO_REASON = "No reason given"
# What XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def printable(text: str) -> str:
    """Keeps the lines and spaces."""
    return "\n".join(_UNPRINTABLE.sub(" ", line.expandtabs(4)) for line in text.splitlines()).strip("\n")


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def was(number: int) -> str:
    return "was" if number == 1 else "were"


def has(number: int) -> str:
    return "has" if number == 1 else "have"


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def matching(query: str) -> str:
    return f"matching the search “{query}”" if query else "matching a search that was not recorded"


def percent(share: float) -> str:
    return f"{share * 100:.4g}%"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3g}"


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)
