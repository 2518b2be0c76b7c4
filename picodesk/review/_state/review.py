"""An open review: its file, and the latest ledger, settings and scores read from it."""

import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from picodesk.domain import Progress, Record, UserError, no_progress
from picodesk.store import PATIENCE_SECONDS, Event, Link, Logged, ReviewFile, Scores, now

from .attachments import logged_digests
from .change import Change, change_between
from .ledger import Ledger
from .pdf_folder import carry_pdfs
from .records import RecordReader
from .settings import OF_A_NEW_REVIEW, check_limits, settings_from
from .typed import storable


class Review:
    def __init__(self, path: Path, reviewer: str = "", *, read_only: bool = False) -> None:
        """With `read_only`, a file of an older format is left as it is."""
        self.path = path
        self.reviewer = reviewer
        self.file = ReviewFile(path, read_only=read_only)
        self.ledger = Ledger()
        self.scores = Scores("random", 0, {})
        # Each is told of every change, on the thread that made it or noticed it.
        self.listeners: list[Callable[[Change], object]] = []
        self._scores_version = 0
        self._swapping = threading.Condition()
        self._acting_threads: set[int] = set()
        try:
            self.settings = settings_from(self.file.settings())
            self.sync()
        except UserError:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, reviewer: str = "", settings: Mapping[str, Any] | None = None) -> Self:
        """Replaces whatever is at `path`."""
        ReviewFile.create(path, {**OF_A_NEW_REVIEW, **(settings or {})})
        return cls(path, reviewer)

    @classmethod
    def open_or_create(cls, path: Path, reviewer: str = "") -> Self:
        ReviewFile.create_if_absent(path, OF_A_NEW_REVIEW)
        return cls(path, reviewer)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()

    def is_behind(self) -> bool:
        """Whether a worker or another program has changed the review since the last `sync`."""
        latest = self.file.log.revision(), self.file.derived.scores_version()
        return latest != (self.ledger.revision, self._scores_version)

    def sync(self) -> None:
        """When this returns, all that is in the file has been reported, by this thread or another."""
        # The long parts run outside the lock, so that a decision in another thread need not wait for them.
        nearly = self.ledger.advanced(self.file)
        version = self.file.derived.scores_version()
        scores = self.file.derived.scores() if version != self._scores_version else None
        with ExitStack() as until_reported:
            with self._swapping:
                self._swapping.wait_for(lambda: self._acting_threads <= {threading.get_ident()})
                until_reported.enter_context(self.acting())
                # Another thread may have got as far meanwhile.
                furthest = nearly if nearly.revision > self.ledger.revision else self.ledger
                ledgers = self.ledger, furthest.advanced(self.file)
                settings = self.settings, settings_from(self.file.settings())
                self.ledger, self.settings = ledgers[1], settings[1]
                is_reranked = scores is not None and version != self._scores_version
                if scores and is_reranked:
                    self.scores, self._scores_version = scores, version
            if self.listeners:
                self._report(replace(change_between(*ledgers), scores=is_reranked).with_settings(*settings))

    @contextmanager
    def acting(self) -> Iterator[None]:
        """From a change until its report. Others' syncs wait, so that none takes it over or overtakes it."""
        with self._swapping:
            self._acting_threads.add(threading.get_ident())
        try:
            yield
        finally:
            with self._swapping:
                self._acting_threads.discard(threading.get_ident())
                self._swapping.notify_all()

    def take_in(self, action_id: int) -> None:
        with self._swapping:
            old = self.ledger
            self.ledger = new = old.advanced(self.file, only=action_id)
        self._report(change_between(old, new, [action_id]))

    def _report(self, change: Change) -> None:
        for listener in list(self.listeners) if change else ():
            listener(change)

    def commit(
        self,
        label: str,
        decisions: Sequence[Logged] = (),
        links: Sequence[Link] = (),
        events: Sequence[Event] = (),
        *,
        undoable: bool = True,
    ) -> None:
        with self.acting():
            self.take_in(self.file.log.commit(label, decisions, links, events, undoable=undoable))

    def event(
        self,
        kind: str,
        data: Mapping[str, Any],
        ref_id: int = 0,
        other_id: int = 0,
        *,
        replacing: Iterable[Event] = (),
        shared: bool | None = None,
    ) -> Event:
        """One by this reviewer, to commit. By default it is shared if it is about a reference."""
        return Event(
            uuid=str(uuid.uuid4()),
            kind=kind,
            author=storable(self.reviewer, "A name"),
            time=now(),
            data=data,
            ref_id=ref_id,
            other_id=other_id,
            replaces=tuple(event.uuid for event in replacing),
            shared=bool(ref_id) if shared is None else shared,
        )

    def log_once(self, kind: str, data: Mapping[str, Any]) -> None:
        """For what the methods paragraph has to name, such as a model that was used."""
        if all(event.data != data for event in self.ledger.events.of_kind(kind)):
            self.commit(f"Log a {kind}", events=[self.event(kind, data)], undoable=False)

    @contextmanager
    def long_action(self, *, seconds: float = PATIENCE_SECONDS) -> Iterator[None]:
        """One at a time. Whatever it, or a crash before it, left unfinished is swept away at its end."""
        refusal = f"Another import or merge is running on {self.path}. Try again when it has finished."
        with self.file.claimed("long-action", refusal, seconds=seconds):
            self.sync()
            try:
                yield
            finally:
                # Leftovers are invisible, so on a full disk they can wait for the next sweep.
                with suppress(UserError):
                    self.file.library.sweep()
        self.sync()

    def sweep(self) -> None:
        if self.file.library.has_leftovers():
            with suppress(UserError), self.long_action(seconds=0):
                pass

    def configure(self, **changes: Any) -> None:
        check_limits(changes)
        with self._swapping:
            old, new = self.settings, replace(self.settings, **changes)
            self.file.save_settings(changes)
            self.settings = new
        self._report(Change().with_settings(old, new))

    def claimed_for_window(self) -> AbstractContextManager[None]:
        refusal = f"{self.path} is already open in another PicoDesk window. Use that one, or close it first."
        return self.file.claimed("window", refusal)

    def refuse_to_overwrite(self, path: Path) -> None:
        # Where names ignore case, two spellings can be one file.
        with suppress(OSError):
            if path.samefile(self.path):
                raise UserError(f"{path} is this review itself. Choose another file.")

    def save_copy(self, path: Path, *, with_pdfs: bool = True) -> None:
        self.refuse_to_overwrite(path)
        self.file.save_copy(path)
        if with_pdfs:
            carry_pdfs(self.path, path, logged_digests(self.ledger))

    def check_ids(self, ids: Sequence[int]) -> None:
        if missing := [str(id_) for id_ in ids if id_ not in self.ledger.outlines]:
            raise UserError(f"{self.path} has no record with the id {', '.join(missing[:10])}.")

    def titles(self, ids: Iterable[int]) -> dict[int, str]:
        return self.file.library.column("title", list(ids))

    def record(self, ref_id: int) -> Record:
        for record in self.records([ref_id]):
            return record
        raise UserError(f"{self.path} no longer has a record with the id {ref_id}.")

    def records(
        self, ids: Sequence[int], *, with_original: bool = False, progress: Progress = no_progress
    ) -> Iterator[Record]:
        reader = RecordReader(self.file, self.ledger, self.scores.by_id, self.settings.uuid)
        return reader.read(ids, with_original, progress)
