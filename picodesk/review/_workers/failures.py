"""Words a failure for the user, and keeps its details in a log file that the workers share."""

import logging
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from picodesk.domain import UserError, user_folder

_LARGEST_BYTES = 2_000_000


def log_path() -> Path:
    return user_folder("logs") / "picodesk.log"


def as_user_error(error: BaseException, doing: str) -> UserError:
    """Logs a failure, and words one that was not foreseen."""
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        # Opened for each entry, so that no process holds the file or has to be told where it is.
        handler = RotatingFileHandler(
            log_path(), maxBytes=_LARGEST_BYTES, backupCount=1, encoding="utf-8", errors="replace"
        )
        with closing(handler):
            handler.setFormatter(logging.Formatter("%(asctime)s [%(process)d] %(message)s"))
            details = (type(error), error, error.__traceback__)
            handler.handle(
                logging.LogRecord("picodesk", logging.ERROR, "", 0, f"{doing} failed", None, details)
            )
    if isinstance(error, UserError):
        return error
    return UserError(f"{doing} failed ({type(error).__name__}: {error}). The details are in {log_path()}.")
