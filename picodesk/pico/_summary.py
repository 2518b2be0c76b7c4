"""A record's PICO, with each thing named once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from picodesk.domain import Element, Record, Span

from ._names import Name, Names
from ._sample_size import sample_size

_ALTERNATIVES = re.compile(r",? (?:or|versus|vs\.?) |[,;] (?:and )?(?![^()]{0,80}\))", re.IGNORECASE)
_WITH_ALIAS = re.compile(r"([^()]+) \(([^()]+)\)")
_LIKELY = 0.5
# Phrases are compared in pairs, so a list far longer than any abstract's is left as it is.
_MOST_COMPARED = 300


@dataclass(frozen=True, slots=True)
class PicoSummary:
    """Phrases are the text's own words, in the order of their first mention."""

    sample_size: int | None
    # Keys of `Record.study_types`, likeliest first.
    designs: tuple[str, ...]
    population: tuple[str, ...]
    interventions: tuple[str, ...]
    comparators: tuple[str, ...]
    outcomes: tuple[str, ...]


def pico_summary(record: Record) -> PicoSummary:
    reference, names = record.reference, Names(record.reference)
    in_order = sorted(record.spans, key=lambda span: (span.field != "title", span.start))

    def named(spans: Iterable[Span]) -> dict[Name, str]:
        found: dict[Name, str] = {}
        for span in spans:
            text = " ".join(reference.text(span.field)[span.start : span.end].split())
            for phrase in _ALTERNATIVES.split(text) if span.element is Element.I else [text]:
                if any(map(str.isalpha, phrase)):
                    first = found.setdefault(name := names.of(phrase, span.element), phrase)
                    # "placebo" reads better than "placebo-controlled".
                    if (
                        span.element is Element.I
                        and len(phrase) < len(first)
                        and phrase.lower() in first.lower()
                    ):
                        found[name] = phrase
        return found

    population, arms, outcomes = (
        named(span for span in in_order if span.element is element and not span.type) for element in Element
    )
    comparators = named(span for span in in_order if span.type == "control")
    # "MK-462 (rizatriptan)" already lists each of its names.
    aliases = {
        names.of(part, Element.I)
        for text in arms.values()
        if (both := _WITH_ALIAS.fullmatch(text))
        for part in both.groups()
        if names.of(part, Element.I) != names.of(text, Element.I)
    }
    arms = {name: text for name, text in arms.items() if name not in aliases}
    designs = sorted(record.study_types.items(), key=lambda pair: -pair[1])
    return PicoSummary(
        sample_size(reference, record.spans),
        tuple(design for design, probability in designs if probability >= _LIKELY),
        _fullest(population),
        tuple(text for name, text in _without_lists(comparators | arms).items() if name not in comparators),
        tuple(_without_lists(comparators).values()),
        tuple(_without_lists(outcomes).values()),
    )


def _fullest(phrases: dict[Name, str]) -> tuple[str, ...]:
    """Less "migraine", where there is "adults with migraine"."""
    rivals = list(phrases)[:_MOST_COMPARED]
    return tuple(text for name, text in phrases.items() if not any(name < other for other in rivals))


def _without_lists(phrases: dict[Name, str]) -> dict[Name, str]:
    """Less "efficacy and safety", where each is also named alone."""
    rivals = list(phrases)[:_MOST_COMPARED]
    return {
        name: text
        for name, text in phrases.items()
        if " and " not in text or name != frozenset().union(*(other for other in rivals if other < name))
    }
