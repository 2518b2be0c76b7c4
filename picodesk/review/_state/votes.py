"""Who said what about a group: for agreement, and for exports that can be audited and adopted again."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import TypeVar

from picodesk.domain import Decision, FullTextVerdict, Stage, Verdict
from picodesk.store import Logged, Route

from .entries import in_effect
from .ledger import Ledger
from .standing import standing_of, was_read

Person = TypeVar("Person", bound=Hashable)


def own_verdicts(history: Sequence[Logged], person_of: Callable[[Logged], Person]) -> dict[Person, Logged]:
    """Each person's last verdict from before they saw anyone else's."""
    people = {d.uuid: person_of(d) for d in history if was_read(d)}
    verdicts: dict[Person, Logged] = {}
    influenced = set()
    for decision in filter(was_read, in_effect(history)):
        person = people[decision.uuid]
        if decision.settles or any(people.get(key, person) != person for key in decision.replaces):
            influenced.add(person)
        if person not in influenced:
            verdicts[person] = decision
    return verdicts


def votes(ledger: Ledger, head: int) -> tuple[Decision, ...]:
    """At each stage: the votes that were overruled, what settled them, and then those that it never saw."""
    has_abstract = ledger.outlines[head].has_abstract
    # From the history, since a full-text vote is kept after it has stopped counting.
    histories = [stage.history(head) for stage in (ledger.abstracts, ledger.full_texts) if stage.decisions]
    cast = [vote for history in histories if history for vote in _votes_in(history, has_abstract)]
    # A group's duplicates can each bring the same vote.
    return tuple({replace(vote, time=""): vote for vote in cast}.values() if cast[1:] else cast)


def _votes_in(history: list[Logged], has_abstract: bool) -> list[Decision]:
    deciding = standing_of(history, has_abstract).deciding
    reviewers = {d.uuid: d.reviewer for d in history if was_read(d)}
    settling = {
        d.uuid
        for d in deciding
        if was_read(d)
        and (d.settles or any(reviewers.get(key, d.reviewer) != d.reviewer for key in d.replaces))
    }
    standing = {d.uuid for d in deciding}
    own = own_verdicts(history, attrgetter("reviewer")).values() if settling else ()
    return [
        *(as_vote(d) for d in own if d.uuid not in standing),
        *(as_vote(d, settles=True) for d in deciding if d.uuid in settling),
        *(as_vote(d) for d in deciding if d.uuid not in settling),
    ]


def as_vote(decision: Logged, *, settles: bool = False) -> Decision:
    stage = Stage(decision.stage)
    verdict = Verdict(decision.verdict) if stage is Stage.ABSTRACT else FullTextVerdict(decision.verdict)
    query = decision.query if decision.route == Route.BULK else None
    return Decision(verdict, decision.reviewer, decision.reasons, decision.time, stage, settles, query)
