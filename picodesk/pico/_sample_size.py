"""How many were enrolled or randomised. The spans say which numbers count people; the wording says whom."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from picodesk.domain import Reference, Span
from picodesk.text import sentences

from ._counts import Count, counts

_PEOPLE = re.compile(
    r" (?:(?!(?:of|in|to|for|and|or|the|with|were|was|groups?)\b|[0-9]+ )[^\s()]+ ){0,5}?"
    r"(?:(?:in|out)?patients|pts|subjects|participants|volunteers|adults|children|infants|neonates|adolescents"
    r"|(?:wo)?men|(?:fe)?males|boys|girls|people|persons|individuals|students|controls|cases|smokers)\b",
    re.IGNORECASE,
)
_WERE_TAKEN = re.compile(r" (?:\([0-9.]+ ?%\) )?(?:were|was) (?:random|enrol|assign|alloc|includ|recruit)")
_SENT_TO = re.compile(r"(?: [a-z]+)? (?:to|received) [a-zA-Z]")
_JOINED = re.compile(r"(?:\b(?:and|or|with|while|versus|vs\.?)|[,;]) (?:\w+ )?$")
_OUT_OF = re.compile(r"(?<!total )\b[Oo]f (?:the |these )?$")
_N_EQUALS = re.compile(r"\bn ?[=:] ?$", re.IGNORECASE)
_RANDOMISED = re.compile(
    r"\b(?:were|was|we|been|and|patients|subjects|participants|women|children),? (?:\w+ )?"
    r"(?:randomi[sz]ed|randomly|assigned|allocated)|underwent randomi",
    re.IGNORECASE,
)
_ENROLLED = re.compile(r"enrol|recruit|\bincluded|participated|took part|entered|studied|a total of", re.I)
_SCREENED = re.compile(
    r"screened|for eligibility|approached|invited|contacted|potential|were eligible|estimated|worldwide", re.I
)
_THINGS = re.compile(
    r" (?:[a-z-]+ ){0,2}?(?:hospitals|cent(?:er|re)s|sites|clinics|practices|countries|studies|trials"
    r"|articles|prescriptions|attacks|episodes|visits|samples|genes|snps)\b",
    re.IGNORECASE,
)
# A sentence with these words counts one of several groups.
_ONE_GROUP = re.compile(
    r"\b(?:served as controls|control subjects|(?:study|experiment|group) (?:[12]|I{1,2}|[AB])\b)",
    re.IGNORECASE,
)
_LATER = re.compile(
    r"complet(?:ed|ers|ing)|evaluable|assessable|analy[sz]|available|withdr[ae]w|dropped|discontinued|\blost\b"
    r"|excluded|\bdied|subgroup|subset|remain|intent(?:ion)?.to.treat|per.protocol|efficacy data|returned",
    re.IGNORECASE,
)
_ARM_AFTER = re.compile(
    r"(?: \S+){0,3}? (?:(?:in|to) (?:the|each) (?:\S+ ){0,4}?(?:group|arm)\b"
    r"|in group|per (?:group|arm)|each\b)",
    re.IGNORECASE,
)
_ARM_BEFORE = re.compile(
    r"(?<!\ba )\b(?:groups?|arms?)(?: \w{1,3}|[^()]{0,20}\))?(?: of| had|,|:)? \(?(?:n ?= ?)?$|\banother $",
    re.IGNORECASE,
)
_SHARE = re.compile(r"(?: \w+)? \([0-9.]+ ?%\)| (?:\w+ )?(?:out )?of (?:the |these )?[0-9]|/[0-9]")
_CONTEXT = 40
_IMBALANCE = 0.03
# More numbers of people than this in one sentence are a table, and say nothing sure.
_MOST_IN_A_SENTENCE = 24


class _Evidence(IntEnum):
    PART = 0  # an arm, a subgroup, or those who finished
    STATED = 1
    ENROLLED = 2
    RANDOMISED = 3


class _Size(NamedTuple):
    evidence: _Evidence
    value: int
    # Whether a sample-size span vouches for it.
    marked: bool
    is_a_group: bool


def sample_size(reference: Reference, spans: Sequence[Span]) -> int | None:
    """The number enrolled or randomised, or None when in doubt. A reviewer's span is believed."""
    sized = [span for span in spans if span.type == "sample-size"]
    if drawn := [span for span in sized if span.corrected]:
        texts = (reference.text(span.field)[span.start : span.end] for span in drawn)
        return max((count.value for text in texts for count in counts(text)), default=None)
    if not sized:
        return None
    sizes = [
        size
        for field in ("title", "abstract")
        for size in _sizes(reference.text(field), [span for span in sized if span.field == field])
    ]
    wholes = [size for size in sizes if size.evidence and (size.marked or size.evidence > _Evidence.STATED)]
    if not wholes:
        return None
    best = max(wholes)
    groups = [size.value for size in sizes if size.is_a_group]
    if groups and best.evidence < _Evidence.RANDOMISED and best.value != sum(set(groups) - {best.value}):
        return None
    # More may be enrolled than randomised. Any other larger number shows that this one is only a part.
    rivals = [
        size for size in sizes if best.evidence < _Evidence.RANDOMISED or size.evidence is _Evidence.PART
    ]
    is_a_part = any(size.value > best.value for size in rivals)
    return None if is_a_part or any(_is_an_arm_of(best.value, size.value) for size in wholes) else best.value


