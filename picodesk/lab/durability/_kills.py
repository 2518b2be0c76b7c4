"""Kills a real process in the middle of its work, and checks the review that it leaves."""

import multiprocessing
import os
import random
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from picodesk import review as verbs
from picodesk.domain import UserError, Verdict
from picodesk.review import Review
from picodesk.store import Route, backups_of

from .._library import write_library
from ._first_format import NOTE, write_as_format_1
from ._work import (
    ACKNOWLEDGED,
    COLLEAGUE,
    FAILED,
    FINISHED,
    HOME,
    REVIEW,
    STARTED,
    UPDATE,
    Work,
    work_until_killed,
)

# More than one transaction's worth, for an import and for a merge.
_REFERENCES = 600
_EARLIER = "Decided earlier"


@dataclass
class Tally:
    kills: int = 0
    # Kills that left a journal.
    in_a_write: int = 0
    acknowledged: int = 0
    faults: list[str] = field(default_factory=list)


@dataclass
class _Run:
    acknowledged: set[str] = field(default_factory=lambda: {_EARLIER})
    # How long the work took, if it ended before the kill.
    seconds: float | None = None


def _processes() -> Any:
    """Where it can, a server forks each process with torch loaded: loading takes longer than the work."""
    if sys.platform == "win32":
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([work_until_killed.__module__, "picodesk.tagger"])
    return context


class Bench:
    def __init__(self, folder: Path, model: Path | None, seed: int) -> None:
        self._folder, self._model, self._chance = folder, model, random.Random(seed)
        self._original, self._path = folder / "original.picodesk", folder / REVIEW
        self._first_format = folder / "format-1.picodesk"
        write_library(folder / "first.ris", [verbs.SAMPLE_LIBRARY], _REFERENCES, seed=seed)
        write_library(folder / UPDATE, [verbs.SAMPLE_LIBRARY], _REFERENCES, seed=seed + 1)
        with self._own_home(), Review.create(self._original) as review:
            verbs.import_files(review, [folder / "first.ris"], keep_duplicates=True)
            verbs.decide(review, [_REFERENCES], Verdict.INCLUDE, Route.QUEUE, reasons=[_EARLIER])
            verbs.save_blind_copy(review, folder / COLLEAGUE)
            with Review(folder / COLLEAGUE, "Colleague") as copy:
                verbs.decide(copy, list(copy.ledger.outlines), Verdict.EXCLUDE, Route.QUEUE)
            review.save_copy(folder / "merged.picodesk")
            with Review(folder / "merged.picodesk") as merged:
                verbs.merge(merged, folder / COLLEAGUE)
            write_as_format_1(folder / "merged.picodesk", self._first_format)

    @contextmanager
    def _own_home(self) -> Iterator[None]:
        """Keeps these backups and locks out of the user's folders."""
        usual = os.environ.get("PICODESK_HOME", "")
        os.environ["PICODESK_HOME"] = str(self._folder / HOME)
        try:
            yield
        finally:
            os.environ["PICODESK_HOME"] = usual

    def kill_during(self, work: Work, kills: int) -> Tally:
        """A first run shows how long the work takes. A kill after its end is checked, but not counted."""
        tally, seconds = Tally(), None
        while tally.kills < kills:
            shutil.rmtree(self._folder / HOME, ignore_errors=True)
            Path(f"{self._path}-journal").unlink(missing_ok=True)
            shutil.copyfile(self._first_format if work is Work.MIGRATING else self._original, self._path)
            with self._own_home():
                run = self._run(work, seconds and self._chance.uniform(0, seconds))
                if run.seconds is None:
                    tally.kills += 1
                    tally.in_a_write += Path(f"{self._path}-journal").exists()
                    tally.acknowledged += len(run.acknowledged - {_EARLIER})
                seconds = run.seconds or seconds
                try:
                    tally.faults += faults_of(self._path, work, run.acknowledged)
                except UserError as error:
                    tally.faults.append(str(error))
        return tally

    def _run(self, work: Work, delay: float | None) -> _Run:
        context, run = _processes(), _Run()
        pipe, theirs = context.Pipe()
        process = context.Process(target=work_until_killed, args=(theirs, self._folder, work, self._model))
        process.start()
        theirs.close()
        started = None
        # What it said before it died is read to the end.
        with pipe, suppress(EOFError, ConnectionError):
            try:
                while True:
                    left = None if started is None or delay is None else started + delay - time.monotonic()
                    if run.seconds or (left is not None and (left <= 0 or not pipe.poll(left))):
                        process.kill()
                    news, detail = pipe.recv()
                    if news == FAILED:
                        raise UserError(detail)
                    if news == ACKNOWLEDGED:
                        run.acknowledged.add(detail)
                    elif news == STARTED:
                        started = started or time.monotonic()
                    elif news == FINISHED and started:
                        run.seconds = time.monotonic() - started
            finally:
                process.kill()
                process.join()
        if started is None:
            raise UserError(f"The process ended before it began {work}.")
        return run


def faults_of(path: Path, work: Work, acknowledged: set[str]) -> list[str]:
    """Raises UserError if the file does not open, is damaged, or is still locked."""
    with Review(path) as review:
        review.file.check_integrity()
        with review.long_action(seconds=0):
            pass
        ids, history = list(review.ledger.outlines), verbs.history(review)
        records = list(review.records(ids))
        lost = acknowledged - {reason for decision in history for reason in decision.reasons}
        merged = sum(decision.merged for decision in history)
        checks = {
            f"{len(lost)} acknowledged decisions are lost": not lost,
            f"{len(records)} references are a part of an import": len(records)
            in (_REFERENCES, 2 * _REFERENCES),
            f"{merged} decisions are a part of a merge": merged in (0, _REFERENCES),
            "unfinished work was not swept away": len(review.file.library.uuids()) == len(records),
            "spans and their index disagree": review.file.derived.done("spans")
            == {record.id for record in records if record.tagged},
        }
        verbs.decide(review, ids[:1], Verdict.MAYBE, Route.COMMAND)
    if work is Work.MIGRATING:
        checks["the upgrade lost decisions"] = merged == _REFERENCES
        checks["the upgrade lost or repeated notes"] = {record.note for record in records} == {NOTE}
        checks["no backup was made before the upgrade"] = any(b.before_upgrade for b in backups_of(path))
    return [fault for fault, holds in checks.items() if not holds]
