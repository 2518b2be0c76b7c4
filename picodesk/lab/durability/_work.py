"""The process that is killed. Whatever its work, a second thread decides, as the reviewer would."""

import itertools
import os
import threading
import time
from enum import StrEnum
from multiprocessing.connection import Connection
from pathlib import Path

from picodesk import review as verbs
from picodesk.domain import Verdict
from picodesk.review import Review
from picodesk.store import Route

REVIEW, UPDATE, COLLEAGUE, HOME = "review.picodesk", "update.ris", "colleague.picodesk", "home"
STARTED, FINISHED, ACKNOWLEDGED, FAILED = "started", "finished", "acknowledged", "failed"
_DECIDING_SECONDS = 0.3
_BETWEEN_DECISIONS_SECONDS = 0.01


class Work(StrEnum):
    DECIDING = "deciding"
    IMPORTING = "importing"
    TAGGING = "tagging"
    MERGING = "merging"
    MIGRATING = "migrating"


def work_until_killed(pipe: Connection, folder: Path, work: Work, model: Path | None) -> None:
    os.environ["PICODESK_HOME"] = str(folder / HOME)
    try:
        _Victim(pipe, folder).do(work, model)
    except Exception as error:
        pipe.send((FAILED, str(error)))
    # Returns only if the parent has gone.
    pipe.poll(None)


class _Victim:
    def __init__(self, pipe: Connection, folder: Path) -> None:
        self._pipe, self._folder, self._sending = pipe, folder, threading.Lock()

    def _tell(self, news: str, detail: str = "") -> None:
        with self._sending:
            self._pipe.send((news, detail))

    def _keep_deciding(self, review: Review, pause: float) -> None:
        turns = zip(itertools.cycle(review.ledger.groups.unique), itertools.cycle(Verdict))
        try:
            for number, (ref_id, verdict) in enumerate(turns):
                # The reason tells each decision from all others.
                reason = f"{number}: {verdict} {ref_id}"
                verbs.decide(review, [ref_id], verdict, Route.QUEUE, reasons=[reason])
                self._tell(ACKNOWLEDGED, reason)
                time.sleep(pause)
        except Exception as error:
            self._tell(FAILED, f"A decision was refused: {error}")

    def do(self, work: Work, model: Path | None) -> None:
        if work is Work.MIGRATING:
            self._tell(STARTED)
            Review(self._folder / REVIEW).close()
            return self._tell(FINISHED)
        review, importer = Review(self._folder / REVIEW), verbs.Importer()
        files = [importer.read(self._folder / UPDATE)] if work is Work.IMPORTING else []
        pause = 0 if work is Work.DECIDING else _BETWEEN_DECISIONS_SECONDS
        threading.Thread(target=self._keep_deciding, args=(review, pause), daemon=True).start()
        if work is Work.TAGGING:
            # The clock starts after the first batch, since loading the model does not touch the file.
            verbs.tag_review(review, folder=model, threads=1, progress=lambda *_: self._tell(STARTED))
        else:
            self._tell(STARTED)
        if work is Work.DECIDING:
            time.sleep(_DECIDING_SECONDS)
        elif work is Work.IMPORTING:
            importer.commit(review, files)
        elif work is Work.MERGING:
            verbs.merge(review, self._folder / COLLEAGUE)
        return self._tell(FINISHED)
