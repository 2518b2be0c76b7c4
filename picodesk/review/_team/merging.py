"""Brings a colleague's work back. Where verdicts differ, a conflict opens; nothing is overruled."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from picodesk.domain import Progress, Stage, UserError, no_progress
from picodesk.store import NOTE, SOUGHT_IN_COPY, TAG, WITHDRAWN, Event, Link, Route
from picodesk.store._edits import EDIT

from .._state.attachments import FILE, QUOTATION, all_attachments
from .._state.corrections import CORRECTION
from .._state.ledger import Ledger
from .._state.notes import annotation
from .._state.pdf_folder import carry_pdfs, pdf_folder, pdf_path
from .._state.records import pages
from .._state.review import Review
from .._state.standing import UNSCREENED, State, standing_of, was_read
from .._state.studies import STUDY
from .._state.typed import storable
from .agreement import plain_name
from .news import WholeLog, new_decisions, new_events, whole_log

MERGE = "merge"
_WORTH_TELLING = {
    FILE: "PDFs",
    QUOTATION: "quotations",
    CORRECTION: "span corrections",
    STUDY: "links of a report to a study",
}


class MergeReport(NamedTuple):
    decisions: int
    notes: int
    # Decisions on references that this review does not hold.
    left_out: int
    open_conflicts: int

    def __str__(self) -> str:
        text = f"New decisions: {self.decisions:,}. New notes: {self.notes:,}."
        text += f" Open conflicts: {self.open_conflicts:,}."
        if self.left_out:
            text += (
                f" Decisions left out, because this review does not hold their references: {self.left_out:,}."
            )
        return text


class Merged(NamedTuple):
    report: MergeReport
    # What else came, and what the reviewer should see to.
    remarks: list[str]

    def __str__(self) -> str:
        return "\n".join([str(self.report), *self.remarks])


class SameName(UserError):
    """A blind copy was screened under a name that has also screened here."""


def merge(review: Review, path: Path, *, progress: Progress = no_progress) -> MergeReport:
    return take_back(review, path, "", progress=progress).report


def take_back(
    review: Review, path: Path, reviewer: str | None, *, progress: Progress = no_progress
) -> Merged:
    """What was done in that file is put down to `reviewer`, at this merge and at later ones.

    If that is empty the file's own names stand. If it is None they do too, unless one raises `SameName`.
    """
    review.refuse_to_overwrite(path)
    with Review(path, read_only=True) as other, review.long_action():
        if other.settings.lineage != review.settings.lineage:
            raise UserError(
                f"{path} belongs to another review: it is not a copy of {review.path.name}. "
                "A second reviewer starts from a blind copy."
            )
        other.file.check_integrity()
        before, ours = review.ledger, {key: id_ for id_, key in _uuids(review).items()}
        here = {id_: ours[key] for id_, key in _uuids(other).items() if key in ours}
        our_log, name = whole_log(review), _name_for(review, other, reviewer)
        their_log = _signed(whole_log(other), name) if name else whole_log(other)
        decisions, differences = new_decisions(our_log, their_log, here)
        events = new_events(our_log, their_log, here | {0: 0})
        links = _new_suggestions(before, other, here)
        missing = _bring_pdfs(review, other, here, progress)
        if decisions or events or links:
            names = sorted({d.reviewer for d in decisions} - {""})
            data = {"copy": other.settings.uuid, "file": storable(path.name), "reviewers": names, "as": name}
            action = review.file.log.begin(f"Merge {storable(path.name)}", undoable=True)
            review.file.log.extend(action, links=links, events=[*events, review.event(MERGE, data)])
            for page in pages(decisions, 500, progress):
                review.file.log.extend(action, page)
            review.file.log.reveal([action])
        known = {event.uuid for event in our_log.events}
        edited_there = len({e.ref_id for e in other.ledger.events.of_kind(EDIT) if e.uuid not in known})
        left_out = sum(
            here.keys().isdisjoint(other.ledger.members(id_))
            for stage in Stage
            for id_, standing in other.ledger.at(stage).standings.items()
            if any(d.route != SOUGHT_IN_COPY for d in standing.deciding)
        )
    after = review.ledger
    annotated = after.heads(event.ref_id for event in events if event.kind in (NOTE, TAG, WITHDRAWN))
    notes = sum(annotation(before, id_) != annotation(after, id_) for id_ in annotated)
    conflicts = sum(after.at(stage).counts[State.CONFLICT] for stage in Stage)
    counts = _arrivals(before, after, events) | {
        "Pairs that they took for duplicates, to check on the Duplicates page": len(links),
        "References whose citation or abstract they edited, which stay as they are here": edited_there,
    }
    remarks = [f"{what}: {count:,}." for what, count in counts.items() if count]
    if missing:
        remarks.append(
            f"PDFs that did not come with the file: {missing:,}. Ask for the folder {pdf_folder(path).name}, "
            "put it beside the file, and merge again."
        )
    return Merged(MergeReport(differences, notes, left_out, conflicts), remarks)


def _uuids(review: Review) -> dict[int, str]:
    """A record of a removed import counts while its group has another."""
    ledger = review.ledger
    return {
        id_: key for id_, key in review.file.library.uuids().items() if ledger.head(id_) in ledger.outlines
    }


def _name_for(review: Review, other: Review, given: str | None) -> str:
    """Empty where the other file's own names stand."""
    earlier = [e for e in review.ledger.events.of_kind(MERGE) if e.data["copy"] == other.settings.uuid]
    if given or earlier:
        return storable(given or earlier[-1].data.get("as", ""), "A name")
    if given is None and other.settings.copy_of:
        ours = set(map(plain_name, _screeners(review.ledger)))
        for name in _screeners(other.ledger):
            if plain_name(name) in ours:
                raise SameName(f"{other.path.name} was screened under the name {name}, as this review was.")
    return ""


