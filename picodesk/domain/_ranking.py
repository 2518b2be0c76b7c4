"""What ranking is told and what it answers. These cross between processes without scikit-learn."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Criteria:
    question: str = ""
    population: str = ""
    intervention: str = ""
    outcome: str = ""
    # Keys of the study designs that the review wants.
    designs: tuple[str, ...] = ()
    comparator: str = ""
    inclusion: tuple[str, ...] = ()
    exclusion: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class WeightedTerm:
    """`term` is one lemma, or two with a space between. `weight` is in log-odds."""

    term: str
    block: str
    weight: float


@dataclass(frozen=True, slots=True)
class Explanation:
    """The log-odds that each block of features adds to one record's score, by the block's display name."""

    blocks: tuple[tuple[str, float], ...]
    terms_for: tuple[WeightedTerm, ...]
    terms_against: tuple[WeightedTerm, ...]
    # The titles of the includes most like the record, and the share of the unread that score below it.
    nearest_includes: tuple[str, ...] = ()
    above: float = 0.0


@dataclass(frozen=True, slots=True)
class PredictiveWord:
    """A lemma that predicts inclusion better inside one element than anywhere in the text."""

    element: str
    lemma: str
    included: int
    excluded: int
    included_anywhere: int
    excluded_anywhere: int
    p_chi_squared: float
    p_predictive_value: float


# The recall targets and confidences at which the calibrated rule has been checked.
CALIBRATED_FOR = ((0.95, 0.95), (0.9, 0.95))


class Left(NamedTuple):
    """The includes still unread: the likely number, and a range that holds the truth nine times in ten."""

    likely: int
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Outlook:
    """What the model makes of the unread records."""

    # None while there is too little to go on.
    left: Left | None = None
    # Why the calibrated rule cannot be trusted here, as a sentence. Empty if it can.
    doubt: str = ""
    # The last two are the calibrated rule's, and so are not set beside a doubt.
    can_stop: bool = False
    to_read: int | None = None
