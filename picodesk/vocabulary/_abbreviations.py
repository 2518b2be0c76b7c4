"""The abbreviations that a text defines, as in "quality of life (QoL)", and those that it only uses.

A long form is found as Schwartz and Hearst (2003) do: by matching the letters backwards from the bracket.
"""

import re
from collections.abc import Iterable, Iterator

from picodesk.text import STOP_WORDS, spellings

_LONGEST = 12
# "(QoL)", "[QoL]" and "(QoL; n = 20)".
_BRACKETED = re.compile(r"[(\[]([^()\[\];,]{2,80})(?=[)\];,])")
_WITH_CAPITALS = re.compile(r"(?<![^\W_])[^\W_A-Z]{0,4}[A-Z][^\W_A-Z]{0,4}[A-Z][^\W_]{0,10}(?![^\W_])")
_CLAUSE_END = re.compile(r"[.;:!?]\s|[()\[\]]")
_LOOK_BACK = 200


def is_abbreviation(text: str) -> bool:
    """By its look: short, and with two capitals or a capital after a small letter or a digit."""
    return (
        1 < len(text) <= _LONGEST
        and text[0].isalnum()
        and not re.search(r"[\s=<>%]", text)
        and any(letter.isupper() for letter in text[1:])
    )


def short_key(short: str) -> str:
    """Its words, without a plural's "s": "NSAIDs" is "nsaid", "T2DM" is "t 2 dm", and "AIDS" is "aids"."""
    return " ".join(spellings(re.sub(r"(?<=[A-Z\d])s$", "", short)))


def abbreviations(texts: Iterable[str]) -> dict[str, str]:
    """From each `short_key` to its first long form in these texts, or to "" if they do not define it."""
    defined: dict[str, str] = {}
    used: dict[str, str] = {}
    for text in texts:
        for short, long in _definitions(text):
            defined.setdefault(short_key(short), " ".join(long.split()))
        # In a title or keyword set in capitals, every word would pass for one.
        if not (text.isupper() and " " in text):
            used |= dict.fromkeys(map(short_key, set(_WITH_CAPITALS.findall(text))), "")
    return dict(sorted((used | defined).items()))


def _definitions(text: str) -> Iterator[tuple[str, str]]:
    for found in _BRACKETED.finditer(text):
        inside = found[1].strip()
        before = _CLAUSE_END.split(text[max(0, found.start() - _LOOK_BACK) : found.start()])[-1].split()
        if is_abbreviation(inside):
            if long := _long_form(inside, before):
                yield inside, long
        elif before and is_abbreviation(before[-1]) and _long_form(before[-1], inside.split()) == inside:
            yield before[-1], inside


def _long_form(short: str, words: list[str]) -> str:
    letters = [letter for letter in short_key(short) if letter != " "]
    words = words[-min(len(letters) + 5, 2 * len(letters)) :]
    long = _by_initials(letters, words) or _by_letters(letters, " ".join(words))
    long = long.strip(" ,'\"‘’“”")
    is_longer = len(long) > len(letters) + 2 and short not in long.split()
    return long if is_longer and long.split()[0].lower() not in STOP_WORDS - {"over", "down"} else ""


def _by_initials(letters: list[str], words: list[str]) -> str:
    """Tried first, since letter by letter "AA" would be the "anaemia" of "aplastic anaemia"."""
    last = words[-len(letters) :]
    return " ".join(last) if [word[0].lower() for word in last] == letters else ""


def _by_letters(letters: list[str], text: str) -> str:
    at = len(text)
    for number in reversed(range(len(letters))):
        at -= 1
        while at >= 0 and (
            text[at].lower() != letters[number] or (not number and at and text[at - 1].isalnum())
        ):
            at -= 1
        if at < 0:
            return ""
    return text[at:]
