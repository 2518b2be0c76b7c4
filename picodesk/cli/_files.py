"""Commands that bring files in and write them out."""

from pathlib import Path
from typing import Annotated

import typer

from picodesk import review as verbs
from picodesk.domain import UserError
from picodesk.review import Review, back_up

from ._screening import Synonyms, search_ids
from ._studies import warn_if_untagged
from ._terminal import ReviewPath, open_review, progress_bar, say

Out = Annotated[Path, typer.Argument(metavar="OUT")]


def export(
    path: ReviewPath,
    out: Out,
    query: Annotated[str | None, typer.Option(help="Only the results of this search.")] = None,
    synonyms: Synonyms = False,
    full_text: Annotated[
        bool, typer.Option("--full-text", help="One record for each include, Maybe and open conflict.")
    ] = False,
    by_decision: Annotated[
        bool, typer.Option("--by-decision", help="OUT is a folder, for one RIS file per decision.")
    ] = False,
    brat: Annotated[
        bool, typer.Option("--brat", help="OUT is a folder, for spans as brat standoff.")
    ] = False,
) -> None:
    """Export every record, unless filtered, as .csv, .ris, .xlsx or .jsonl."""
    if by_decision and (query or full_text or brat):
        raise UserError("--by-decision writes the whole review, so it takes no other option.")
    with open_review(path) as review:
        ids = None if query is None else sorted(search_ids(review, query, synonyms=synonyms))
        if full_text:
            kept = verbs.for_full_text(review)
            ids = kept if ids is None else sorted(set(kept) & set(ids))
        with progress_bar("Exporting") as progress:
            if by_decision:
                count = verbs.export_by_decision(review, out, progress=progress)
            else:
                count = (verbs.export_spans if brat else verbs.export_records)(
                    review, out, ids, progress=progress
                )
    say(f"Wrote {count} records to {out}")


def report(path: ReviewPath, out: Out) -> None:
    """Write the report as .html or .pdf, or its PRISMA diagram as .png or .svg."""
    with open_review(path) as review:
        verbs.write_report(review, out)
        say(f"Wrote {out}")
        if out.suffix.lower() in (".html", ".pdf"):
            warn_if_untagged(review)


def backup(path: ReviewPath) -> None:
    """Back the review up now, and print where. A backup opens like any review."""
    Review(path).close()
    print(back_up(path))
