"""Named settings of the ranker."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from picodesk.domain import ELEMENT_NAMES, UserError, Verdict


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    # Each block of features has unit length in a record before it is scaled by this.
    scales: Mapping[str, float]
    # Whether title and text say only that a word is present, as PICO's bags do, in place of its TF-IDF.
    binary: bool = False
    cost: float = 1.0
    # How much the includes together outweigh the excludes; None weighs every decision alike.
    include_ratio: float | None = None
    # The larger this is, the less the intercept is held to zero.
    intercept_scale: float = 1.0
    # A Maybe is learnt as an include of this weight.
    maybe_weight: float = 1.0
    # Whether a hyphenated word counts as its parts.
    splits_hyphens: bool = False
    # An element with this many words has half the say of a long one. At 0, all have the same.
    few_span_words: float = 0.0
    # Log-odds added at first, for each standard deviation by which a title is typical of the library.
    typicality: float = 0.0

    @property
    def worth(self) -> dict[Verdict, float]:
        return {Verdict.INCLUDE: 1.0, Verdict.MAYBE: self.maybe_weight, Verdict.EXCLUDE: 0.0}

    def sample_weights(self, worth: np.ndarray) -> np.ndarray:
        """For decisions of this worth each."""
        boost = self.include_ratio * np.sum(worth == 0) / worth.sum() if self.include_ratio else 1
        return np.where(worth > 0, boost * worth, 1)


_PAPER = {"Title": 1.0, "Text": 1.0, "Topics": 1.0}
_PICO = ELEMENT_NAMES.values()

# The default's figures were tuned as docs/ranking.md describes.
_DEFAULT = Preset(
    "default",
    {"Title": 0.35, "Text": 0.85, "Phrases": 1.45, "Keywords": 1.1}
    | dict.fromkeys(_PICO, 0.75)
    | {"Subject": 1.0, "Style": 0.4, "Journal": 0.45, "Authors": 0.7, "Year": 0.6, "Record": 0.3},
    cost=0.3,
    include_ratio=10.0,
    intercept_scale=3.0,
    maybe_weight=0.3,
    splits_hyphens=True,
    few_span_words=5.0,
    typicality=0.25,
)

PRESETS = {
    preset.name: preset
    for preset in (
        _DEFAULT,
        Preset("paper-baseline", _PAPER, binary=True),
        Preset("paper-pico", _PAPER | dict.fromkeys(_PICO, 1.0), binary=True),
    )
}


def preset_named(name: str) -> Preset:
    if name not in PRESETS:
        raise UserError(f"There is no ranking preset called {name!r}. Choose one of: {', '.join(PRESETS)}.")
    return PRESETS[name]
