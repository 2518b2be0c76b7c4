"""A reviewer corrects a span, in one place or wherever its words occur."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from picodesk.domain import Progress, Span, UserError, no_progress
from picodesk.pico import Correction, correction_of, repeats

from .._state.corrections import CORRECTION, as_event_data, corrected_spans
from .._state.records import pages
from .._state.review import Review


class Repeats(NamedTuple):
    by_reference: Mapping[int, Sequence[Correction]]
    # References that have the words, but no spans yet to change.
    untagged: int

    @property
    def places(self) -> int:
        return sum(map(len, self.by_reference.values()))


def correct_span(review: Review, ref_id: int, old: Span | None, new: Span | None) -> Correction | None:
    """Without `old` it adds a span, and without `new` it removes one. None if nothing would change."""
    record = review.record(ref_id)
    if old and old not in record.spans:
        raise UserError("That span has changed meanwhile. Pick it again.")
    if new and not 0 <= new.start < new.end <= len(record.reference.text(new.field)):
        raise UserError("A span must cover some of the title or the abstract.")
    if correction := correction_of(record.reference, record.spans, old, new):
        label = "Add a span" if not old else "Change a span" if new else "Remove a span"
        review.commit(label, events=[review.event(CORRECTION, as_event_data([correction]), ref_id)])
    return correction


def find_repeats(review: Review, correction: Correction, *, progress: Progress = no_progress) -> Repeats:
    """Where else the same change would apply. Duplicates follow the record that is shown for them."""
    ledger, phrase = review.ledger, correction.phrase.lower()
    found, untagged = {}, 0
    for page in pages(list(ledger.groups.unique), 500, progress):
        references = {
            id_: reference
            for id_, reference in review.file.library.references(page).items()
            if phrase in reference.title.lower() or phrase in reference.abstract.lower()
        }
        spans = corrected_spans(review.file, ledger, references)
        untagged += len(references) - len(spans)
        for id_, tagged in spans.items():
            if more := list(repeats(correction, references[id_], tagged)):
                found[id_] = more
    return Repeats(found, untagged)


def apply_repeats(review: Review, found: Repeats, *, progress: Progress = no_progress) -> None:
    """As one action, which one Undo takes back."""
    with review.long_action():
        ids = [id_ for id_ in found.by_reference if id_ in review.ledger.outlines]
        action = review.file.log.begin(
            f"Correct spans in {found.places:,} more place{'s' * (found.places != 1)}", undoable=True
        )
        for page in pages(ids, 500, progress):
            events = [review.event(CORRECTION, as_event_data(found.by_reference[id_]), id_) for id_ in page]
            review.file.log.extend(action, events=events)
        review.file.log.reveal([action])
