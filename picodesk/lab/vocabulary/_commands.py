"""`picodesk lab vocabulary`."""

from pathlib import Path
from typing import Annotated

import typer

from picodesk.vocabulary import FILE

app = typer.Typer(help="Build the vocabulary of synonyms.", no_args_is_help=True)


@app.command()
def build(
    mesh: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="The folder of MeSH, brands and spellings.")
    ],
    out: Annotated[Path, typer.Option(help="The file to write.")] = FILE,
) -> None:
    """Write the vocabulary that search by meaning uses."""
    from ._building import build_vocabulary

    concepts, names = build_vocabulary(mesh, out)
    print(f"{concepts:,} concepts with {names:,} names, in {out.stat().st_size / 1e6:.1f} MB")
