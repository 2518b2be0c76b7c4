"""Commands that bring files in and write them out."""

from pathlib import Path
from typing import Annotated

import typer

from picodesk import review as verbs
from picodesk.domain import UserError, expand_wildcards
from picodesk.formats import MAPPABLE_FIELDS, UnknownColumns
from picodesk.review import Review, back_up

from ._screening import search_ids
from ._studies import warn_if_untagged
from ._terminal import ReviewPath, login_name, open_review, progress_bar, say

Out = Annotated[Path, typer.Argument(metavar="OUT")]


def _mapping(columns: list[str]) -> dict[str, str] | None:
    mapping = {
        field.strip().lower(): column for field, _, column in (text.partition("=") for text in columns)
    }
    if not all(mapping.values()) or mapping.keys() - set(MAPPABLE_FIELDS):
        raise UserError(f"--column takes FIELD=COLUMN, where FIELD is one of: {', '.join(MAPPABLE_FIELDS)}.")
    return mapping or None


def import_(
    path: ReviewPath,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", callback=expand_wildcards)],
    keep_duplicates: Annotated[bool, typer.Option("--keep-duplicates", help="Group nothing.")] = False,
    adopt_decisions: Annotated[
        bool, typer.Option("--adopt-decisions", help="Take over the files' decisions, reasons and notes.")
    ] = False,
    column: Annotated[list[str] | None, typer.Option(help="FIELD=COLUMN, for a table. Repeatable.")] = None,
    encoding: Annotated[
        str, typer.Option(help="The files' encoding, such as cp1251, if it is misjudged.")
    ] = "",
) -> None:
    """Import database exports, creating the review if it is absent. If one file fails, none is imported."""
    importer, read = verbs.Importer(), []
    if path.exists():
        Review(path).close()
    for file in files:
        try:
            with progress_bar("Reading") as progress:
                read.append(importer.read(file, _mapping(column or []), progress=progress, encoding=encoding))
        except UnknownColumns as error:
            raise UserError(f"{error} Name them as in --column title=NAME --column abstract=NAME.") from error
    with Review.open_or_create(path, login_name()) as review, progress_bar("Importing") as progress:
        report = importer.commit(
            review, read, keep_duplicates=keep_duplicates, adopt=adopt_decisions, progress=progress
        )
        verbs.include_known(review)
    for source in report.sources:
        read_as = f"{source.records} records ({source.format})"
        say(f"{source.file_name}: {read_as}, {source.without_abstract} without an abstract")
        for remark in source.remarks.splitlines():
            say(f"  Warning: {remark}")
    to_check = f", {report.doubtful} doubtful pairs to check in the window" if report.doubtful else ""
    say(f"{report.new} new, {report.duplicates} duplicates{to_check}")
    if carried := sum(file.with_decisions for file in read):
        say(
            f"{carried} records carry decisions: "
            + ("adopted" if adopt_decisions else "not adopted without --adopt-decisions")
        )


def export(
    path: ReviewPath,
    out: Out,
    query: Annotated[str | None, typer.Option(help="Only the results of this search.")] = None,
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
        ids = None if query is None else sorted(search_ids(review, query))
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
