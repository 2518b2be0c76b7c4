"""`picodesk lab window`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Measure the window.", no_args_is_help=True)


@app.command()
def speed(
    files: Annotated[list[Path], typer.Argument(help="Files of real references to draw from.")],
    sizes: Annotated[
        list[int] | None, typer.Option("--size", min=20, help="5,000 and 50,000 by default.")
    ] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Only import, screen and relaunch.")] = False,
) -> None:
    """Import, screen, search, export and relaunch in the real window, at each size. Needs a display."""
    from ._speed import measure

    sizes = sizes or [5_000, 50_000]
    columns = [measure(files, size, brief) for size in sizes]
    print(f"| | {' | '.join(f'{size:,}' for size in sizes)} | Last to first |\n|{'---|' * (len(sizes) + 2)}")
    for name in columns[0]:
        values = [column[name] for column in columns]
        ratio = f"{values[-1] / values[0]:.1f}" if values[0] else "–"
        cells = (f"{value:,.0f}" if value >= 20 else f"{value:.2f}" for value in values)
        print(f"| {name} | {' | '.join(cells)} | {ratio} |")
