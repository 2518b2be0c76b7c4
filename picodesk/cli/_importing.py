"""Commands that bring searches in, describe them, and start an update."""

import json
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from picodesk import review as verbs
from picodesk._login import login_name
from picodesk.domain import UserError, Verdict, expand_wildcards
from picodesk.formats import MAPPABLE_FIELDS, UnknownColumns
from picodesk.report import SourceKind
from picodesk.review import Review
from picodesk.review._full_text.exports import exports_with_pdfs
from picodesk.review._library import updating
from picodesk.review._library.sources import read_strategy, save_description, source_with_id, title_added
from picodesk.review._screening.known_includes import known_includes_found

from ._attaching import attach_files
from ._terminal import AsJson, ReviewPath, harmless, open_review, progress_bar, say

Database = Annotated[str | None, typer.Option(help="What was searched, such as Embase.")]
Kind = Annotated[SourceKind | None, typer.Option(help="Where the PRISMA diagram counts it.")]
Platform = Annotated[str | None, typer.Option(help="Where it was searched, such as Ovid.")]
Date = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="When it was searched.")]
Strategy = Annotated[str | None, typer.Option(help="The search, exactly as it was run.")]
StrategyFile = Annotated[Path | None, typer.Option(help="A text file that holds the strategy.")]
Limits = Annotated[str | None, typer.Option(help="Limits and filters, such as English only.")]
_LISTED = ("id", "file_name", "format", "records", "database", "kind", "platform", "search_date")


def _mapping(columns: list[str]) -> dict[str, str] | None:
    mapping = {
        field.strip().lower(): column for field, _, column in (text.partition("=") for text in columns)
    }
    if not all(mapping.values()) or mapping.keys() - set(MAPPABLE_FIELDS):
        raise UserError(f"--column takes FIELD=COLUMN, where FIELD is one of: {', '.join(MAPPABLE_FIELDS)}.")
    return mapping or None


def _details(date: datetime | None, strategy_file: Path | None, **texts: str | None) -> dict[str, Any]:
    """The fields of a source that the options give."""
    if strategy_file:
        if texts["strategy"] is not None:
            raise UserError("Give either --strategy or --strategy-file.")
        texts["strategy"] = read_strategy(strategy_file)
    texts["search_date"] = date.date().isoformat() if date else None
    return {name: str(text) for name, text in texts.items() if text is not None}


def import_(
    path: ReviewPath,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", callback=expand_wildcards)],
    keep_duplicates: Annotated[bool, typer.Option("--keep-duplicates", help="Group nothing.")] = False,
    adopt_decisions: Annotated[
        bool, typer.Option("--adopt-decisions", help="Take over the files' decisions, reasons and notes.")
    ] = False,
    decided: Annotated[
        Verdict | None, typer.Option(help="The decision that another tool gave all these files' records.")
    ] = None,
    column: Annotated[list[str] | None, typer.Option(help="FIELD=COLUMN, for a table. Repeatable.")] = None,
    encoding: Annotated[
        str, typer.Option(help="The files' encoding, such as cp1251, if it is misjudged.")
    ] = "",
    database: Database = None,
    kind: Kind = None,
    platform: Platform = None,
    date: Date = None,
    strategy: Strategy = None,
    strategy_file: StrategyFile = None,
    limits: Limits = None,
) -> None:
    """Import database exports, creating the review if it is absent. If one file fails, none is imported."""
    importer, read = verbs.Importer(), []
    details = _details(
        date, strategy_file, database=database, kind=kind, platform=platform, strategy=strategy, limits=limits
    )
    if path.exists():
        Review(path).close()
    for file in files:
        try:
            with progress_bar("Reading") as progress:
                each = importer.read(file, _mapping(column or []), progress=progress, encoding=encoding)
        except UnknownColumns as error:
            raise UserError(f"{error} Name them as in --column title=NAME --column abstract=NAME.") from error
        read.append(replace(each, source=each.source._replace(**details), verdict=decided))
    linking, returning = exports_with_pdfs(importer, path, files)
    for file in () if keep_duplicates or adopt_decisions or decided else returning:
        say(f"{file.name}: its references are all in the review already, so only its PDFs are taken")
        read = [each for each in read if each.path != file]
    if read:
        _commit(importer, path, read, keep_duplicates, adopt_decisions)
    if linking:
        with open_review(path) as review:
            attach_files(review, linking)


