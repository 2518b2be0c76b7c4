"""The words of a query, with their wildcards."""

import re

from picodesk.text import DIGITS, LETTERS, POSSESSIVE, spelling, stem

from ._tree import TRUNCATED, Word, Words

WILDCARD = re.compile(r"(\*+|[?#]|\$[1-9]?(?!\d))")
# Matching takes time that grows as a power of the wildcards in one word, so a fifth ends the word.
_MORE = rf"(?:{WILDCARD.pattern}(?:{LETTERS})?)"
LEADING_STAR = r"(?<![^\s\-/(=])\*(?=[^\W\d_]{3})"
_QUERY_WORD = re.compile(
    rf"(?P<word>{LEADING_STAR}(?:{LETTERS}){_MORE}{{0,3}}"
    rf"|(?P<start>{LETTERS}|{DIGITS}){_MORE}{{0,4}}){POSSESSIVE}"
)
LOOSE_STAR = re.compile(rf"(?!{LEADING_STAR})(?<![^\s\-/(])\*")
_WILDCARD_MEANINGS = {"?": ".?", "#": ".", **{f"${n}": f".{{0,{n}}}" for n in range(1, 10)}}
# So that "*triptan" finds "triptans".
_PLURAL = "s?"


def query_words(text: str, *, inflected: bool = True) -> Words:
    """The words of a phrase or of a reviewer's term. Any text is accepted, and "=" makes it exact."""
    is_exact = text.lstrip().startswith("=")
    return tuple(
        _word(found["word"], found["start"] or "", inflected, is_exact)
        for found in _QUERY_WORD.finditer(text)
    )


def _word(typed: str, start: str, inflected: bool, is_exact: bool) -> Word:
    if not start:
        return Word("", _ending(typed) + _PLURAL, typed, is_exact)
    if typed != start or is_exact or not inflected:
        return Word(spelling(start), _ending(typed[len(start) :]), typed, is_exact)
    return Word(stem(spelling(start)), None, typed, is_exact)


def as_typed(words: Words) -> str:
    return " ".join(word.typed for word in words)


def letters_in(word: Word) -> str:
    """The longest run of letters that every match of a word with wildcards holds."""
    return max((spelling(piece) for piece in WILDCARD.split(word.typed)[::2] if piece), key=len, default="")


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
