"""The words of a query, with their wildcards."""

import re

from picodesk.text import DIGITS, LETTERS, POSSESSIVE, spelling, stem

from ._tree import TRUNCATED, Word, Words

WILDCARD = re.compile(r"(\*+|[?#]|\$[1-9]?(?!\d))")
# Matching takes time that grows as a power of the wildcards in one word, so a fifth ends the word.
_QUERY_WORD = re.compile(rf"({LETTERS}|{DIGITS})((?:{WILDCARD.pattern}(?:{LETTERS})?){{0,4}}){POSSESSIVE}")
_WILDCARD_MEANINGS = {"?": ".?", "#": ".", **{f"${n}": f".{{0,{n}}}" for n in range(1, 10)}}


def query_words(text: str, *, inflected: bool = True) -> Words:
    """The words of a phrase or of a reviewer's term. Any text is accepted."""
    return tuple(
        Word(spelling(start), _ending(rest)) if rest or not inflected else Word(stem(spelling(start)))
        for start, rest, _ in _QUERY_WORD.findall(text)
    )


def _ending(typed: str) -> str:
    return "".join(
        _WILDCARD_MEANINGS.get(piece, TRUNCATED) if WILDCARD.fullmatch(piece) else spelling(piece)
        for piece in WILDCARD.split(typed)
        if piece
    )


def matches(word: Word, spelled: str) -> bool:
    if word.ending is None:
        return stem(spelled) == word.text
    return spelled.startswith(word.text) and bool(re.fullmatch(word.ending, spelled[len(word.text) :]))
