"""Options that the commands share."""

from pathlib import Path
from typing import Annotated

import typer

from picodesk.domain import UserError, expand_wildcards

Files = Annotated[
    list[Path],
    typer.Argument(help="Labelled files, in any format that can be imported.", callback=expand_wildcards),
]
Labels = Annotated[
    list[str],
    typer.Option("--label", help="The column of decisions. Repeat as FOLDER=COLUMN where a folder differs."),
]
Runs = Annotated[int, typer.Option(min=1, max=10_000, help="Simulated reviews of each file.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same orders.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Processes to use; by default one a core.")]
TaggerFolder = Annotated[
    Path | None, typer.Option("--tagger", help="A tagger's folder, in place of the shipped one.")
]
Plot = Annotated[Path | None, typer.Option(help="Draw the results in this .png, .svg or .pdf file.")]


def check_outputs(plot: Path | None, *others: Path | None) -> None:
    """Before the work, so that it is not lost for want of a place to put it."""
    if plot and plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise UserError(f"Cannot draw {plot}. End its name with .png, .svg or .pdf.")
    for path in filter(None, (plot, *others)):
        if path.is_dir() or not path.parent.is_dir():
            raise UserError(f"Cannot write {path}. Name a file in a folder that exists.")
