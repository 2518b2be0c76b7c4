"""PICO elements and the stretches of text that carry them."""

import dataclasses
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

TextField = Literal["title", "abstract"]


class Element(StrEnum):
    P = "P"
    I = "I"
    O = "O"


ELEMENT_NAMES = {Element.P: "Population", Element.I: "Intervention", Element.O: "Outcome"}

FINE_TYPES: dict[Element, tuple[str, ...]] = {
    Element.P: ("age", "condition", "sample-size", "sex"),
    Element.I: (
        "control",
        "educational",
        "pharmacological",
        "physical",
        "psychological",
        "surgical",
        "other",
    ),
    Element.O: ("adverse-effect", "mental", "mortality", "pain", "physical", "other"),
}


@dataclass(frozen=True, slots=True)
class Span:
    """Offsets count code points, end exclusive. `type` is None for a top-level span."""

    field: TextField
    start: int
    end: int
    element: Element
    type: str | None = None
    # Drawn by a reviewer rather than by the tagger.
    corrected: bool = dataclasses.field(default=False, compare=False, repr=False)
