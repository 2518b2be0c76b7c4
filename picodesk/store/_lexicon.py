"""The words that a library holds, and the FTS5 expressions that find them.

A word is indexed as `field·stem·ending`: a prefix of that finds every inflection, and a shorter one finds a
truncated word.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, product
from math import prod

from picodesk.domain import UserError
from picodesk.query import TRUNCATED, WORD_FIELDS, Word, Words, letters_in, matches, stem
from picodesk.text import stem_start

from ._connection import Connection

# FTS5's ascii tokenizer keeps every non-ASCII character inside a token, and no word contains this one.
_DOT = "·"
# A field that no search can name: what an abbreviation stands for.
LONG_FORM = "long form"
CODES = {field: f"{number}{_DOT}" for number, field in enumerate(WORD_FIELDS)} | {LONG_FORM: f"l{_DOT}"}
_MOST_SPELLINGS = 500
_MOST_INFLECTIONS = 12
_WORDS_IN_A_READ = 50
_STEMS_IN_A_READ = 300
_AFTER_ALL = "\U0010ffff"
_STARTING = "SELECT json_group_array(spelling) FROM vocabulary WHERE spelling >= ?1 AND spelling < ?2"

# A token, with "*" if it is only a token's start.
_Token = tuple[str, str]


@lru_cache(maxsize=30_000)
def token(spelling: str) -> str:
    return f"{stem(spelling)}{_DOT}{spelling.removeprefix(stem(spelling))}"


class Lexicon:
    """For one search: it remembers what it has looked up."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._inflections: dict[str, list[str]] = {}
        self._wildcards: dict[Word, list[_Token]] = {}

    def inflections(self, stems: Iterable[str]) -> dict[str, list[str]]:
        """The library's words of each stem. Asking for many at once saves reads."""
        sql = (
            "SELECT json_group_array(spelling) FROM json_each(?1) CROSS JOIN vocabulary "
            "WHERE spelling >= value AND spelling < value || ?2 AND stem = key"
        )
        wanted = set(stems)
        # A number is its own stem, and thousands of others start as it does.
        self._inflections |= {each: [each] for each in wanted if each.isdigit()}
        missing = iter(wanted - self._inflections.keys())
        while page := {each: stem_start(each) for each in islice(missing, _STEMS_IN_A_READ)}:
            self._inflections.update({each: [] for each in page})
            for spelling in self._connection.gathered(sql, json.dumps(page, ensure_ascii=False), _AFTER_ALL):
                self._inflections[stem(spelling)].append(spelling)
        return {each: self._inflections[each] for each in wanted}

    def starting(self, letters: str, shortest: int, longest: int) -> list[str]:
        sql = f"{_STARTING} AND length(spelling) BETWEEN ?3 AND ?4"
        return self._connection.gathered(sql, letters, letters + _AFTER_ALL, shortest, longest)

    def reads(self, field: str, phrases: Sequence[Words], within: int = 0) -> Iterator[str]:
        """For one phrase, or several near each other. Each read is short, so that no decision waits long."""
        return _in_reads(self._expressions(CODES[field], phrases, within))

    def reads_of_any(self, field: str, phrases: Iterable[Words], *, first: bool = False) -> Iterator[str]:
        """With `first`, a phrase must start its passage."""
        expressions = chain.from_iterable(self._expressions(CODES[field], [each], 0) for each in phrases)
        return _in_reads("^" * first + expression for expression in expressions)

    def _expressions(self, code: str, phrases: Sequence[Words], within: int) -> Iterator[str]:
        """Of ASCII, tokens hold only letters and digits, so nothing that a user typed can be syntax."""
        choices = self._choices([word for phrase in phrases for word in phrase])
        for tokens in product(*choices):
            texts = (f'"{code}{text}"{star}' for text, star in tokens)
            together = [" + ".join(islice(texts, len(phrase))) for phrase in phrases]
            yield f"NEAR({' '.join(together)}, {within:d})" if len(together) > 1 else together[0]

    def _choices(self, words: Sequence[Word]) -> list[list[_Token]]:
        """Whole tokens where they are few: FTS5 skips through those, but gathers all of a prefix first."""
        choices = [[(w.text + _DOT, "*")] if w.ending is None else self._wildcard(w) for w in words]
        count = prod(map(len, choices))
        if count > _MOST_SPELLINGS:
            raise UserError(
                f"A term's wildcards stand for more than {_MOST_SPELLINGS:,} spellings. "
                "Type more of its letters."
            )
        inflections = self.inflections(word.text for word in words if word.ending is None)
        # A truncated word would be gathered again for each spelling of the others.
        most = 1 if any(word.ending == TRUNCATED for word in words) else _MOST_INFLECTIONS
        for at, word in enumerate(words):
            spellings = inflections[word.text] if word.ending is None else None
            if spellings is not None and (len(spellings) < 2 or count * len(spellings) <= most):
                choices[at] = [(token(spelling), "") for spelling in spellings]
                count *= len(spellings)
        return choices

    def _wildcard(self, word: Word) -> list[_Token]:
        if word not in self._wildcards:
            self._wildcards[word] = self._tokens(word)
        return self._wildcards[word]

    def _tokens(self, word: Word) -> list[_Token]:
        if not word.ending:
            return [(token(word.text), "")]
        read, bounds = self._connection.gathered, (word.text, word.text + _AFTER_ALL)
        if word.ending != TRUNCATED:
            spellings = read(f"{_STARTING} AND instr(spelling, ?3)", *bounds, letters_in(word))
            return [(token(spelling), "") for spelling in spellings if matches(word, spelling)]
        # "studie*" finds "studies", whose stem does not start that way.
        others = read(f"{_STARTING} AND NOT (stem >= ?1 AND stem < ?2)", *bounds)
        return [(word.text, "*"), *((token(spelling), "") for spelling in others)]


def _in_reads(expressions: Iterable[str]) -> Iterator[str]:
    read: list[str] = []
    words = 0
    for expression in expressions:
        size = expression.count('"') // 2
        if read and words + size > _WORDS_IN_A_READ:
            yield " OR ".join(read)
            read, words = [], 0
        read.append(expression)
        words += size
    if read:
        yield " OR ".join(read)
