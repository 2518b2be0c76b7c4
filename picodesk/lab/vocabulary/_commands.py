"""`picodesk lab vocabulary`."""

from pathlib import Path
from typing import Annotated

import typer

from picodesk.vocabulary import FILE, phrases_beside

app = typer.Typer(help="Build the vocabulary of synonyms.", no_args_is_help=True)


@app.command()
def build(
    mesh: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="The folder of MeSH, brands and spellings.")
    ],
    out: Annotated[Path, typer.Option(help="The file to write. Its phrases go beside it.")] = FILE,
) -> None:
    """Write the vocabulary that search by meaning uses."""
    from ._building import build_vocabulary

    concepts, names = build_vocabulary(mesh, out)
    size = out.stat().st_size + phrases_beside(out).stat().st_size
    print(f"{concepts:,} concepts with {names:,} names, in {size / 1e6:.1f} MB")
