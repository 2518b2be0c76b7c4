"""Which words of a criterion name what is wanted, and which what is not."""

import re

from picodesk.domain import Criteria

_EITHER_WAY = re.compile(
    r"(?i)\b(?:with (?:or|and) without|whether or not|or not|not only|(?:but )?not limited to)\b"
)
# "No treatment" is a comparator, and "no restriction on age" rules nothing out.
_RULED_OUT = re.compile(
    r"(?i)\b(?:not|no(?![-.]| (?:treatment|intervention|therapy|\w* ?restriction|limit))|without|never"
    r"|exclud\w+|exclusions?|except|other than|rather than|apart from)\b"
)
_RULED_OUT_BEFORE = re.compile(
    r"(?i)\b(?:are|is|were|was|be) (?:also )?(?:excluded|ineligible|not eligible)\b"
)
_CLAUSE_END = re.compile(r"(?<=[.?!])\s|[;()\n]")
# "Not written in English" and "non-randomised" exclude what lacks these words, not what has them.
_LACKING = re.compile(
    r"(?i)(?<!^)\b(?:not|no)\b.*|^not\b.*|\b(?:without|unless|except|other than|lack\w*)\b.*|\bnon[-‐ ]\w+"
)


def _sides(text: str) -> tuple[list[str], list[str]]:
    wanted, unwanted = [], []
    for clause in _CLAUSE_END.split(_EITHER_WAY.sub(",", text)):
        before, *after = ["", clause] if _RULED_OUT_BEFORE.search(clause) else _RULED_OUT.split(clause)
        wanted.append(before)
        unwanted += after
    return wanted, unwanted


def wanted_part(text: str) -> str:
    """ "Adults with migraine, no cluster headache" gives "Adults with migraine,"."""
    return "; ".join(filter(None, map(str.strip, _sides(text)[0])))


def excluded_part(exclusion: str) -> str:
    """The words that count against a record that has them."""
    return _LACKING.sub("", _EITHER_WAY.sub(",", exclusion))


def unwanted_parts(criteria: Criteria) -> list[str]:
    """Of the exclusion criteria, and of whatever the other criteria rule out in passing."""
    in_passing = [part for text in _descriptions(criteria) for part in _sides(text)[1]]
    return [*map(excluded_part, criteria.exclusion), *in_passing]


def _descriptions(criteria: Criteria) -> tuple[str, ...]:
    pico = criteria.population, criteria.intervention, criteria.comparator, criteria.outcome
    return criteria.question, *pico, *criteria.inclusion
