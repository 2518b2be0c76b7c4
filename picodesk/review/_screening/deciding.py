"""Giving a verdict, at either stage."""

import uuid
from collections.abc import Sequence

from picodesk.domain import FullTextVerdict, Stage, UserError, Verdict
from picodesk.store import SKIP, Logged, Route, now

from .._state.entries import in_effect
from .._state.ledger import Ledger
from .._state.notes import annotation
from .._state.review import Review
from .._state.standing import UNSCREENED, State, was_read
from .._state.typed import storable, storable_list
from .annotating import annotation_events

# Longer than this on one reference was a break, not reading.
_LONGEST_READ_SECONDS = {Stage.ABSTRACT: 300, Stage.FULL_TEXT: 3600}


def new_decision(
    review: Review,
    head: int,
    verdict: str,
    route: str,
    reasons: Sequence[str] = (),
    stage: Stage = Stage.ABSTRACT,
) -> Logged:
    """The reviewer sees the group's standing, so the new decision takes the place of all that gave it."""
    standing = review.ledger.at(stage).standing(head)
    reviewer = storable(review.reviewer, "A name")
    return Logged(
        uuid=str(uuid.uuid4()),
        ref_id=head,
        reviewer=reviewer,
        time=now(),
        verdict=verdict,
        reasons=storable_list(reasons, "A reason"),
        route=route,
        replaces=tuple(decision.uuid for decision in standing.live),
        settles=standing.state is State.CONFLICT
        or any(d.settles or d.reviewer != reviewer for d in standing.deciding if was_read(d)),
        saw_abstract=stage is Stage.FULL_TEXT or review.ledger.outlines[head].has_abstract,
        stage=stage,
        ranked=route == Route.QUEUE and review.scores.mode != "random",
    )


def label_of(verb: str, ids: Sequence[int], stage: Stage = Stage.ABSTRACT) -> str:
    """What undo calls the action."""
    which = f"#{ids[0]}" if len(ids) == 1 else f"{len(ids):,} references"
    return f"{verb.replace('-', ' ').capitalize()} {which}" + " (full text)" * (stage is Stage.FULL_TEXT)


def verdict_at(stage: Stage, verdict: str) -> Verdict | FullTextVerdict:
    """A Maybe for a full text leaves it awaiting classification."""
    if stage is Stage.FULL_TEXT:
        return FullTextVerdict.AWAITING if verdict == Verdict.MAYBE else FullTextVerdict(verdict)
    if verdict not in list(Verdict):
        raise UserError(
            f"Only a full text can be marked {verdict}. An abstract is include, maybe or exclude."
        )
    return Verdict(verdict)


def _candidates(review: Review, ids: Sequence[int], stage: Stage) -> list[int]:
    review.check_ids(ids)
    ledger = review.ledger
    if not_sought := [str(id_) for id_ in ids if not ledger.at(stage).is_candidate(id_)]:
        raise UserError(
            f"The full text of record {', '.join(not_sought[:10])} is not sought. "
            "First include it, or mark it Maybe, on its title and abstract."
        )
    return list(dict.fromkeys(map(ledger.head, ids)))


def decide(
    review: Review,
    ids: Sequence[int],
    verdict: str,
    route: Route = Route.COMMAND,
    *,
    reasons: Sequence[str] = (),
    seconds: float = 0.0,
    stage: Stage = Stage.ABSTRACT,
    note: str | None = None,
) -> None:
    """Returns once the decision is on the disk. A `note` replaces each record's own, in the same action."""
    stage = Stage(stage)
    verdict, heads = verdict_at(stage, verdict), _candidates(review, ids, stage)
    spent = round(min(seconds, _LONGEST_READ_SECONDS[stage]), 1)
    decisions = [
        new_decision(review, id_, verdict, route, reasons, stage)._replace(seconds=spent) for id_ in heads
    ]
    events = [
        event
        for id_ in heads
        if note is not None
        for event in annotation_events(review, id_, note, annotation(review.ledger, id_).tags)
    ]
    review.commit(label_of(verdict, heads, stage), decisions, events=events)


def skip(review: Review, ref_id: int, route: Route, stage: Stage = Stage.ABSTRACT) -> None:
    """Sets an unread reference aside. One that has a verdict keeps it."""
    [head] = _candidates(review, [ref_id], stage)
    if review.ledger.at(stage).standing(head).state is State.UNDECIDED:
        review.commit(label_of(SKIP, [ref_id], stage), [new_decision(review, head, SKIP, route, stage=stage)])


def full_text_warning(ledger: Ledger, ids: Sequence[int], verdict: str, stage: Stage = Stage.ABSTRACT) -> str:
    """What to tell the reviewer before this verdict, if it would set a full-text decision aside."""
    if (stage, verdict) != (Stage.ABSTRACT, Verdict.EXCLUDE):
        return ""
    assessed = [
        id_ for id_ in sorted(ledger.heads(ids)) if ledger.full_texts.standing(id_).state not in UNSCREENED
    ]
    if not assessed:
        return ""
    which = f"#{assessed[0]} has" if len(assessed) == 1 else f"{len(assessed):,} of these references have"
    return (
        f"{which} a full-text decision. Once the abstract is excluded, that decision stays in the history "
        "but no longer counts."
    )


def history(review: Review, stages: Sequence[Stage] = (Stage.ABSTRACT,)) -> list[Logged]:
    """Every decision in effect or since changed, newest first."""
    ledger = review.ledger
    decisions = (
        decision
        for stage in map(ledger.at, stages)
        for head in ledger.heads(stage.decisions)
        for decision in in_effect(stage.history(head))
    )
    return sorted(decisions, key=lambda d: -d.id)
