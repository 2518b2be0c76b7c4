"""Starts the window or the command line."""

import multiprocessing
import os
import sys
from pathlib import Path


def main() -> None:
    # In a bundle, a worker process starts here too, and must go no further.
    multiprocessing.freeze_support()
    # A windowed build has no console.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115

    arguments = sys.argv[1:]
    if len(arguments) > 1 or (arguments and not _names_a_file(arguments[0])):
        from picodesk import cli

        sys.exit(cli.run(arguments))

    from picodesk import gui

    sys.exit(gui.run(Path(arguments[0]) if arguments else None))


def _names_a_file(argument: str) -> bool:
    # No command has a suffix, so the window opens a review without loading the command line.
    if argument.startswith("-") or Path(argument).suffix:
        return not argument.startswith("-")
    from picodesk.cli import COMMANDS

    return argument not in COMMANDS and Path(argument).exists()


if __name__ == "__main__":
    main()
