"""`picodesk lab pdf`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Measure the reading of PDFs.", no_args_is_help=True)


@app.command()
def speed(
    folder: Annotated[Path, typer.Argument(help="A folder of real articles, which are repeated as needed.")],
    count: Annotated[int, typer.Option(min=20, help="How many PDFs the review has.")] = 500,
) -> None:
    """Open every PDF of a review in the real window, and scroll through some. Needs a display."""
    from ._speed import measure

    print("| | |\n|---|---|")
    for name, value in measure(folder, count).items():
        print(f"| {name} | {value:,.0f} |")
