"""Study-design probabilities for a review's references."""

import hashlib
from typing import NamedTuple

from picodesk.domain import RESOURCES, Progress, no_progress
from picodesk.studytype import Classifier

from .._state.records import pages
from .._state.review import Review
from .._state.standing import UNSCREENED, State


class DesignSpread(NamedTuple):
    """One design's probabilities, in rising order."""

    everything: list[float]
    unscreened: list[float]
    includes: list[float]
    maybes: list[float]


def classify_designs(review: Review, *, progress: Progress = no_progress) -> int:
    """Returns how many references had no probabilities from the present model."""
    files = sorted((RESOURCES / "studytype").glob("*.npz"))
    stamp = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]
    missing = sorted(review.ledger.outlines.keys() - review.file.derived.done("designs", stamp))
    if missing:
        classifier = Classifier.load()
        for page in pages(missing, 200, progress):
            references = review.file.library.references(page)
            predicted = classifier.predict(list(references.values()))
            review.file.derived.save_designs(stamp, references, dict(zip(references, predicted, strict=True)))
    return len(missing)


def design_spread(review: Review, design: str) -> DesignSpread:
    ledger, probabilities = review.ledger, review.file.derived.probabilities(design)
    groups = (set(State), UNSCREENED, {State.INCLUDE}, {State.MAYBE, State.CONFLICT})
    return DesignSpread(
        *(
            sorted(probabilities[id_] for id_ in ledger.in_state(states) & probabilities.keys())
            for states in groups
        )
    )
