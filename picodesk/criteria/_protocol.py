"""Splits a protocol's text into a question, PICO, designs, and lists of inclusion and exclusion criteria."""

import re
from collections import defaultdict
from collections.abc import Iterator

from picodesk.domain import Criteria, UserError
from picodesk.text import WORD, sentences

from ._headings import ASIDE, heading_of
from ._polarity import wanted_part

LONGEST_PROTOCOL = 100_000
_BULLET = re.compile(r"(?:[-*•·▪◦●–—\uf0b7](?!\*)|o\s|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)](?!\S))\s*")
_EMPHASIS = re.compile(r"^#+|\*\*|__")
_NUMBER = re.compile(r"(?:^|(?<=\s))\(?(?:\d|[a-h]|i{1,3}|iv)\)\s")
_BRACKETED = re.compile(r"\([^()]*\)")
_SEMICOLON = r";\s(?![^()]{0,200}\))"
_OPENS_A_LIST = re.compile(r"(?i)\b(?:following|criteria|if|we (?:\w+ )?(?:in|ex)clude)")
# A line at least this long that stops in mid-sentence was wrapped by a PDF or an email.
_WRAPPED_AT = 55

_EXCLUDES = re.compile(
    r"(?i)\bexclu(?:d|sion)|\bineligible|^(?:no|not) "
    r"|\bnot (?:be )?(?:\w+ly )?(?:eligible|includ|consider|accept|review)"
)
_SAYS_IT_EXCLUDES = re.compile(r"(?i)\b(?:we|were|are|be) (?:also )?exclude")
_EXCLUDES_NOTHING = re.compile(
    r"(?i)\b(?:not|no \w+ \w+) (?:be |an? )?exclu|\bno (?:\w+ ){0,3}(?:restriction|limit|exclusion)"
    r"|inclusion (?:and|or) exclusion|^no (?:treatment|intervention|therapy)"
)
_INCLUDES = re.compile(
    r"(?i)we (?:will |only |also )*(?:includ|consider)"
    r"|.*\b(?:be|are|were) (?:included|eligible)\b"
)
# Where a sentence turns from what is wanted to what is not.
_TURN = re.compile(
    r"(?i)[,;] (?:and |but )?(?=no |not |(?:we (?:will )?)?exclu)"
    r"| but (?=not (?!incl)|(?:we (?:will )?)?exclu)"
    rf"| and (?=(?:we (?:will )?)?exclud)|{_SEMICOLON}"
)
_LEAD_IN = re.compile(
    r"(?i)^(?:we (?:will |only |also |therefore )*(?:(?:in|ex)cluded?|(?:did |do )?not (?:include|consider))"
    r"|(?:only )?(?:in|ex)clusion of|exclud(?:ed?|ing)"
    r"|(?:studies|trials) (?:were|are|will be) (?:in|ex)cluded if)\s"
)
_TAIL = re.compile(
    r"(?i) (?:were|are|was|is|will be) (?:also )?(?:(?:in|ex)cluded|(?:not |in)?eligible)"
    r"(?: (?:from|in|for) (?:the|this) review| for inclusion)?$"
)
_LOOSE_END = re.compile(r"(?:[,;] (?:or|and|OR|AND))?[ .,;:]{0,5}$")
_DESIGNS = {
    "dta": r"diagnostic (?:test )?accuracy",
    "rct": r"(?<!non[-‐ ])\brandomi[sz]ed|\bRCTs?\b",
    "cross-sectional": r"cross[-‐ ]sectional",
    "cross-over": r"cross[-‐ ]?over",
    "cohort": r"\bcohort",
    "case-control": r"case[-‐– ]control",
}


