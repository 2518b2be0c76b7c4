"""A private copy of a review that must not be written to. It can be upgraded and indexed in its place."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from picodesk.domain import replacing, user_folder

from ._connection import Connection, claimed, path_key

_KEPT_FOR_SECONDS = 7 * 24 * 3600
_LONGEST_COPY_SECONDS = 120


def is_writable(path: Path) -> bool:
    """The folder counts too, since the journal is made there."""
    as_now = os.access in os.supports_effective_ids
    return all(os.access(each, os.W_OK, effective_ids=as_now) for each in (path, path.resolve().parent))


def working_copy(original: Connection) -> Path:
    """The same for every process, for as long as the original does not change."""
    path, folder = original.path, user_folder("cache") / "copies"
    version = hashlib.sha256(repr((path.stat().st_mtime_ns, path.stat().st_size)).encode()).hexdigest()[:12]
    copy = folder / f"{path_key(path)}-{version}.picodesk"
    with claimed(path, "copying", f"Another program is opening {path}.", seconds=_LONGEST_COPY_SECONDS):
        if not copy.exists():
            with replacing(copy) as draft:
                folder.mkdir(parents=True, exist_ok=True)
                _remove_old_copies(folder, path_key(path))
                original.copy_to(draft)
        copy.touch()
    return copy


def _remove_old_copies(folder: Path, key: str) -> None:
    for other in folder.iterdir():
        with suppress(OSError):
            if other.name.startswith(key) or other.stat().st_mtime < time.time() - _KEPT_FOR_SECONDS:
                other.unlink()
