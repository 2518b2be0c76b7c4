"""What a model folder says about its network."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from picodesk.domain import FINE_TYPES, Element

_WIDEST = 2048


@dataclass(frozen=True, slots=True)
class Settings:
    architecture: Literal["parallel", "layered"] = "parallel"
    dropout: float = 0.3
    # The rest concerns the parallel network; the layered one has the paper's sizes.
    word_width: int = 160
    first_hidden: int = 128
    second_hidden: int = 96
    # For P, I and O: the probability above which a token is inside a span, and inside a fine span.
    thresholds: tuple[float, ...] = (0.4, 0.4, 0.4)
    fine_thresholds: tuple[float, ...] = (0.3, 0.3, 0.2)
    # By names such as "O:pain": what a type's probability is multiplied by before types are compared.
    type_weights: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not all(
            0 < width <= _WIDEST for width in (self.word_width, self.first_hidden, self.second_hidden)
        ):
            raise ValueError(f"its layers must be 1 to {_WIDEST} wide")
        for thresholds in (self.thresholds, self.fine_thresholds):
            if len(thresholds) != len(Element) or not all(0 < value < 1 for value in thresholds):
                raise ValueError("it needs a threshold between 0 and 1 for each element")
        weights = self.type_weights
        if not isinstance(weights, Mapping) or not all(0 < value <= 1 for value in weights.values()):
            raise ValueError("its types need weights between 0 and 1")

    def weights_of_types(self, element: Element) -> list[float]:
        return [self.type_weights.get(f"{element}:{name}", 1.0) for name in FINE_TYPES[element]]
