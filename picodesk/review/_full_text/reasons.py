"""Why full texts are excluded."""

from .._state.review import Review
from .._state.standing import State


def main_reasons(review: Review) -> list[str]:
    """The review's own, then any typed before: a second wording would be a second line in the diagram."""
    excluded = (each for each in review.ledger.full_texts.standings.values() if each.state is State.EXCLUDE)
    typed = sorted({reason for standing in excluded for reason in standing.reasons[:1]})
    return list(dict.fromkeys([*review.settings.reasons, *typed]))
