"""A vote as our exports write it, and which of a record's votes give its standing."""

from collections.abc import Iterable
from typing import Any

from picodesk.domain import Decision, Stage

CONFLICT = "conflict"
KEYS = ("review_key", "group_key", "study_key")


def vote_json(vote: Decision) -> dict[str, Any]:
    said: dict[str, Any] = {
        "decision": vote.verdict.value,
        "reviewer": vote.reviewer,
        "reasons": list(vote.reasons),
        "decided_at": vote.time,
    }
    if vote.stage is not Stage.ABSTRACT:
        said["stage"] = vote.stage.value
    if vote.settles:
        said["settles"] = True
    if vote.query is not None:
        said |= {"excluded_unread": True, "unread_query": vote.query}
    if vote.expanded or vote.spared:
        said |= {"expanded_query": vote.expanded, "matches_spared": vote.spared}
    return said


def deciding(votes: Iterable[Decision], stage: Stage) -> list[Decision]:
    """The last settlement and what it never saw. An unread exclusion yields to anyone who read."""
    standing: list[Decision] = []
    for vote in votes:
        if vote.stage is stage:
            if vote.settles:
                standing = []
            standing.append(vote)
    return [vote for vote in standing if vote.query is None] or standing
