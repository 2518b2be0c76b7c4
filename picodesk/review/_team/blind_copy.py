"""A copy for a second reviewer, built fresh so that nothing of the first one's work can be in it."""

import math
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from picodesk.domain import Progress, Stage, UserError, Verdict, no_progress
from picodesk.store import SOUGHT_IN_COPY, NewReference, NotSaved, ReviewFile, Source, replacing_review

from .._screening.deciding import new_decision
from .._state.ledger import Ledger
from .._state.records import pages
from .._state.review import Review
from .._state.standing import UNSCREENED, State
from .._state.typed import storable
from .merging import MERGE

COPY = "copy"
SCOPES = {
    "all": set(State),
    "screened": set(State) - UNSCREENED - {State.BULK},
    "excluded": {State.EXCLUDE, State.BULK},
}
# The other settings are the protocol, which both reviewers follow.
_NOT_COPIED = ("uuid", "known_includes", "saved_searches", "searches_with_synonyms")


class CopyOut(NamedTuple):
    file_name: str
    stage: Stage
    references: int
    saved_at: str
    # Empty while nothing has come back from it.
    merged_at: str
    reviewers: tuple[str, ...]


def save_blind_copy(
    review: Review,
    path: Path,
    scope: str = "all",
    share: float = 1.0,
    stage: Stage = Stage.ABSTRACT,
    *,
    progress: Progress = no_progress,
) -> int:
    """Returns how many references it holds. Original fields stay behind: they can hold notes."""
    review.refuse_to_overwrite(path)
    if not 0 < share <= 1:
        raise UserError("The share must be above 0 and at most 1.")
    candidates = sorted(review.ledger.at(stage).in_state(SCOPES[scope]))
    ids = random.sample(candidates, math.ceil(round(len(candidates) * share, 6)))
    if not ids:
        raise UserError("There are no such references yet, so the copy would be empty.")
    protocol = {name: value for name, value in asdict(review.settings).items() if name not in _NOT_COPIED}
    with replacing_review(path) as draft:
        ReviewFile.create(draft, {**protocol, "copy_of": review.settings.lineage})
        with Review(draft) as copy:
            _fill(copy, review, ids, progress)
            if stage == Stage.FULL_TEXT:
                sought = [
                    new_decision(copy, id_, Verdict.INCLUDE, SOUGHT_IN_COPY) for id_ in copy.ledger.outlines
                ]
                copy.commit("Blind copy", sought, undoable=False)
    data = {"copy": copy.settings.uuid, "file": storable(path.name), "stage": stage, "references": len(ids)}
    # A read-only review can still hand out a copy.
    with suppress(NotSaved):
        review.commit("Save a blind copy", events=[review.event(COPY, data)], undoable=False)
    return len(ids)


def _fill(copy: Review, review: Review, ids: Sequence[int], progress: Progress) -> None:
    outlines, uuids = review.ledger.outlines, review.file.library.column("uuid", ids)
    without_abstract = sum(not outlines[id_].has_abstract for id_ in ids)
    action = copy.file.log.begin("Blind copy", undoable=False)
    source = Source("Blind copy", "", "PicoDesk", "", "other", "", len(ids), without_abstract, "")
    source_id = copy.file.library.add_source(source._replace(action_id=action))
    for page in pages(ids, 1000, progress):
        references = review.file.library.references(page)
        news = [NewReference(uuids[id_], references[id_], tuple(outlines[id_].completeness)) for id_ in page]
        copy.file.library.add(source_id, news)
    copy.file.log.reveal([action])
    copy.sync()


def stage_of_copy(ledger: Ledger) -> Stage:
    """The stage that a blind copy was handed out for."""
    first = next((d for decisions in ledger.decisions.values() for d in decisions), None)
    return Stage.FULL_TEXT if first and first.route == SOUGHT_IN_COPY else Stage.ABSTRACT


def copies_out(ledger: Ledger) -> list[CopyOut]:
    """Every blind copy that was saved, oldest first."""
    merges, copies = ledger.events.of_kind(MERGE), []
    for event in ledger.events.of_kind(COPY):
        back = [merged for merged in merges if merged.data["copy"] == event.data["copy"]]
        copies.append(
            CopyOut(
                file_name=event.data["file"],
                stage=Stage(event.data["stage"]),
                references=event.data["references"],
                saved_at=event.time,
                merged_at=back[-1].time if back else "",
                reviewers=tuple(dict.fromkeys(name for merged in back for name in merged.data["reviewers"])),
            )
        )
    return copies


def reviewer_of_copy(ledger: Ledger) -> str:
    """Whoever decided last in a blind copy. Empty until someone has."""
    logged = (d for stage in Stage for decisions in ledger.at(stage).decisions.values() for d in decisions)
    latest = max((d for d in logged if not d.merged), key=lambda d: d.id, default=None)
    return latest.reviewer if latest else ""
