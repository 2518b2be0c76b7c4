"""Writes a tree as a search that parses to the same results."""

import math
from itertools import groupby
from operator import attrgetter

from ._fields import ANYWHERE, Fields
from ._lexer import QUOTES
from ._tree import And, Node, Not, Or, Property, Range, Text, Words
from ._words import as_typed
from ._writing import quoted

_PREFIXES = {
    ANYWHERE: "",
    ("I.control",): "C:",
    ("title", "abstract"): "tiab:",
    ("title", "abstract", "keyword"): "tw:",
}
_DECIMALS = 9
_is_exact = attrgetter("is_exact")


def printed(node: Node) -> str:
    """But a term that is limited to certain references is written without that limit."""
    match node:
        case And(parts):
            return " AND ".join(map(_bracketed, parts))
        case Or(parts):
            runs = groupby(parts, key=lambda part: part.fields if isinstance(part, Text) else ())
            return " OR ".join(_any_of(fields, list(run)) for fields, run in runs)
        case Not(part):
            return f"NOT {_bracketed(part)}"
        case Text():
            return _any_of(node.fields, [node])
        case Range():
            return _range(node)
    return _property(node)


def _bracketed(node: Node) -> str:
    if isinstance(node, Or):
        fields = {part.fields if isinstance(part, Text) else ANYWHERE for part in node.parts}
        # Terms of one field have their brackets already.
        return printed(node) if len(fields) == 1 and ANYWHERE not in fields else f"({printed(node)})"
    return f"({printed(node)})" if isinstance(node, And | Not) else printed(node)


def _any_of(fields: Fields, parts: list[Node]) -> str:
    terms = " OR ".join(_words(part) if isinstance(part, Text) else _bracketed(part) for part in parts)
    if fields in ((), ANYWHERE):
        return terms
    if len(parts) > 1 or " NEAR/" in terms or " NEXT " in terms:
        terms = f"({terms})"
    prefix = _PREFIXES.get(fields, f"{fields[0]}:" if len(fields) == 1 else "")
    return prefix + terms if prefix else f"{terms}[{','.join(fields)}]"


def _words(leaf: Text) -> str:
    first, *others = map(_phrase, leaf.phrases)
    # In a chain, the terms in the middle are among the words between the outer two.
    between = max(0, leaf.within - sum(map(len, leaf.phrases[1:-1])))
    return first + "".join(f" NEAR/{0 if at else between} {other}" for at, other in enumerate(others))


def _phrase(words: Words) -> str:
    runs = ("=" * is_exact + quoted(as_typed(tuple(run))) for is_exact, run in groupby(words, _is_exact))
    return " NEXT ".join(runs)


def _range(leaf: Range) -> str:
    name = f"design:{leaf.design}" if leaf.design else leaf.field
    if leaf.low == -math.inf:
        return f"{name}<{_bound(leaf.high)}"
    if leaf.high == math.inf:
        return f"{name}>{_bound(leaf.low)}"
    between = f"{_number(leaf.low)}..{_number(leaf.high)}"
    return f'design:"{leaf.design}:{between}"' if leaf.design else f"{name}:{between}"


def _bound(number: float) -> str:
    """The bound of "<" or ">" is the float next to the number typed."""
    return "=" * (round(number, _DECIMALS) == number) + _number(number)


def _number(number: float) -> str:
    return f"{number:.{_DECIMALS}f}".rstrip("0").rstrip(".")


def _property(leaf: Property) -> str:
    value = "".join(letter for letter in leaf.value if letter not in QUOTES)
    return (
        f"{leaf.field}:{value}" if value.isalnum() and quoted(value) == value else f'{leaf.field}:"{value}"'
    )
