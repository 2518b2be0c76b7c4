"""Arguments, messages and progress that the commands share."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from picodesk._login import login_name
from picodesk.domain import Progress
from picodesk.review import Review

ReviewPath = Annotated[Path, typer.Argument(metavar="REVIEW", help="The review file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


def open_review(path: Path, reviewer: str | None = None) -> Review:
    review = Review(path, login_name() if reviewer is None else reviewer)
    review.sweep()
    return review


def harmless(text: str) -> str:
    """Without the control characters that would let a record's text steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text)


def say(message: str) -> None:
    print(harmless(message), file=sys.stderr)


@contextmanager
def progress_bar(doing: str) -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import Progress as Bars

    console = Console(stderr=True)
    hidden = not console.is_terminal
    with Bars(console=console, transient=True, disable=hidden, redirect_stdout=False) as bars:
        task = bars.add_task(doing, total=None)
        yield lambda done, total: bars.update(task, completed=done, total=total or None)


def print_records(review: Review, ids: Sequence[int], as_json: bool) -> None:
    from picodesk.formats import record_json

    for record in review.records(ids):
        if as_json:
            print(json.dumps(record_json(record)))
        else:
            score = "" if record.score is None else f"{record.score:.3f}"
            line = f"{record.id:>6}  {score:5}  {record.verdict or '':7}  {record.reference.year or '':4}"
            print(f"{line}  {' '.join(harmless(record.reference.title).split())}")
