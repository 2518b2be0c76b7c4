"""What a duplicate group's logged decisions add up to, at either stage."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from picodesk.domain import FullTextVerdict, Verdict
from picodesk.store import SKIP, SOUGHT_IN_COPY, Logged, Route

from .entries import in_effect, unreplaced


class State(StrEnum):
    INCLUDE = "include"
    MAYBE = "maybe"
    EXCLUDE = "exclude"
    CONFLICT = "conflict"
    BULK = "bulk"
    SKIPPED = "skipped"
    UNDECIDED = "undecided"
    # Only a full text can stand so.
    AWAITING = "awaiting-classification"
    ONGOING = "ongoing"
    NOT_RETRIEVED = "not-retrieved"


SCREENED = frozenset({State.INCLUDE, State.MAYBE, State.EXCLUDE, State.CONFLICT})
# These go on to full text, and count as includes in the stopping test.
KEPT = SCREENED - {State.EXCLUDE}
UNSCREENED = frozenset({State.SKIPPED, State.UNDECIDED})
# Of full texts.
ASSESSED = frozenset({State.INCLUDE, State.EXCLUDE, State.AWAITING, State.ONGOING, State.CONFLICT})
_VERDICTS = {
    State.INCLUDE: Verdict.INCLUDE,
    State.MAYBE: Verdict.MAYBE,
    State.EXCLUDE: Verdict.EXCLUDE,
    State.CONFLICT: Verdict.MAYBE,
    State.BULK: Verdict.EXCLUDE,
}
_READ = {verdict.value: State(verdict) for verdict in (*Verdict, *FullTextVerdict)}


class Standing(NamedTuple):
    state: State = State.UNDECIDED
    # The decisions that nothing has replaced, and those among them that give the state.
    live: tuple[Logged, ...] = ()
    deciding: tuple[Logged, ...] = ()
    # The first time that someone read the group and gave a verdict.
    first: Logged | None = None

    @property
    def verdict(self) -> Verdict | None:
        """Of a title and abstract."""
        return _VERDICTS.get(self.state)

    @property
    def full_text_verdict(self) -> FullTextVerdict | None:
        return FullTextVerdict(self.state) if self.state in _READ else None

    @property
    def reasons(self) -> tuple[str, ...]:
        """The main one first."""
        return tuple(dict.fromkeys(reason for decision in self.deciding for reason in decision.reasons))

    @property
    def offered_again(self) -> bool:
        """It was excluded without an abstract, and has one now."""
        return self.state is State.UNDECIDED and bool(self.live)


def was_read(decision: Logged) -> bool:
    return decision.verdict != SKIP and decision.route not in (Route.BULK, SOUGHT_IN_COPY)


def standing_of(decisions: Sequence[Logged], has_abstract: bool) -> Standing:
    """`decisions` are those of all the group's records at one stage, oldest first.

    A decision replaces only those that its reviewer saw, so any other that differs opens a conflict.
    """
    # Most groups are read once, and opening a review works out every one.
    only = decisions[0]
    is_plain = len(decisions) == 1 and only.verdict in _READ and only.route != Route.BULK
    if is_plain and (only.saw_abstract or not has_abstract):
        return Standing(_READ[only.verdict], (only,), (only,), only)
    counted = in_effect(decisions)
    live = tuple(unreplaced(counted))
    informed = [d for d in live if d.saw_abstract or not has_abstract or d.verdict != Verdict.EXCLUDE]
    if deciding := [d for d in informed if d.verdict != SKIP and d.route != Route.BULK]:
        verdicts = {d.verdict for d in deciding}
        state = _READ[verdicts.pop()] if len(verdicts) == 1 else State.CONFLICT
    elif deciding := [d for d in informed if d.route == Route.BULK]:
        state = State.BULK
    else:
        state = State.SKIPPED if informed else State.UNDECIDED
    return Standing(state, live, tuple(deciding), next(filter(was_read, counted), None))
