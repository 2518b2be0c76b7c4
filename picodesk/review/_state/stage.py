"""One stage of a review: who is to be screened there, the decisions, and how each group stands."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter

from picodesk.store import Logged, Outline

from .groups import Groups
from .standing import KEPT, Standing, State, standing_of

_UNDECIDED = Standing()
_by_id = attrgetter("id")


@dataclass(frozen=True, eq=False)
class StageLedger:
    groups: Groups = field(default_factory=Groups)
    # By record, oldest first.
    decisions: Mapping[int, tuple[Logged, ...]] = field(default_factory=dict)
    # By the record shown for each candidate that has any decision.
    standings: Mapping[int, Standing] = field(default_factory=dict)
    # Only what the stage before has kept is a candidate here.
    earlier: "StageLedger | None" = None
    # Of `standings`. It is carried along, since counting them afresh would slow each decision.
    tally: Counter[State] = field(default_factory=Counter)

    @cached_property
    def candidates(self) -> Sequence[int]:
        """One record for each publication that is screened at this stage, in import order."""
        return sorted(self.earlier.in_state(KEPT)) if self.earlier else self.groups.unique

    def is_candidate(self, ref_id: int) -> bool:
        return not self.earlier or self.earlier.standing(ref_id).state in KEPT

    def standing(self, ref_id: int) -> Standing:
        return self.standings.get(self.groups.head(ref_id), _UNDECIDED)

    def history(self, ref_id: int) -> list[Logged]:
        """Every decision on the group, oldest first."""
        members = self.groups.members_of(ref_id)
        return sorted((d for id_ in members for d in self.decisions.get(id_, ())), key=_by_id)

    def in_state(self, states: Collection[State]) -> set[int]:
        if State.UNDECIDED in states:
            found = set(self.candidates if self.earlier else self.groups.unique_set)
            found -= self.in_state(set(State) - set(states))
            return found
        return {id_ for id_, standing in self.standings.items() if standing.state in states}

    @cached_property
    def counts(self) -> Counter[State]:
        counts = +self.tally
        candidates = self.earlier.count(KEPT) if self.earlier else len(self.candidates)
        counts[State.UNDECIDED] += candidates - len(self.standings)
        return counts

    def count(self, states: Iterable[State]) -> int:
        return sum(self.counts[state] for state in states)

    def with_decisions(self, ended: Mapping[int, Sequence[int]], added: Sequence[Logged]) -> "StageLedger":
        """`ended` holds the references of each action that no longer counts. Restate the result."""
        if not added and not any(id_ in self.decisions for ids in ended.values() for id_ in ids):
            return self
        decisions, changed = dict(self.decisions), False
        for ref_id in {id_ for ids in ended.values() for id_ in ids} & decisions.keys():
            kept = tuple(d for d in decisions[ref_id] if d.action_id not in ended)
            changed = changed or kept != decisions[ref_id]
            decisions[ref_id] = kept
        for decision in added:
            before = decisions.get(decision.ref_id)
            # A long action can end after a decision that was logged later than its own.
            decisions[decision.ref_id] = (
                (*sorted((*before, decision), key=_by_id),) if before else (decision,)
            )
        return replace(self, decisions=decisions) if added or changed else self

    def restated(
        self,
        ids: Iterable[int],
        groups: Groups,
        outlines: Mapping[int, Outline],
        earlier: "StageLedger | None" = None,
    ) -> "StageLedger":
        """With the standings of these records worked out again."""
        standings, tally = dict(self.standings), self.tally.copy()
        stage = StageLedger(groups, self.decisions, standings, earlier, tally)
        for id_ in ids:
            if id_ in standings:
                tally[standings[id_].state] -= 1
            history = stage.history(id_) if id_ in groups.members else self.decisions.get(id_)
            if history and id_ in outlines and id_ not in groups.head_of and stage.is_candidate(id_):
                standings[id_] = standing_of(history, outlines[id_].has_abstract)
                tally[standings[id_].state] += 1
            else:
                standings.pop(id_, None)
        return stage
