"""British and US spellings of one word."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

# For the medical words that no list has. Below this length the rules would join "aerie" and "Erie".
_SHORTEST_BY_RULE = 8
_RULES = (("ae", "e"), ("oe", "e"), ("is(?=e[drs]?$|ing$|ations?$)", "iz"), ("sulph", "sulf"))
_RULES_BACK = (("e(?=..)", "ae"), ("e(?=..)", "oe"), ("iz(?=[eia])", "is"), ("sulf", "sulph"))


class Spellings:
    def __init__(self, pairs: Iterable[Sequence[str]]) -> None:
        """Each pair is a British word and a US one."""
        self._us: dict[str, str] = {}
        self._others: dict[str, list[str]] = {}
        for british, us in pairs:
            self._us.setdefault(british, us)
            self._others.setdefault(british, []).append(us)
            self._others.setdefault(us, []).append(british)

    def us(self, word: str) -> str:
        return self._us.get(word, word)

    def listed(self, word: str) -> list[str]:
        return self._others.get(word, [])

    def others(self, word: str) -> list[str]:
        """For a word that is not listed these are guesses, to be checked against real text."""
        if word in self._others:
            return self._others[word]
        guesses = (
            word[: found.start()] + letters + word[found.end() :]
            for pattern, letters in (*_RULES, *_RULES_BACK)
            for found in re.finditer(pattern, word)
        )
        return [guess for guess in guesses if min(len(guess), len(word)) >= _SHORTEST_BY_RULE]

    @cached_property
    def _in_order(self) -> list[str]:
        return sorted(self._others)

    def others_starting(self, start: str) -> Iterator[str]:
        """What "paediatr*" would miss."""
        words = self._in_order
        for word in words[bisect_left(words, start) : bisect_left(words, start + "\U0010ffff")]:
            yield from (other for other in self._others[word] if not other.startswith(start))
