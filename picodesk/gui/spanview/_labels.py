"""What spans are called, and which of them get a brace."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from picodesk.domain import ELEMENT_NAMES, Element, Span

# Longest first: a label is the first of these that fits over its span.
_ELEMENT_LABELS = {
    Element.P: (ELEMENT_NAMES[Element.P], "Pop.", "P"),
    Element.I: (ELEMENT_NAMES[Element.I], "Interv.", "I"),
    Element.O: (ELEMENT_NAMES[Element.O], "Outc.", "O"),
}
_TYPE_LABELS: dict[str | None, tuple[str, ...]] = {
    "age": ("Age",),
    "condition": ("Condition", "Cond."),
    "sample-size": ("Sample size", "N"),
    "sex": ("Sex",),
    "control": ("Comparator", "Comp.", "C"),
    "educational": ("Educational", "Educ."),
    "pharmacological": ("Drug",),
    "physical": ("Physical", "Phys."),
    "psychological": ("Psychological", "Psych."),
    "surgical": ("Surgical", "Surg."),
    "adverse-effect": ("Adverse effect", "Adverse", "AE"),
    "mental": ("Mental", "Ment."),
    "mortality": ("Mortality", "Mort."),
    "pain": ("Pain",),
}


def span_label(span: Span) -> str:
    """The full name, such as "Population" or "Population: sample size"."""
    element = ELEMENT_NAMES[span.element]
    return f"{element}: {span.type.replace('-', ' ')}" if span.type else element


def type_name(element: Element, fine_type: str | None) -> str:
    """For a menu: "Drug", "Other", or the element's own name."""
    if fine_type is None:
        return ELEMENT_NAMES[element]
    return _TYPE_LABELS.get(fine_type, (fine_type.capitalize(),))[0]


def short_labels(span: Span) -> tuple[str, ...]:
    return _TYPE_LABELS.get(span.type) or _ELEMENT_LABELS[span.element]


def outline_labels(spans: Sequence[Span]) -> dict[Span, tuple[str, ...]]:
    """What the compact mode may say over each of `innermost_first(spans)`: an element, or Comparator."""
    outer = {span for span in spans if not span.type}
    named: dict[Span, Span] = {}
    for span in innermost_first(spans):
        if (whole := replace(span, type=None)) in outer and (whole not in named or span.type == "control"):
            named[whole] = span
    return {span: short_labels(span if span.type == "control" else whole) for whole, span in named.items()}


def innermost_first(spans: Iterable[Span]) -> list[Span]:
    """Shortest first. A top-level span that one typed span fills is left out: the colour already says it."""
    distinct = dict.fromkeys(spans)
    filled = {(span.start, span.end, span.element) for span in distinct if span.type}
    kept = [span for span in distinct if span.type or (span.start, span.end, span.element) not in filled]
    return sorted(kept, key=lambda span: (span.end - span.start, span.type is None))