def split_protocol(text: str) -> Criteria:
    """The first line is the question, unless it is a heading or an item. One line is only a question."""
    if len(text) > LONGEST_PROTOCOL:
        raise UserError(
            f"This has over {LONGEST_PROTOCOL:,} characters. Give only the question and criteria."
        )
    lines = [_EMPHASIS.sub("", line.strip()).strip() for line in text.strip().splitlines()]
    parts: dict[str, list[str]] = defaultdict(list)
    if lines and not heading_of(lines[0])[0] and not _BULLET.match(lines[0]):
        parts["question"].append(lines.pop(0))
    for part, statement in _statements(lines):
        if part == "question" and parts["question"]:
            part = "inclusion"
        for side, clause in _sorted(part, statement):
            if WORD.search(tidy := clause if side == "question" else _tidied(clause)):
                parts[side].append(tidy)
    inclusion = tuple(dict.fromkeys(parts["designs"] + parts["inclusion"]))
    asked_for = " ".join(map(wanted_part, inclusion))
    return Criteria(
        question=" ".join(parts["question"]),
        population="; ".join(parts["population"]),
        intervention="; ".join(parts["intervention"]),
        comparator="; ".join(parts["comparator"]),
        outcome="; ".join(parts["outcome"]),
        designs=tuple(key for key, name in _DESIGNS.items() if re.search(name, asked_for, re.IGNORECASE)),
        inclusion=inclusion,
        exclusion=tuple(dict.fromkeys(parts["exclusion"])),
    )


def _unwrapped(lines: list[str]) -> list[str]:
    whole: list[str] = []
    for before, line in zip(["", *lines], lines, strict=False):
        runs_on = len(before) >= _WRAPPED_AT and before[-1] not in ".;:?" and line[:1].islower()
        if runs_on and not _BULLET.match(line) and not heading_of(line)[0]:
            whole[-1] += f" {line}"
        else:
            whole.append(line)
    return whole


def _statements(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each sentence or item, with the part that it stands under."""
    # A heading of either list holds until the next. Any other part ends with its paragraph or its list.
    part = fallback = "inclusion"
    has_text = after_gap = False
    for line in _unwrapped(lines):
        if not line:
            after_gap = True
            continue
        bullet = _BULLET.match(line)
        if after_gap and has_text and not bullet:
            part = fallback
        after_gap, line = False, line[bullet.end() if bullet else 0 :]
        for start, end, _ in sentences(line, headings=False):
            opened, rest = heading_of(line[start:end])
            # Under "Exclusion criteria", an item such as "Population: children" is still an exclusion.
            if opened and rest and fallback == "exclusion" and bullet and opened != "inclusion":
                opened, rest = "", line[start:end]
            if opened:
                part, has_text = opened, False
                fallback = opened if opened == "exclusion" and not start else "inclusion"
            lead, *items = _NUMBER.split(rest) if len(_NUMBER.findall(rest)) > 1 else [rest]
            if (items or lead.endswith(":")) and part != ASIDE and _OPENS_A_LIST.search(lead):
                if _excludes(lead):
                    part, lead, has_text = "exclusion", "", False
                elif re.search(r"(?i)inclu|eligib", lead):
                    part, lead, has_text = "inclusion" if part == "exclusion" else part, "", False
            for statement in filter(None, (lead, *items)):
                has_text = True
                if part != ASIDE or _excludes(statement):
                    yield part, statement
            if part == "exclusion" and has_text and not bullet and line.endswith(".", start, end):
                part = fallback
        # Prose that says in its own words what it excludes does not lend its heading to the next paragraph.
        if has_text and not bullet and _SAYS_IT_EXCLUDES.search(line):
            fallback = "inclusion"


def _excludes(text: str) -> bool:
    return bool(_EXCLUDES.search(_BRACKETED.sub("", text))) and not _EXCLUDES_NOTHING.search(text)


def _sorted(part: str, statement: str) -> Iterator[tuple[str, str]]:
    """A statement's own words outrank the heading that it stands under."""
    if part == "exclusion" and (_excludes(statement) or not _INCLUDES.match(statement)):
        if not _EXCLUDES_NOTHING.search(statement):
            yield from ((part, clause) for clause in re.split(_SEMICOLON, statement))
        return
    part = "inclusion" if part in ("exclusion", ASIDE) else part
    clauses = [] if part == "question" else _TURN.split(statement)
    first = next((at for at, clause in enumerate(clauses) if _excludes(clause)), None)
    if first is None:
        yield part, statement
    else:
        yield part, "; ".join(clauses[:first])
        for clause in clauses[first:]:
            is_wanted = _INCLUDES.match(clause) and not _excludes(clause)
            yield part if is_wanted else "exclusion", clause


def _tidied(clause: str) -> str:
    text = _LEAD_IN.sub("", _TAIL.sub("", _LOOSE_END.sub("", " ".join(clause.split()))))
    return text[0].upper() + text[1:] if text[:2].islower() else text
