"""What two reviewers have yet to settle, and settling it."""

from picodesk.domain import FullTextVerdict, Stage, UserError
from picodesk.store import Logged, Route

from .._screening.deciding import decide
from .._state.ledger import Ledger
from .._state.review import Review
from .._state.standing import State


def sides(ledger: Ledger, ref_id: int, stage: Stage) -> list[Logged]:
    """The votes that stand. A group's duplicates can each bring the same one."""
    deciding = ledger.at(stage).standing(ref_id).deciding
    return list({(d.reviewer, d.verdict, d.reasons): d for d in deciding}.values())


def main_reasons(ledger: Ledger, ref_id: int) -> list[str]:
    """Those for which its full text was excluded. Until they are settled, the first one counts."""
    excluding = (d for d in sides(ledger, ref_id, Stage.FULL_TEXT) if d.verdict == FullTextVerdict.EXCLUDE)
    reasons: dict[str, str] = {}
    for reason in (d.reasons[0] for d in excluding if d.reasons):
        reasons.setdefault(reason.casefold(), reason)
    return list(reasons.values())


def conflicts(ledger: Ledger, stage: Stage) -> list[int]:
    return sorted(ledger.at(stage).in_state({State.CONFLICT}))


def differing_reasons(ledger: Ledger, stage: Stage) -> list[int]:
    """The full texts that both excluded, for different main reasons. The diagram can give only one."""
    excluded = ledger.full_texts.in_state({State.EXCLUDE}) if stage == Stage.FULL_TEXT else ()
    return sorted(id_ for id_ in excluded if len(main_reasons(ledger, id_)) > 1)


def settle(review: Review, ref_id: int, verdict: str, stage: Stage, main_reason: str = "") -> None:
    """An abstract takes the reasons of those who voted so; an excluded full text takes `main_reason`."""
    if stage == Stage.FULL_TEXT and verdict == FullTextVerdict.EXCLUDE:
        if not main_reason:
            raise UserError("Choose the main reason for excluding this full text.")
        reasons = [main_reason]
    else:
        agreeing = (vote for vote in sides(review.ledger, ref_id, stage) if vote.verdict == verdict)
        reasons = [reason for vote in agreeing for reason in vote.reasons]
    decide(review, [ref_id], verdict, Route.FILTER, reasons=reasons, stage=stage)
