"""A reviewer's verdict on a reference, at either stage of a review."""

from dataclasses import dataclass, field
from enum import StrEnum


class Stage(StrEnum):
    ABSTRACT = "abstract"
    FULL_TEXT = "full-text"


class Verdict(StrEnum):
    INCLUDE = "include"
    MAYBE = "maybe"
    EXCLUDE = "exclude"


class FullTextVerdict(StrEnum):
    """Apart from `Verdict`, since programs count on that having three members."""

    INCLUDE = "include"
    EXCLUDE = "exclude"
    AWAITING = "awaiting-classification"
    ONGOING = "ongoing"
    NOT_RETRIEVED = "not-retrieved"


@dataclass(frozen=True, slots=True)
class Decision:
    verdict: Verdict | FullTextVerdict
    reviewer: str = ""
    reasons: tuple[str, ...] = ()
    # ISO 8601 in UTC; empty where another tool's file does not say.
    time: str = ""
    stage: Stage = Stage.ABSTRACT
    # It settled a conflict, so it outranks the other votes that come with it.
    settles: bool = False
    # The search that excluded the record unread, in bulk. None if someone read it.
    query: str | None = None
    # That search as it was run with synonyms, and how many matches it left in. An export gives them once.
    expanded: str = field(default="", compare=False)
    spared: int = field(default=0, compare=False)
