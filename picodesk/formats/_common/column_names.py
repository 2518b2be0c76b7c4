"""Column names, however they are spelt, and those that are about screening."""

import re
from collections import Counter
from collections.abc import Iterable

from picodesk.text import fold

from .characters import safe
from .values import one_line

_LABEL_WORDS = frozenset(
    {
        "label",
        "labels",
        "include",
        "included",
        "exclude",
        "excluded",
        "decision",
        "decisions",
        "verdict",
        "asreview",
    }
)
_LABEL_NAME = re.compile(
    r"inclusion|exclusion|relevant|relevance|(?:exclusion )?reasons?(?: for exclusion)?|exported notes \d+"
    r"|screening(?: status| result)?"
)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))


def column_key(name: str) -> str:
    """The same for "PubMed ID", "pubmed_id" and "PubmedId"."""
    return "".join(_words(name))


def is_label(name: str) -> bool:
    """Whether a column of this name could give a decision away."""
    words = _words(name)
    return not _LABEL_WORDS.isdisjoint(words) or _LABEL_NAME.fullmatch(" ".join(words)) is not None


def distinct_names(header: Iterable[str]) -> list[str]:
    """A name for every column, and no two alike."""
    seen: Counter[str] = Counter()
    columns = []
    for position, cell in enumerate(header, 1):
        column = one_line(safe(cell)) or f"Column {position}"
        seen[column] += 1
        columns.append(column if seen[column] == 1 else f"{column} ({seen[column]})")
    return columns
