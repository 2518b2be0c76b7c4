"""`picodesk lab formats ...`"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from picodesk.domain import UserError

app = typer.Typer(help="Check the readers of bibliographic files.", no_args_is_help=True)


@app.command()
def read(
    file: Path,
    original: Annotated[
        bool, typer.Option(help="Also print the format, the original fields and labels.")
    ] = False,
) -> None:
    """Print the records read from FILE, one JSON object a line."""
    from picodesk.formats import read_file

    try:
        contents = read_file(file)
    except UserError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from error
    for entry in contents.entries:
        parsed = asdict(entry)
        hidden = () if original else ("original", "original_format", "labels")
        shown = {key: value for key, value in (parsed.pop("reference") | parsed).items() if key not in hidden}
        typer.echo(json.dumps(shown, ensure_ascii=False))
    for skipped in contents.skipped:
        typer.echo(f"Skipped line {skipped.line}: {skipped.reason}", err=True)
    for warning in contents.warnings:
        typer.echo(warning, err=True)


@app.command()
def fuzz(
    samples: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="Files to damage.")],
    seconds: Annotated[float, typer.Option(help="Stop after this much CPU time.")] = 60,
    seed: int = 0,
    files: Annotated[int | None, typer.Option(min=1, help="Stop after this many files.")] = None,
    keep: Annotated[Path | None, typer.Option(help="A folder for one file of each kind of fault.")] = None,
) -> None:
    """Read damaged copies of SAMPLES, export what they hold and read that again. Fails on any fault."""
    from rich.console import Console

    from ._fuzzing import fuzz_readers

    with Console(stderr=True).status("Fuzzing"):
        outcome = fuzz_readers([sample.read_bytes() for sample in samples], seconds, seed, files)
    typer.echo(f"{outcome.files} files: {outcome.refused} refused, {len(outcome.faults)} kinds of fault")
    for number, (fault, data) in enumerate(outcome.faults.items(), 1):
        typer.echo(f"{number}. {fault}")
        if keep:
            keep.mkdir(parents=True, exist_ok=True)
            (keep / f"fault-{number}").write_bytes(data)
    raise typer.Exit(bool(outcome.faults))
