"""The `picodesk` command."""

import importlib
import io
import pkgutil
import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from picodesk import __version__, lab
from picodesk.review import as_user_error

from . import _attaching, _by_hand, _files, _importing, _screening, _studies, _team
from ._terminal import say

_VERBS: dict[str, Callable[..., None]] = {
    "import": _importing.import_,
    "sources": _importing.sources,
    "describe": _importing.describe,
    "update": _importing.update,
    "add": _by_hand.add,
    "edit": _by_hand.edit,
    "label": _by_hand.label,
    "tag": _screening.tag,
    "search": _screening.search,
    "decide": _screening.decide,
    "attach": _attaching.attach,
    "undo": _screening.undo,
    "rank": _screening.rank,
    "status": _screening.status,
    "studies": _studies.list_studies,
    "link": _studies.link,
    "unlink": _studies.unlink,
    "column": _studies.change_column,
    "extract": _studies.extract,
    "evidence": _studies.write_evidence,
    "export": _files.export,
    "report": _files.report,
    "blind-copy": _team.blind_copy,
    "merge": _team.merge,
    "conflicts": _team.list_conflicts,
    "backup": _files.backup,
}
COMMANDS = (*_VERBS, "simulate", "lab")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"PicoDesk {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Screen abstracts for a systematic review. `picodesk [REVIEW]`, with no command, opens the window."""


def _lab(wanted: Sequence[str]) -> typer.Typer:
    """Each public module of the lab has an `app`. Only the one asked for is loaded, or all for the help."""
    app = typer.Typer(help="Train, evaluate and benchmark.", no_args_is_help=True)
    areas = [found.name for found in pkgutil.iter_modules(lab.__path__) if not found.name.startswith("_")]
    for area in [area for area in areas if area in wanted] or areas:
        app.add_typer(importlib.import_module(f"{lab.__name__}.{area}").app, name=area)
    return app


def build(arguments: Sequence[str] = ()) -> typer.Typer:
    """With the commands that `arguments` may need."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_options)
    for name, function in _VERBS.items():
        # A query that starts with a minus sign is for the search's parser to explain.
        app.command(name, context_settings={"ignore_unknown_options": name == "search"})(function)
    command = next(iter(arguments), "")
    if command not in (*_VERBS, "lab"):
        from picodesk.lab.ranking import simulate

        app.command("simulate")(simulate)
    if command not in (*_VERBS, "simulate"):
        app.add_typer(_lab(arguments[1:2]), name="lab")
    return app


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        # Windows would write files and pipes in its local code page. A title that a console cannot show is
        # no reason to fail.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        build(arguments)(list(arguments), prog_name="picodesk")
    except SystemExit as ended:
        return int(ended.code or 0)
    except Exception as error:
        say(str(as_user_error(error, "The command")))
        return 1
    return 0
