"""Commands that tag, search, decide and rank."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from picodesk import review as verbs
from picodesk.domain import FullTextVerdict, Stage, UserError, Verdict
from picodesk.query import QueryError
from picodesk.review import Review, Route
from picodesk.review._full_text.indexing import index_pdfs
from picodesk.review._full_text.missing import missing_files, missing_notice
from picodesk.review._handing_in.reporting import full_text_status
from picodesk.review._screening.deciding import full_text_warning
from picodesk.review._screening.lists import in_model_order
from picodesk.review._screening.undoing import undo_or_redo
from picodesk.review._searching.matching import unseen, uses_pdfs
from picodesk.review._searching.searching import run_search
from picodesk.review._state.update import left_unread

from ._terminal import AsJson, ReviewPath, open_review, print_records, progress_bar, say

Synonyms = Annotated[
    bool,
    typer.Option("--synonyms", help="Also find other spellings, names, abbreviations and narrower terms."),
]


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"
    MPS = "mps"


# The verdicts of both stages.
AnyVerdict = StrEnum("AnyVerdict", {each.name: each.value for each in (*Verdict, *FullTextVerdict)})  # type: ignore[misc]


def tag(
    path: ReviewPath,
    device: Annotated[Device, typer.Option(help="auto takes CUDA, or else the CPU.")] = Device.AUTO,
    model: Annotated[Path | None, typer.Option(help="The folder of a model of your own.")] = None,
) -> None:
    """Find the populations, interventions and outcomes of every record that lacks them."""
    with open_review(path) as review, progress_bar("Tagging") as progress:
        done = verbs.tag_review(review, device=device.value, folder=model, progress=progress)
    for notice in done.notices:
        say(notice)
    say(
        f"Tagged {len(done.just_tagged)} records on the {done.device.upper()}"
        if done.device
        else "Nothing to tag"
    )


def search_ids(review: Review, query: str, *, synonyms: bool = False) -> list[int]:
    try:
        tree = verbs.parse_search(query)
    except QueryError as error:
        start = max(0, error.position - 60)
        raise UserError(
            f"{error}\n  {query[start : start + 100]}\n  {' ' * (error.position - start)}^"
        ) from error
    with progress_bar("Indexing") as progress:
        verbs.build_index(review, progress=progress)
        if verbs.uses_designs(tree):
            verbs.classify_designs(review, progress=progress)
        if uses_pdfs(tree):
            index_pdfs(review, progress=progress)
    found = run_search(review, query, synonyms=synonyms)
    for term in found.terms:
        if added := [f"{each.label} ({each.references})" for each in term.added if not each.is_dropped]:
            say(f"{term.text} also finds: {', '.join(added)}")
        if term.senses:
            say(f"{term.text} has several meanings here: {', '.join(sense for sense, _ in term.senses)}")
    for cut in found.cuts:
        say(cut)
    if found.suggestion:
        say(f"Did you mean: {found.suggestion}")
    if untagged := unseen(review, found.tree).get("tagged"):
        say(f"{untagged} references are not tagged yet, so this search cannot see them. Run picodesk tag.")
    return in_model_order(review, found.ids)


def search(
    path: ReviewPath,
    query: Annotated[str, typer.Argument(metavar="QUERY")],
    as_json: AsJson = False,
    synonyms: Synonyms = False,
) -> None:
    """List the references that match, as in: P:migraine I:sumatriptan O:"pain relief"."""
    with open_review(path) as review:
        ids = search_ids(review, query, synonyms=synonyms)
        print_records(review, ids, as_json)
    say(f"{len(ids)} found")


def decide(
    path: ReviewPath,
    verdict: Annotated[AnyVerdict, typer.Argument(case_sensitive=False, metavar="VERDICT")],
    ids: Annotated[list[int], typer.Argument(metavar="ID...")],
    stage: Annotated[Stage, typer.Option(case_sensitive=False, help="What was read.")] = Stage.ABSTRACT,
    reason: Annotated[list[str] | None, typer.Option(help="Why. Repeatable, the main one first.")] = None,
    note: Annotated[str | None, typer.Option(help="Replaces the records' notes.")] = None,
    reviewer: Annotated[
        str | None, typer.Option(envvar="PICODESK_REVIEWER", help="Your name; by default your login.")
    ] = None,
) -> None:
    """Decide records, and their duplicates with them: include, maybe or exclude.

    A full text can also be awaiting-classification (which maybe stands for), ongoing or not-retrieved.
    """
    with open_review(path, reviewer) as review:
        if warning := full_text_warning(review.ledger, ids, verdict, stage):
            say(warning)
        verbs.decide(review, ids, verdict, Route.COMMAND, reasons=reason or (), stage=stage, note=note)
        say(f"Saved: {verdict} {len(review.ledger.heads(ids))}")


def undo(path: ReviewPath) -> None:
    """Undo the latest decision, note, grouping, merge or other change."""
    with open_review(path) as review:
        if not (undone := undo_or_redo(review)):
            raise UserError(f"There is nothing to undo in {path}.")
    say(f"Undone: {undone.label}")


def rank(
    path: ReviewPath,
    top: Annotated[int | None, typer.Option(min=0, help="List only this many.")] = None,
    as_json: AsJson = False,
) -> None:
    """Refit the model, and list the undecided records, best first."""
    with open_review(path) as review:
        with progress_bar("Ranking") as progress:
            verbs.build_index(review, progress=progress)
            try:
                verbs.classify_designs(review, progress=progress)
            except UserError as error:
                say(f"Ranking without study types. {verbs.as_user_error(error, 'Classifying')}")
            verbs.rank_review(review, progress=progress)
        if review.scores.mode == "random":
            say("The order is random until the review has criteria or an include.")
        ids, aside = verbs.listing(review, query="decision:undecided").ids, left_unread(review.ledger)
        print_records(review, [id_ for id_ in ids if id_ not in aside][:top], as_json)


def status(path: ReviewPath, as_json: AsJson = False) -> None:
    """Count the records and the decisions."""
    with open_review(path) as review:
        counts, full_text = verbs.status(review), full_text_status(review.ledger)
        if missing := missing_files(review):
            say(missing_notice(review, [file for _, file in missing]))
            for ref_id, file in missing:
                say(f"  record {ref_id}: {file.name}")
    if as_json:
        print(json.dumps(counts | {"full_text": full_text}))
        return
    lines = counts | {f"full text: {name}": count for name, count in full_text.items() if count}
    for name, count in lines.items():
        print(f"{name.replace('_', ' '):14}{count:>8}")
