"""Commands for studies and the evidence table."""

import json
from pathlib import Path
from typing import Annotated

import typer

from picodesk.domain import UserError
from picodesk.review import Review
from picodesk.review._handing_in.exporting import export_evidence
from picodesk.review._studies import columns, evidence, linking
from picodesk.review._studies.citing import citation
from picodesk.review._studies.listing import studies
from picodesk.review._studies.suggesting import suggested_links

from ._terminal import AsJson, ReviewPath, harmless, open_review, say

Ids = Annotated[list[int], typer.Argument(metavar="ID...")]
Id = Annotated[int, typer.Argument(metavar="ID")]


def _print(line: str) -> None:
    print(harmless(line.replace("\n", " / ")))


def list_studies(
    path: ReviewPath,
    suggested: Annotated[
        bool, typer.Option("--suggested", help="List the reports that may be of one study instead.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the study of every report sought, each with its main report first."""
    with open_review(path) as review:
        if suggested:
            _list_suggestions(review, as_json)
            return
        for study in studies(review):
            if as_json:
                print(json.dumps({"study": study.name, "full_text": study.state, "reports": study.ids}))
                continue
            _print(f"{study.name}: {study.state}")
            for report in study.reports:
                _print(f"{report.id:>8}  {report.state:10}  {citation(report.reference)}")


def _list_suggestions(review: Review, as_json: bool) -> None:
    suggestions = suggested_links(review)
    for each in suggestions:
        if as_json:
            print(json.dumps({"reports": each.ids, "reason": each.reason}))
            continue
        _print(each.reason)
        for report in (each.first, each.second):
            _print(f"{report.id:>8}  {citation(report.reference)}")
    say("Accept one with: picodesk link REVIEW ID ID" if suggestions else "No links to suggest")


def link(
    path: ReviewPath,
    ids: Ids,
    different: Annotated[
        bool, typer.Option("--different", help="They are two studies: stop suggesting the link.")
    ] = False,
) -> None:
    """Link reports as one study."""
    with open_review(path) as review:
        if not different:
            linking.link_reports(review, ids)
        elif len(ids) == 2:
            linking.keep_studies_apart(review, *ids)
        else:
            raise UserError("--different takes two ids.")
    say("Kept as different studies" if different else "Linked as one study")


def unlink(path: ReviewPath, ref_id: Id) -> None:
    """Make a linked report a study by itself again."""
    with open_review(path) as review:
        linking.unlink_report(review, ref_id)
    say(f"Record {ref_id} is a study by itself")


def write_evidence(path: ReviewPath, out: Annotated[Path, typer.Argument(metavar="OUT")]) -> None:
    """Write the evidence table as .csv or .xlsx, with a row for each included study."""
    with open_review(path) as review:
        count = export_evidence(review, out)
        say(f"Wrote {count} {'study' if count == 1 else 'studies'} to {out}")
        warn_if_untagged(review)


def warn_if_untagged(review: Review) -> None:
    if count := evidence.untagged_reports(review):
        say(f"Included reports with no spans to fill the evidence table: {count}. Run `picodesk tag` first.")


def extract(
    path: ReviewPath,
    ref_id: Id,
    cells: Annotated[
        list[str] | None, typer.Option("--set", help="COLUMN=TEXT writes a cell. Repeatable.")
    ] = None,
    confirm: Annotated[bool, typer.Option("--confirm", help="Confirm the row's other cells.")] = False,
) -> None:
    """Print, edit or confirm the evidence table's row for the study that a record reports."""
    with open_review(path) as review:
        row = evidence.row_of(review, ref_id)
        texts = row.unchecked if confirm else {}
        texts |= dict(_cell(review, setting) for setting in cells or ())
        evidence.write_cells(review, row.study, texts)
        _print(row.study.name)
        for column, cell in (evidence.row_of(review, ref_id) if texts else row).cells.items():
            _print(f"  {column.name}{'' if cell.checked else ' (unchecked)'}: {cell.text}")


def _cell(review: Review, setting: str) -> tuple[columns.Column, str]:
    """A heading may itself hold an equals sign."""
    for column in sorted(columns.columns(review.ledger), key=lambda column: -len(column.name)):
        if setting[: len(column.name) + 1].casefold() == f"{column.name}=".casefold():
            return column, setting[len(column.name) + 1 :]
    name, equals, text = setting.partition("=")
    if not equals:
        raise UserError('--set takes COLUMN=TEXT, as in --set "Sample size=120".')
    return columns.column_named(review.ledger, name), text


def change_column(
    path: ReviewPath,
    name: Annotated[str, typer.Argument(metavar="HEADING")],
    rename: Annotated[str | None, typer.Option(metavar="HEADING", help="Rename it instead.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove it instead.")] = False,
) -> None:
    """Add a column of your own to the evidence table."""
    if remove and rename is not None:
        raise UserError("Give --rename or --remove, not both.")
    with open_review(path) as review:
        if remove:
            columns.remove_column(review, columns.column_named(review.ledger, name))
        elif rename is not None:
            columns.rename_column(review, columns.column_named(review.ledger, name), rename)
        else:
            columns.add_column(review, name)
        say(f"Columns: {', '.join(column.name for column in columns.columns(review.ledger))}")