def _is_an_arm_of(part: int, whole: int) -> bool:
    """A half, a third or a quarter, as nearly as allocation makes them."""
    return any(abs(whole - arms * part) <= whole * _IMBALANCE for arms in (2, 3, 4))


def _sizes(text: str, spans: Sequence[Span]) -> Iterator[_Size]:
    marked = {at for span in spans for at in range(span.start, span.end)}
    for start, end, _ in sentences(text):
        sentence = text[start:end]
        vouched = {
            count: not marked.isdisjoint(range(start + count.start, start + count.end))
            for count in counts(sentence)
            if _PEOPLE.match(sentence, count.end) or not _THINGS.match(sentence, count.end)
        }
        people = [
            count for count, is_marked in vouched.items() if is_marked or _counts_people(sentence, count)
        ]
        if 0 < len(people) <= _MOST_IN_A_SENTENCE:
            for evidence, value, sources in _read(sentence, people):
                is_a_group = len(sources) == 1 and bool(_ONE_GROUP.search(sentence))
                yield _Size(evidence, value, any(vouched[count] for count in sources), is_a_group)


def _before(sentence: str, count: Count) -> str:
    return sentence[max(0, count.start - _CONTEXT) : count.start]


def _counts_people(sentence: str, count: Count) -> bool:
    return bool(
        _N_EQUALS.search(_before(sentence, count))
        or _PEOPLE.match(sentence, count.end)
        or _WERE_TAKEN.match(sentence, count.end)
        or _ARM_AFTER.match(sentence, count.end)
        or (_before(sentence, count).endswith("and ") and _SENT_TO.match(sentence, count.end))
    )


def _read(sentence: str, people: list[Count]) -> Iterator[tuple[_Evidence, int, list[Count]]]:
    """What one sentence's numbers of people are, and the numbers that each reading rests on."""
    whole = _evidence(sentence)
    for at, count in enumerate(people):
        if count.value in list(accumulate(other.value for other in people[at + 1 :]))[1:]:
            # Its parts follow it.
            own = _evidence(sentence[: people[at + 1].start] if at == 0 else sentence[count.start :])
            if own is not None and not _SCREENED.search(sentence, count.end, people[at + 1].start):
                yield (own and max(own, whole or own)), count.value, people
                return
    arms = [count for count in people if _N_EQUALS.search(_before(sentence, count))]
    outer = [
        c
        for c in people
        if c not in arms and sentence.count("(", 0, c.start) <= sentence.count(")", 0, c.start)
    ]
    if not outer and len(people) > 1:
        if whole is _Evidence.RANDOMISED and arms == people:
            # A sum is weaker than a total that another sentence states.
            yield _Evidence.STATED, sum(count.value for count in arms), arms
        else:
            yield _Evidence.PART, max(count.value for count in people), people
        return
    outer = outer or people
    ends = [count.start for count in outer[1:]] + [len(sentence)]
    for at, (count, end) in enumerate(zip(outer, ends, strict=True)):
        clause = sentence[count.start if at else 0 : end]
        evidence = _evidence(clause)
        if evidence is None:
            continue
        if _is_a_part(sentence, count, evidence) or (
            len(outer) > 1 and _is_one_of_several(sentence, outer, at)
        ):
            evidence = _Evidence.PART
        yield evidence, count.value, [count]


def _evidence(words: str) -> _Evidence | None:
    """None for those who were only considered, and who outnumber the sample."""
    if _RANDOMISED.search(words):
        return _Evidence.RANDOMISED
    if _SCREENED.search(words) and not re.search("enrol|recruit", words):
        return None
    if _LATER.search(words) and not re.search("enrol|recruit|participated|entered", words):
        return _Evidence.PART
    return _Evidence.ENROLLED if _ENROLLED.search(words) else _Evidence.STATED


def _is_a_part(sentence: str, count: Count, evidence: _Evidence) -> bool:
    return bool(
        _ARM_AFTER.match(sentence, count.end)
        or _ARM_BEFORE.search(_before(sentence, count))
        or (evidence <= _Evidence.STATED and _SHARE.match(sentence, count.end))
    )


def _is_one_of_several(sentence: str, outer: list[Count], at: int) -> bool:
    """As in "40 patients and 20 controls", but not "40 patients, of whom 20 were women"."""
    for first in (at - 1, at):
        if 0 <= first < len(outer) - 1:
            clause = sentence[outer[first].start : outer[first + 1].start]
            joined = not clause or _JOINED.search(clause)
            stages = {_evidence(clause), _evidence(sentence[outer[first + 1].start :])}
            narrows = (
                None in stages or _Evidence.PART in stages or _OUT_OF.search(_before(sentence, outer[first]))
            )
            # "50 were enrolled and 40 randomised" counts the same people twice.
            goes_on = stages == {_Evidence.ENROLLED, _Evidence.RANDOMISED}
            if joined and not narrows and not goes_on:
                return True
    return False
