"""A low-priority process that holds one object and runs functions on it.

Work that holds Python's lock would make the window stutter from a thread, so it runs here instead.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

from picodesk._processes import exit_with_parent
from picodesk.domain import Cancelled, Progress

from .failures import as_user_error

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

Held = TypeVar("Held")
Result = TypeVar("Result")
_PROGRESS_SECONDS = 0.1


class Worker(Generic[Held]):
    """The process starts at the first call, and again after it has died. One call at a time."""

    def __init__(self, doing: str, make: Callable[[], Held], *, niceness: int) -> None:
        self._doing, self._make, self._niceness = doing, make, niceness
        self._process: BaseProcess | None = None
        self._pipe: Connection
        self._changing = threading.Lock()
        self._closed = False

    def call(
        self, function: Callable[..., Result], *arguments: Any, progress: Progress | None = None
    ) -> Result:
        """`function(held, *arguments)`, with `progress=` if one is given.

        The work waits for `progress` to return, and stops if it raises Cancelled.
        """
        pipe, starting = self._started()
        try:
            if starting:
                # On Windows, the pipe of a process that ends before it has taken hold of it never closes.
                if pipe not in wait([pipe, starting.sentinel]):
                    raise EOFError
                pipe.recv()
            pipe.send((function, arguments, progress is not None))
            while True:
                kind, value = pipe.recv()
                if kind == "result":
                    return value
                if kind == "error":
                    raise value
                try:
                    if progress:
                        progress(*value)
                except Cancelled:
                    pipe.send("cancel")
                else:
                    pipe.send("go on")
        except (EOFError, OSError) as error:
            was_stopped = self._process is None
            self.stop()
            if was_stopped:
                raise Cancelled from error
            died = RuntimeError("its process ended, perhaps for lack of memory")
            raise as_user_error(died, self._doing) from error

    def _started(self) -> tuple[Connection, BaseProcess | None]:
        """The pipe, and the process too if it is new."""
        with self._changing:
            if self._closed:
                raise Cancelled
            if self._process:
                return self._pipe, None
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            arguments = (theirs, self._doing, self._make, self._niceness)
            process = context.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            self._process = process
            theirs.close()
            return self._pipe, process

    def stop(self) -> None:
        """Frees the process's memory. A call in progress raises Cancelled."""
        with self._changing:
            process, self._process = self._process, None
        if process:
            process.kill()
            process.join(1)

    def close(self) -> None:
        self._closed = True
        self.stop()


def _become_background(niceness: int) -> None:
    import psutil

    process = psutil.Process()
    if sys.platform == "win32":
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        process.nice(process.nice() + niceness)
    # Spare threads of a numerical library spin while they wait, on cores that the window needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_with_parent()


def _serve(pipe: Connection, doing: str, make: Callable[[], object], niceness: int) -> None:
    _become_background(niceness)
    pipe.send("started")
    held = None
    reported = 0.0

    def progress(done: int, total: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > _PROGRESS_SECONDS:
            pipe.send(("progress", (done, total)))
            if pipe.recv() == "cancel":
                raise Cancelled
            reported = time.monotonic()

    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments, wants_progress = pipe.recv()
            try:
                held = make() if held is None else held
                reply = (
                    "result",
                    function(held, *arguments, **({"progress": progress} if wants_progress else {})),
                )
            except Cancelled as cancelled:
                reply = "error", cancelled
            except Exception as error:
                reply = "error", as_user_error(error, doing)
            pipe.send(reply)
