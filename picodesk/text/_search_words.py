"""How text is cut into searchable words, alike in a query, the index, the vocabulary and the highlights."""

import re
import unicodedata
from functools import lru_cache

from ._lemmas import fold

# Letters, digits and Greek letters part, so that "5-HT1B" is "5-HT(1B)" and "TNFα" is "TNF-alpha".
_RAISED_OR_LOWERED = "¹²³⁰⁴-⁹₀-₉"
DIGITS = rf"[\d{_RAISED_OR_LOWERED}]+"
_GREEK_LETTERS = "µΆΈ-ΊΌΎ-ΡΣ-ώ"
# Chinese and Japanese have no spaces, so each character is a word, and a search for several is a phrase.
_UNSPACED = "\u3041-\u3096\u30a1-\u30fa\u3400-\u4dbf\u4e00-\u9fff"
_LETTER = rf"[^\W\d_{_RAISED_OR_LOWERED}{_GREEK_LETTERS}{_UNSPACED}]"
# Combining accents and soft hyphens stay in their word. A possessive ending belongs to no word.
_ALPHABETS = (_LETTER, f"[{_GREEK_LETTERS}]")
LETTERS = "|".join([*(rf"{a}+(?:[\u0300-\u036f\u00ad]+{a}*)*" for a in _ALPHABETS), f"[{_UNSPACED}]"])
POSSESSIVE = r"(?:['’][sS]\b)?"
SEARCH_WORD = re.compile(rf"({LETTERS}|{DIGITS}){POSSESSIVE}")

# Unicode does not count these as letters with accents, but readers do.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_GREEK = {chr(code): unicodedata.name(chr(code)).split()[-1].lower() for code in range(0x3B1, 0x3CA)}
_GREEK["λ"] = "lambda"  # Unicode spells it "lamda"
_LONGEST_WORD = 60


@lru_cache(maxsize=30_000)
def spelling(word: str) -> str:
    """Without case or accents, and of letters and digits only. A lone "β" is "beta"."""
    plain = "".join(filter(str.isalnum, fold(word))).translate(_PLAIN_LETTERS)[:_LONGEST_WORD]
    return _GREEK.get(plain, plain) or word[0]


def spellings(text: str) -> list[str]:
    return list(map(spelling, SEARCH_WORD.findall(text)))
