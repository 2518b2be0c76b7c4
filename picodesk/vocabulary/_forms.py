"""The other ways of writing the same words: British or US, and spaced, hyphenated or joined."""

from collections.abc import Iterator
from itertools import islice, product

from picodesk.text import STOP_WORDS, singular

from ._spellings import Spellings

Spelled = tuple[str, ...]

_MOST_RESPELLINGS = 16
# "Outpatient" and "followup" come apart, but "inpatient" is not "in patients".
_NO_PART = STOP_WORDS - {"down", "off", "out", "over", "per", "under", "up"}
# Nor is "manage" "men aged".
_ENDINGS = frozenset(["able", "age", "ally", "ant", "ate", "ing", "ion", "less", "ness", "one", "ship"])
# As in X-ray, e-health and T cell.
_LONE_LETTERS = frozenset("bemtx")


def respelled(words: Spelled, spelled: Spellings) -> list[Spelled]:
    """With the words as they are first. Some are guesses, which no text will hold."""
    choices = [(word, *spelled.others(word)) for word in words]
    return list(islice(product(*choices), _MOST_RESPELLINGS))


def respaced(words: Spelled) -> Iterator[Spelled]:
    """With two words joined, or one cut in two. Most are guesses too."""
    for at, word in enumerate(words):
        if at and _are_parts(words[at - 1], word):
            yield *words[: at - 1], words[at - 1] + word, *words[at + 1 :]
        for cut in range(1, len(word)):
            if _are_parts(word[:cut], word[cut:]):
                yield *words[:at], word[:cut], word[cut:], *words[at + 1 :]


def _are_parts(first: str, second: str) -> bool:
    return (
        (first + second).isascii()
        and (first + second).isalpha()
        and (len(first) > 1 or first in _LONE_LETTERS)
        and (len(second) > 2 or second == "up")
        and _NO_PART.isdisjoint((first, second))
        and singular(second) not in _ENDINGS
        and first + second not in STOP_WORDS
    )
