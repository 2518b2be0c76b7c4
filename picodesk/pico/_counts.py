"""Whole numbers in a text, in digits or in words, that are not amounts of something."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {
    **{word: n for n, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split(), 1)},
    **{word: 10 * n for n, word in enumerate(_TENS.split(), 2)},
}
_MEASURES = (
    "percent|per cent|year|yr|month|mo|week|wk|day|d|hour|hr|h|minute|min|second|time|fold|"
    "mg|g|kg|mcg|[µμ]g|ug|ng|microg|microgram|milligram|gram|ml|l|iu|u|unit|mmol|mm|cm|m|gy|hz|kcal|mmhg"
)
_RANGE = r"(?: ?(?:[-–/]|to|or|and|,|, or|, and) ?[0-9][0-9.]{0,6}){0,4}"
# "50 mg", and the first of "50 or 100 mg".
_AMOUNT = re.compile(rf"{_RANGE}(?:\s?%|[\s-]?(?:{_MEASURES})s?\b)|\s?(?:±|\+/-)", re.IGNORECASE)
_IN_DIGITS = re.compile(
    r"(?=[0-9])(?<![\w.])(?<![0-9][-–:/,])(?:([0-9]{1,3}(?:\.[0-9]{1,3})?) million"
    r"|([0-9]{1,3}(?:(?:,|\s)[0-9]{3}){1,2}|[0-9]{1,9})(?![0-9]|[.,:·–-][0-9]|-[a-z]))"
)
_WORD = rf"(?:{'|'.join(_NUMBER_WORDS)}|hundred|thousand)\b"
_IN_WORDS = re.compile(
    # Looking at the first letter saves trying each number at every word.
    rf"\b(?=[efhnost])(?>{_WORD}(?:(?:[\s\u00a0‐‑–-]+|[\s-]and[\s-]){_WORD}){{0,15}})(?!-[a-z])",
    re.IGNORECASE | re.ASCII,
)


class Count(NamedTuple):
    start: int
    end: int
    value: int


def counts(text: str) -> list[Count]:
    """In order."""
    found = []
    for number in (*_IN_DIGITS.finditer(text), *_IN_WORDS.finditer(text)):
        if _AMOUNT.match(text, number.end()):
            continue
        if number.re is _IN_WORDS:
            values = list(_in_words(number[0].lower()))
        else:
            values = [round(float(number[1]) * 10**6) if number[1] else int(re.sub(r"\D", "", number[2]))]
        found += [Count(*number.span(), value) for value in values if value]
    return sorted(found)


def _in_words(text: str) -> Iterator[int]:
    thousands = count = 0
    for word in re.findall(r"[a-z]+", text):
        if word == "thousand" and not thousands:
            thousands, count = max(count, 1) * 1000, 0
        elif word == "hundred" and count < 100:
            count = max(count, 1) * 100
        elif word != "and" or count % 100:
            value = _NUMBER_WORDS.get(word, 0)
            # "forty" and "two" add up; "ten" and "twelve" are two numbers.
            if not value or (count % 100 and (value > 9 or count % 10 or count % 100 == 10)):
                yield thousands + count
                thousands = count = 0
            count += value
    yield thousands + count
