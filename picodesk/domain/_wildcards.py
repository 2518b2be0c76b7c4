"""Wildcards in the paths of a command line, which Windows' shells leave to the program."""

import glob
import os
from pathlib import Path


def expand_wildcards(paths: list[Path]) -> list[Path]:
    """Only * and ?, since brackets are common in names. A pattern that matches nothing stays as it is."""
    return [found for path in paths for found in _matches(path) or [path]]


def _matches(path: Path) -> list[Path]:
    if os.path.lexists(path) or not any(mark in str(path) for mark in "*?"):
        return []
    return sorted(map(Path, glob.glob(str(path).replace("[", "[[]"))))  # noqa: PTH207
