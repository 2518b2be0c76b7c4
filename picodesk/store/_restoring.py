"""Puts a backup in a review's place, and keeps the file that was there."""

from contextlib import closing
from datetime import datetime
from pathlib import Path

from ._connection import journal_of
from ._file import ReviewFile, replacing_review


def restore(backup: Path, path: Path) -> Path | None:
    """Puts a backup at `path`, which must be closed. Returns where the file that was there now is."""
    path = path.resolve()
    aside = path.with_stem(f"{path.stem} (replaced {datetime.now():%Y-%m-%d %H.%M.%S})")
    with closing(ReviewFile(backup, read_only=True)) as file, replacing_review(path) as draft:
        file.check_integrity()
        file.save_copy(draft)
        if not path.exists():
            return None
        while aside.exists():
            aside = aside.with_stem(f"{aside.stem}+")
        path.rename(aside)
        if journal_of(path).exists():
            journal_of(path).rename(journal_of(aside))
    return aside