def _commit(
    importer: verbs.Importer, path: Path, read: list[verbs.ReadFile], keep_duplicates: bool, adopt: bool
) -> None:
    with Review.open_or_create(path, login_name()) as review, progress_bar("Importing") as progress:
        report = importer.commit(
            review, read, keep_duplicates=keep_duplicates, adopt=adopt, progress=progress
        )
        verbs.include_known(review)
        known = known_includes_found(review)
    for source in report.sources:
        read_as = f"{source.records} records ({source.format})"
        say(f"{source.file_name}: {read_as}, {source.without_abstract} without an abstract")
        for remark in source.remarks.splitlines():
            say(f"  Warning: {remark}")
    to_check = f", {report.doubtful} doubtful pairs to check in the window" if report.doubtful else ""
    say(f"{report.new} new, {report.duplicates} duplicates{to_check}")
    if known:
        say(known)
    if carried := sum(file.with_decisions for file in read):
        say(
            f"{carried} records carry decisions: "
            + ("adopted" if adopt else "not adopted without --adopt-decisions")
        )
    if of_update := updating.summary(review.ledger):
        say(of_update)
    if updating.may_be_new_search(review.ledger, report.sources):
        ids = "".join(f" --new-source {source.id}" for source in report.sources)
        say(f"If this search updates the finished review, run: picodesk update REVIEW{ids}")


def sources(path: ReviewPath, as_json: AsJson = False) -> None:
    """List the imports, with their ids and how each search is described."""
    with open_review(path) as review:
        for source in review.ledger.sources:
            if as_json:
                print(json.dumps({name: getattr(source, name) for name in (*_LISTED, "strategy", "limits")}))
                continue
            what = title_added(review, source) or source.file_name
            said = filter(None, (what, source.database, source.platform, source.search_date))
            print(f"{source.id:>4}{source.records:>8}  {' '.join(harmless(', '.join(said)).split())}")


def describe(
    path: ReviewPath,
    source_id: Annotated[int, typer.Argument(metavar="SOURCE", help="An id that `sources` lists.")],
    database: Database = None,
    kind: Kind = None,
    platform: Platform = None,
    date: Date = None,
    strategy: Strategy = None,
    strategy_file: StrategyFile = None,
    limits: Limits = None,
) -> None:
    """Say how an import's search was run, for the report. What you leave out stays as it is."""
    details = _details(
        date, strategy_file, database=database, kind=kind, platform=platform, strategy=strategy, limits=limits
    )
    if not details:
        raise UserError("Say what to change, as in --platform Ovid --date 2025-03-01.")
    with open_review(path) as review:
        source = source_with_id(review, source_id)._replace(**details)
        save_description(review, source)
    say(f"Described {source.file_name}")


def update(
    path: ReviewPath,
    new_source: Annotated[
        list[int] | None, typer.Option(help="An import that is the new search already. Repeatable.")
    ] = None,
    previous_studies: Annotated[
        int | None, typer.Option(min=0, help="Studies included before, if assessed in another tool.")
    ] = None,
    previous_reports: Annotated[int | None, typer.Option(min=0, help="Reports of those studies.")] = None,
    keep_copy: Annotated[bool, typer.Option("--keep-copy", help="First save a copy beside it.")] = False,
) -> None:
    """Start an update: what is decided becomes the previous version, and later imports are the new search."""
    with open_review(path) as review:
        copy = updating.start_update(review, new_source or (), previous_studies, previous_reports, keep_copy)
    if copy:
        say(f"Kept a copy as {copy}")
    say(f"The update has started. {updating.summary(review.ledger) or 'Now import the new search.'}")
