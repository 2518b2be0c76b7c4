"""Tags the references that lack spans from the present model."""

import gc
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from picodesk.domain import RESOURCES, Progress, UserError, no_progress
from picodesk.store import INDEX_VERSION

from .._screening.lists import in_model_order
from .._state.corrections import index_corrections
from .._state.review import Review

if TYPE_CHECKING:
    from picodesk.tagger import Tagger

TAGGER = "tagger"
_STORED_AT_ONCE = 32


@dataclass(frozen=True)
class TaggerChoice:
    """The user's own setting. It is never read from a review file, which may be a stranger's."""

    device: str = "auto"
    folder: Path | None = None
    threads: int | None = None


class TaggingStep(NamedTuple):
    just_tagged: list[int]
    remaining: int
    # Empty until the model has been needed.
    device: str
    notices: list[str]


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    try:
        for path in sorted([*folder.glob("*.safetensors"), *folder.glob("*.json")]):
            content = path.read_bytes()
            # Git may give text files Windows line ends, and the model is still the same.
            digest.update(content.replace(b"\r\n", b"\n") if path.suffix == ".json" else content)
    except OSError as error:
        raise UserError(f"Could not read the model in {folder}: {error.strerror}.") from error
    return digest.hexdigest()[:12]


class Tagging:
    def __init__(self, review: Review, choice: TaggerChoice, *, batch: int = 1024) -> None:
        self._review, self._choice, self._batch = review, choice, batch
        self._model = _fingerprint(choice.folder or RESOURCES / "tagger")
        self._stamp = f"{self._model}/{INDEX_VERSION}"
        self._planned_for: tuple[object, ...] = ()
        self._waiting: dict[int, None] = {}

    @classmethod
    def of_file(cls, path: Path, choice: TaggerChoice) -> "Tagging":
        """For a worker. Small batches keep its writes short and its answer to the screen quick."""
        return cls(Review(path), choice, batch=_STORED_AT_ONCE)

    @cached_property
    def _tagger(self) -> "Tagger":
        from picodesk.tagger import Tagger

        tagger = Tagger.load(self._choice.folder, self._choice.device, self._choice.threads)
        # PyTorch brings so many objects that each full collection would cost as much as a batch.
        gc.freeze()
        name = f"{'user-supplied' if self._choice.folder else 'built-in'} model {self._model}"
        self._review.log_once(TAGGER, {"name": name})
        return tagger

    def remaining(self) -> int:
        review = self._review
        review.sync()
        plan = (review.ledger.outlines, review.scores)
        if list(map(id, plan)) != list(map(id, self._planned_for)):
            missing = review.ledger.outlines.keys() - review.file.derived.done("spans", self._stamp)
            duplicates = missing & review.ledger.groups.head_of.keys()
            self._waiting = dict.fromkeys(in_model_order(review, missing - duplicates) + sorted(duplicates))
            self._planned_for = plan
        return len(self._waiting)

    def step(self, on_screen: Sequence[int] = (), stored: Callable[[int], None] | None = None) -> TaggingStep:
        """Tags one batch: what is on screen, or else what the reviewer will reach soonest.

        `stored` is told how many remain after each write.
        """
        if not self.remaining():
            return TaggingStep([], 0, "", [])
        ids = [id_ for id_ in on_screen if id_ in self._waiting] or list(islice(self._waiting, self._batch))
        file = self._review.file
        references = file.library.references(ids)
        found = list(references)
        ready = self._tagger.as_ready([(r.title, r.abstract) for r in references.values()])
        while spans := {found[place]: its for place, its in islice(ready, _STORED_AT_ONCE)}:
            file.derived.save_spans(self._stamp, {id_: references[id_] for id_ in spans}, spans)
            for id_ in spans:
                del self._waiting[id_]
            if stored:
                stored(len(self._waiting))
        for id_ in set(ids) - references.keys():
            del self._waiting[id_]
        return TaggingStep(ids, len(self._waiting), self._tagger.device, self._tagger.take_notices())


def tag_review(
    review: Review,
    *,
    device: str = "auto",
    folder: Path | None = None,
    threads: int | None = None,
    progress: Progress = no_progress,
) -> TaggingStep:
    """Tags everything. Returns the steps as one."""
    tagging = Tagging(review, TaggerChoice(device, folder, threads))
    whole = TaggingStep([], 0, "", [])

    def report(remaining: int) -> None:
        progress(total - remaining, total)

    try:
        while (total := len(whole.just_tagged) + tagging.remaining()) > len(whole.just_tagged):
            step = tagging.step((), report)
            whole.just_tagged.extend(step.just_tagged)
            whole.notices.extend(step.notices)
            whole = whole._replace(device=step.device)
    finally:
        # Loading the tagger froze the calling program's objects too.
        gc.unfreeze()
    index_corrections(review.file, review.ledger)
    return whole
