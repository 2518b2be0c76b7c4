"""Commands for working with a second reviewer."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from picodesk.domain import Stage, UserError
from picodesk.review import Review, agreements
from picodesk.review._team.blind_copy import copies_out, hand_out
from picodesk.review._team.conflicts import conflicts, differing_reasons, sides
from picodesk.review._team.merging import take_back

from ._terminal import AsJson, ReviewPath, harmless, open_review, progress_bar, say


class Scope(StrEnum):
    ALL = "all"
    SCREENED = "screened"
    EXCLUDED = "excluded"


def blind_copy(
    path: ReviewPath,
    out: Annotated[Path, typer.Argument(metavar="OUT")],
    scope: Annotated[Scope, typer.Option(help="Which references.")] = Scope.ALL,
    share: Annotated[float, typer.Option(min=0, max=1, help="A random share of those.")] = 1.0,
    stage: Annotated[
        Stage, typer.Option(help="What the colleague is to read. Full texts come with their PDFs.")
    ] = Stage.ABSTRACT,
) -> None:
    """Save a copy for a second reviewer, with no decision, note, tag or score in it."""
    if out.exists():
        raise UserError(f"{out} already exists, and may hold someone's decisions. Choose another name.")
    with open_review(path) as review, progress_bar("Copying") as progress:
        copy = hand_out(review, out, scope, share, stage, progress=progress)
    say(str(copy))


def merge(
    path: ReviewPath,
    other: Annotated[Path, typer.Argument(metavar="OTHER")],
    reviewer: Annotated[str, typer.Option(help="Who screened OTHER, if not the name that it gives.")] = "",
) -> None:
    """Merge a second reviewer's decisions, notes and PDFs. Decisions that differ become open conflicts."""
    with open_review(path) as review:
        with progress_bar("Merging") as progress:
            merged = take_back(review, other, reviewer, progress=progress)
        say(str(merged))
        if _say_agreement(review):
            say("If someone else screened the copy, undo this merge and repeat it with --reviewer NAME.")


def list_conflicts(path: ReviewPath, as_json: AsJson = False) -> None:
    """List what two reviewers have to settle, at both stages. `decide` settles it."""
    with open_review(path) as review:
        ledger = review.ledger
        for copy in copies_out(ledger):
            back = f"merged {copy.merged_at[:10]}" if copy.merged_at else "still out"
            say(f"{copy.file_name} ({copy.stage}, {copy.references} references): {back}")
        _say_agreement(review)
        for stage in Stage:
            ids = conflicts(ledger, stage) + differing_reasons(ledger, stage)
            titles = review.titles(ids)
            for id_ in ids:
                _print_conflict(review, id_, titles[id_], stage, as_json)


def _say_agreement(review: Review) -> bool:
    """Returns whether one name stands on both sides."""
    found = [agreement for stage in Stage for agreement in agreements(review.ledger, stage)]
    for agreement in found:
        say(str(agreement))
    return any(agreement.is_one_person for agreement in found)


def _print_conflict(review: Review, ref_id: int, title: str, stage: Stage, as_json: bool) -> None:
    votes = sides(review.ledger, ref_id, stage)
    if as_json:
        said = [{"reviewer": d.reviewer, "decision": d.verdict, "reasons": d.reasons} for d in votes]
        print(json.dumps({"id": ref_id, "stage": stage, "title": title, "votes": said}))
        return
    print(f"{ref_id:>6}  {stage:9}  {' '.join(harmless(title).split())}")
    for vote in votes:
        why = f" ({'; '.join(vote.reasons)})" * bool(vote.reasons)
        print(harmless(f"{'':8}{vote.reviewer or 'Unnamed'}: {vote.verdict}{why}"))
