"""A copy for a second reviewer, built fresh so that nothing of the first one's work can be in it."""

import math
import random
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from picodesk.domain import Progress, Stage, UserError, Verdict, no_progress
from picodesk.store import SOUGHT_IN_COPY, NewReference, NotSaved, ReviewFile, Source, replacing_review

from .._screening.deciding import new_decision
from .._state.attachments import FILE, Attachment, attachments
from .._state.ledger import Ledger
from .._state.pdf_folder import carry_pdfs, pdf_folder, pdf_path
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


class HandedOut(NamedTuple):
    path: Path
    stage: Stage
    references: int
    pdfs: int
    without_pdf: int

    def __str__(self) -> str:
        text = f"Wrote {self.references} references to {self.path}"
        if self.pdfs:
            folder = pdf_folder(self.path).name
            text += (
                f"\nPDFs copied: {self.pdfs:,}. Send the folder {folder} too, and keep it beside the file."
            )
        if self.without_pdf:
            text += f"\nReports that have no PDF in the copy: {self.without_pdf:,}."
        return text


def in_scope(ledger: Ledger, scope: str, stage: Stage) -> list[int]:
    return sorted(ledger.at(stage).in_state(SCOPES[scope]))


def size_of_share(references: int, share: float) -> int:
    return math.ceil(round(references * share, 6))


def save_blind_copy(
    review: Review,
    path: Path,
    scope: str = "all",
    share: float = 1.0,
    stage: Stage = Stage.ABSTRACT,
    *,
    progress: Progress = no_progress,
) -> int:
    """Returns how many references it holds."""
    return hand_out(review, path, scope, share, stage, progress=progress).references


def hand_out(
    review: Review, path: Path, scope: str, share: float, stage: Stage, *, progress: Progress = no_progress
) -> HandedOut:
    """Original fields stay behind, since they can hold notes.

    So do PDFs from a copy of the abstracts: having one tells that the reference was kept.
    """
    review.refuse_to_overwrite(path)
    if not 0 < share <= 1:
        raise UserError("The share must be above 0 and at most 1.")
    stage, ledger = Stage(stage), review.ledger
    candidates = in_scope(ledger, scope, stage)
    ids = random.sample(candidates, size_of_share(len(candidates), share))
    if not ids:
        raise UserError("There are no such references yet, so the copy would be empty.")
    protocol = {name: value for name, value in asdict(review.settings).items() if name not in _NOT_COPIED}
    files: list[list[Attachment]] = []
    with replacing_review(path) as draft:
        ReviewFile.create(draft, {**protocol, "copy_of": review.settings.lineage})
        with Review(draft) as copy:
            _fill(copy, review, ids, progress)
            if stage is Stage.FULL_TEXT:
                files = _copy_pdfs(review.path, path, [attachments(ledger, id_) for id_ in ids], progress)
                _seek_all(copy, files)
    data = {"copy": copy.settings.uuid, "file": storable(path.name), "stage": stage, "references": len(ids)}
    # A read-only review can still hand out a copy.
    with suppress(NotSaved):
        review.commit("Save a blind copy", events=[review.event(COPY, data)], undoable=False)
    pdfs = {file.digest for attached in files for file in attached}
    return HandedOut(path, stage, len(ids), len(pdfs), files.count([]))


def _copy_pdfs(
    source: Path, target: Path, files: list[list[Attachment]], progress: Progress
) -> list[list[Attachment]]:
    """Returns `files` without those that are missing from the review's folder."""
    folder = pdf_folder(target)
    is_new = not folder.exists()
    try:
        carry_pdfs(source, target, {file.digest for attached in files for file in attached}, progress)
    except BaseException:
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    return [[file for file in attached if pdf_path(target, file.digest).is_file()] for attached in files]


def _seek_all(copy: Review, files: list[list[Attachment]]) -> None:
    """Neither these verdicts nor these attachments are anyone's work, so no merge takes them back."""
    ids = list(copy.ledger.outlines)
    sought = [new_decision(copy, id_, Verdict.INCLUDE, SOUGHT_IN_COPY) for id_ in ids]
    events = [
        copy.event(FILE, file._asdict(), id_, shared=False)
        for id_, attached in zip(ids, files, strict=True)
        for file in attached
    ]
    copy.commit("Blind copy", sought, events=events, undoable=False)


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
