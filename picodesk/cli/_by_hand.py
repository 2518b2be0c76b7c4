"""Commands that add, correct and tag references by hand."""

from typing import Annotated

import typer

from picodesk.domain import Reference, UserError
from picodesk.review._library.adding import WAYS_FOUND, add_reference, read_pasted
from picodesk.review._library.editing import as_imported, edit_reference, edited_fields
from picodesk.review._library.typed_fields import FIELDS, texts_of, with_texts
from picodesk.review._screening.annotating import change_tags

from ._terminal import ReviewPath, harmless, open_review, progress_bar, say

Fields = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="FIELD=TEXT", help=f"Repeatable. FIELD is one of: {', '.join(FIELDS)}."),
]


def _texts(settings: list[str] | None) -> dict[str, str]:
    parts = [setting.partition("=") for setting in settings or ()]
    if not all(sign and name.strip().lower() in FIELDS for name, sign, _ in parts):
        raise UserError(f"--set takes FIELD=TEXT, where FIELD is one of: {', '.join(FIELDS)}.")
    return {name.strip().lower(): text for name, _, text in parts}


def add(
    path: ReviewPath,
    citation: Annotated[
        str,
        typer.Argument(
            metavar="[CITATION]", help="As a bibliography prints it, or one RIS or BibTeX record."
        ),
    ] = "",
    fields: Fields = None,
    found_by: Annotated[str, typer.Option(help="What the report calls its source.")] = WAYS_FOUND[0],
    include: Annotated[bool, typer.Option("--include", help="Include it without screening.")] = False,
) -> None:
    """Add one reference, and print its id."""
    reference = with_texts(read_pasted(citation) if citation else Reference(), _texts(fields))
    with open_review(path) as review, progress_bar("Adding") as progress:
        added = add_reference(review, reference, found_by, include, progress=progress)
    say(f"Added “{reference.title}”. {added.remark}".strip())
    print(added.ref_id)


def edit(
    path: ReviewPath,
    ref_id: Annotated[int, typer.Argument(metavar="ID")],
    fields: Fields = None,
    restore: Annotated[bool, typer.Option("--restore", help="Go back to what was imported.")] = False,
) -> None:
    """Correct a citation, and print what each edited field was when it was imported."""
    with open_review(path) as review:
        review.check_ids([ref_id])
        original = texts_of(as_imported(review, ref_id))
        has_changed = edit_reference(review, ref_id, (original if restore else {}) | _texts(fields))
        for name in edited_fields(review, ref_id):
            print(f"{name} was: {' '.join(harmless(original[name]).split())}")
    say(f"Edited #{ref_id}" if has_changed else "Nothing was changed")


def label(
    path: ReviewPath,
    ids: Annotated[list[int], typer.Argument(metavar="ID...")],
    add: Annotated[list[str] | None, typer.Option(help="A tag to give them. Repeatable.")] = None,
    remove: Annotated[list[str] | None, typer.Option(help="A tag to take off. Repeatable.")] = None,
) -> None:
    """Give records your own tags, or take them off."""
    if not (add or remove):
        raise UserError("Name a tag with --add or --remove.")
    with open_review(path) as review:
        say(f"Changed the tags of {change_tags(review, ids, add or (), remove or ())} references")
