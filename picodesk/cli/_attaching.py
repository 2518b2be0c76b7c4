"""The command that attaches PDFs."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from picodesk.domain import UserError, expand_wildcards
from picodesk.review import Review

from ._terminal import ReviewPath, open_review, progress_bar, say

if TYPE_CHECKING:
    from picodesk.review._full_text.finding import Incoming


def attach(
    path: ReviewPath,
    files: Annotated[list[Path], typer.Argument(metavar="PDF_OR_FOLDER...", callback=expand_wildcards)],
    to: Annotated[int | None, typer.Option(metavar="ID", help="Attach them all to this record.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what would be copied.")] = False,
) -> None:
    """Match PDFs to their references, and copy them in. An export from Zotero or EndNote brings its PDFs."""
    with open_review(path) as review:
        found = attach_files(review, files, to, dry_run=dry_run)
    if found and not any(each.attachment for each in found):
        raise UserError("Nothing was attached, since no file could be read.")


def attach_files(
    review: Review, files: Sequence[Path], to: int | None = None, *, dry_run: bool = False
) -> list["Incoming"]:
    """Says what becomes of each file before it copies any."""
    from picodesk.review._full_text import attaching
    from picodesk.review._full_text.finding import find_pdfs

    with progress_bar("Reading PDFs") as progress:
        found = find_pdfs(review, files, to, progress=progress)
    for each in found:
        say(_describe(each))
        if each.warning:
            say(f"  {each.warning}")
    if not dry_run:
        with progress_bar("Copying PDFs") as progress:
            attaching.attach(review, found, progress=progress)
    unplaced = sum(each.is_unplaced for each in found)
    counts = {
        "already attached": sum(each.is_attached for each in found),
        "not matched": unplaced,
        "could not be read": sum(not each.attachment for each in found),
    }
    done = f"{sum(each.is_ready for each in found)} {'would be attached' if dry_run else 'attached'}"
    say(
        ", ".join([done, *(f"{count} {what}" for what, count in counts.items() if count)])
        if found
        else "No PDFs found"
    )
    if unplaced:
        say("Place a file with: picodesk attach REVIEW FILE --to ID")
    return found


def _describe(file: "Incoming") -> str:
    if not file.attachment:
        return file.remark
    if file.ref_id:
        return f"{file.path} -> record {file.ref_id}. {file.remark}"
    closest = f". Closest records: {', '.join(map(str, file.suggestions))}" if file.suggestions else ""
    return f"{file.path}: not matched. {file.remark}{closest}"
