"""The parsed form of a search."""

from dataclasses import dataclass, field

TRUNCATED = ".*"


@dataclass(frozen=True, slots=True)
class Word:
    """A stem or, with an `ending`, the start of a word as written and a regular expression for the rest."""

    text: str
    ending: str | None = None
    # As it was typed, with its capitals and wildcards.
    typed: str = field(default="", compare=False)
    # Neither synonyms nor inflections are wanted.
    is_exact: bool = field(default=False, compare=False)


Words = tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Text:
    """One phrase, or several in any order with at most `within` words between the first and the last."""

    fields: tuple[str, ...]
    phrases: tuple[Words, ...]
    within: int = 0
    # With an abbreviation in it, the references in which that has the meaning sought.
    only: frozenset[int] | None = None


@dataclass(frozen=True, slots=True)
class Range:
    """A year, a sample size or a design's probability, from `low` to `high` inclusive."""

    field: str
    low: float
    high: float
    design: str = ""


@dataclass(frozen=True, slots=True)
class Property:
    """Something that the review knows of a record, such as its decision or its source."""

    field: str
    value: str


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Not:
    part: "Node"


Leaf = Text | Range | Property
Node = Leaf | And | Or | Not


def leaves(node: Node) -> list[Leaf]:
    match node:
        case And(parts) | Or(parts):
            return [leaf for part in parts for leaf in leaves(part)]
        case Not(part):
            return leaves(part)
    return [node]


def sought(node: Node, *, negated: bool = False) -> list[Text]:
    """The words whose presence helps a reference to match."""
    match node:
        case And(parts) | Or(parts):
            return [leaf for part in parts for leaf in sought(part, negated=negated)]
        case Not(part):
            return sought(part, negated=not negated)
    return [node] if isinstance(node, Text) and not negated else []
