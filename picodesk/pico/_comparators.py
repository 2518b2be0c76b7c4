"""Which interventions the others are compared with. The network knows placebo; the wording tells the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from picodesk.domain import Element, Reference, Span

from ._names import Name, Names
from ._order import in_reading_order

# What may stand between the comparing words and the treatment's name.
_LEAD_IN = (
    r"(?:(?:th(?:e|at|ose)|an?|of|with|for|in|on|after|did|patients|subjects|receiving|given|taking|treated"
    r"|oral|treatment|doses?|[0-9][0-9.,]* ?-?(?:[mµμ]?g|%)?(?:/\w+)*) ){0,5}$"
)
_VERSUS = re.compile(
    r"\b(?:versus|vs?\.?|compar(?:ed|ison|able) (?:with|to)|than|against|relative to|instead of"
    rf"|(?:superior|inferior|equivalent|alternative) to|as (?:effective|efficacious|safe) as) {_LEAD_IN}",
    re.IGNORECASE,
)
_COMPARING = re.compile(r"\bcompar(?:e[ds]?|ing|isons?|ative)\b", re.IGNORECASE)
_WITH = re.compile(rf"\b(?:with|to|and) {_LEAD_IN}", re.IGNORECASE)
_ALLOCATING = re.compile(r"\b(?:randomi[sz]ed|randomly|assigned|allocated|either)\b", re.IGNORECASE)
_OR = re.compile(rf"\bor (?:to )?(?:receive )?{_LEAD_IN}", re.IGNORECASE)
_CONTROLS_GOT = re.compile(
    r"\b(?:control|comparator|comparison group)s?(?: group| arm| patients| subjects)?(?: \([^()]{1,20}\))?"
    rf"(?:,? (?:received|receiving|underwent|had|(?:was|were) (?:given|treated))|,| \(|:) ?"
    rf"(?:only )?{_LEAD_IN}",
    re.IGNORECASE,
)
_NO_TREATMENT = re.compile(
    r"(?:an? |the )?(?:(?:usual|standard|routine|conventional)(?: \w+)? (?:care|treatment|therapy)$"
    r"|(?:treatment|care).as.usual|wait(?:ing)?.?list|no (?:treatment|intervention)|sham\b|placebo$)",
    re.IGNORECASE,
)
_ESTABLISHED = re.compile(r"(?:an? |the )?(?:conventional|standard|traditional) \w", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\.[a-z])[.?!] +[A-Z]|\n")
_LONGEST_GAP = 120


def with_comparators(reference: Reference, spans: Sequence[Span]) -> tuple[Span, ...]:
    """Every mention of a comparator gains a `control` span, and keeps its own type beside it."""
    arms = [span for span in spans if span.element is Element.I and not span.type]
    if not arms:
        return tuple(spans)
    names = Names(reference)
    phrases = {arm: reference.text(arm.field)[arm.start : arm.end] for arm in arms}
    name_of = {phrase: names.of(phrase, Element.I) for phrase in set(phrases.values())}
    comparators = {name for phrase, name in name_of.items() if _NO_TREATMENT.match(phrase)}
    tested: set[Name] = set()
    last_arms: list[Name] = []
    for before, arm, is_explicit in _comparisons(reference, arms):
        first, second = name_of[phrases[before]], name_of[phrases[arm]]
        if not is_explicit:
            last_arms += [second] * (first != second)
        # Results compare in both directions, so the first comparison settles which is which.
        elif first != second and second not in tested:
            comparators.add(second)
            tested |= {first} - comparators
    if not comparators and not any(span.type == "control" for span in spans):
        established = [name_of[phrase] for phrase in phrases.values() if _ESTABLISHED.match(phrase)]
        comparators.update([*established, *last_arms][:1] if len(set(name_of.values())) > 1 else ())

    chosen = [arm for arm in arms if name_of[phrases[arm]] in comparators]
    covered = {(arm.field, at) for arm in chosen for at in range(arm.start, arm.end)}
    kept = [span for span in spans if span.type != "control" or (span.field, span.start) not in covered]
    return in_reading_order([*kept, *(replace(arm, type="control") for arm in chosen)])


def _comparisons(reference: Reference, arms: Sequence[Span]) -> Iterator[tuple[Span, Span, bool]]:
    """Neighbours that are set against each other, and whether that is said outright."""
    for before, arm in pairwise(arms):
        text = reference.text(arm.field)
        gap = text[max(before.end * (before.field == arm.field), arm.start - _LONGEST_GAP) : arm.start]
        if _CONTROLS_GOT.search(gap):
            yield before, arm, True
        elif before.field == arm.field and len(gap) < _LONGEST_GAP and not _SENTENCE_END.search(gap):
            opening = _SENTENCE_END.split(text[max(0, before.start - _LONGEST_GAP) : before.start + 1])[-1]
            if _VERSUS.search(gap) or (_WITH.search(gap) and _COMPARING.search(opening)):
                yield before, arm, True
            elif _OR.search(gap) and _ALLOCATING.search(opening):
                yield before, arm, False
