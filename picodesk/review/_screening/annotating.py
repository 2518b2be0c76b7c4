"""Writing notes and tags."""

from collections.abc import Sequence

from picodesk.store import NOTE, TAG, Event

from .._state.notes import note_parts
from .._state.review import Review
from .._state.typed import storable, storable_list


def annotate(
    review: Review, ref_id: int, note: str, tags: Sequence[str] = (), *, undoable: bool = False
) -> None:
    """Replaces the note and tags of the whole group. Unless asked, undo passes over it, as scripts expect."""
    review.check_ids([ref_id])
    if events := annotation_events(review, review.ledger.head(ref_id), note, tags):
        review.commit(f"Note on #{ref_id}", events=events, undoable=undoable)


def annotation_events(review: Review, head: int, note: str, tags: Sequence[str]) -> list[Event]:
    """Only what differs is logged, so the rest stays with its own record and author."""
    return _note_events(review, head, storable(note, "A note")) + _tag_events(
        review, head, storable_list(tags, "A tag")
    )


def _note_events(review: Review, head: int, note: str) -> list[Event]:
    parts, rest = note_parts(review.ledger, head), f"{note}\n" if note else ""
    kept = 0
    while kept < len(parts) and (parts[kept].text is None or rest.startswith(f"{parts[kept].text}\n")):
        rest = rest if parts[kept].text is None else rest.removeprefix(f"{parts[kept].text}\n")
        kept += 1
    gone = [part.event for part in parts[kept:]]
    data = {"text": rest.removesuffix("\n")} if rest else {}
    return [review.event(NOTE, data, head, replacing=gone)] if data or gone else []


def _tag_events(review: Review, head: int, tags: Sequence[str]) -> list[Event]:
    present = review.ledger.events.about(review.ledger.members(head), TAG)
    names, wanted = {event.data["name"] for event in present}, set(tags)
    gone = [event for event in present if event.data["name"] not in wanted]
    added = [review.event(TAG, {"name": tag}, head) for tag in tags if tag not in names]
    return added + [review.event(TAG, {}, head, replacing=gone)] * bool(gone)