def _screeners(ledger: Ledger) -> set[str]:
    logged = (d for stage in Stage for decisions in ledger.at(stage).decisions.values() for d in decisions)
    return {d.reviewer for d in logged if was_read(d) and not d.merged and d.route != Route.IMPORT}


def _signed(log: WholeLog, name: str) -> WholeLog:
    """What that file itself had from elsewhere keeps its names."""
    return log._replace(
        decisions=[
            d if d.merged or d.route == Route.IMPORT else d._replace(reviewer=name) for d in log.decisions
        ],
        events=[event if event.merged else event._replace(author=name) for event in log.events],
    )


def _bring_pdfs(review: Review, other: Review, here: Mapping[int, int], progress: Progress) -> int:
    """Before the log names them, as when attaching. Returns how many are in neither folder."""
    lacking = {
        file.digest
        for head, files in all_attachments(other.ledger).items()
        if not here.keys().isdisjoint(other.ledger.members(head))
        for file in files
        if not pdf_path(review.path, file.digest).is_file()
    }
    return carry_pdfs(other.path, review.path, lacking, progress)


def _arrivals(before: Ledger, after: Ledger, events: Sequence[Event]) -> dict[str, int]:
    new = {event.uuid for event in events}
    came = {
        f"New {what}": sum(event.uuid in new for event in after.events.of_kind(kind))
        for kind, what in _WORTH_TELLING.items()
    }
    uncounted = len(_set_aside(after) - _set_aside(before))
    return came | {"Full-text decisions that do not count, because the abstract is not included": uncounted}


def _set_aside(ledger: Ledger) -> set[int]:
    """The reports that have a full-text verdict and are not sought."""
    stage = ledger.full_texts
    unsought = (head for head in ledger.heads(stage.decisions) if not stage.is_candidate(head))
    histories = ((head, stage.history(head)) for head in unsought)
    return {head for head, past in histories if past and standing_of(past, True).state not in UNSCREENED}


def _new_suggestions(ledger: Ledger, other: Review, here: Mapping[int, int]) -> list[Link]:
    linked = {frozenset((link.ref_id, link.other_id)) for link in ledger.links}
    joins = (k for k in other.ledger.links if k.kind == "join" and k.ref_id in here and k.other_id in here)
    return [
        Link("suggest", first, second, "The other reviewer took these for duplicates")
        for first, second in ((here[link.ref_id], here[link.other_id]) for link in joins)
        if ledger.head(first) != ledger.head(second) and frozenset((first, second)) not in linked
    ]
