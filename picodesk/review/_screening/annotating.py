"""Writing notes and tags."""

from collections import Counter
from collections.abc import Sequence

from picodesk.store import NOTE, TAG, Event

from .._state.ledger import Ledger
from .._state.notes import annotation, annotations, note_parts
from .._state.review import Review
from .._state.typed import storable, storable_list


def annotate(
    review: Review, ref_id: int, note: str, tags: Sequence[str] = (), *, undoable: bool = False
) -> None:
    """Replaces the note and tags of the whole group. Unless asked, undo passes over it, as scripts expect."""
    review.check_ids([ref_id])
    if events := annotation_events(review, review.ledger.head(ref_id), note, tags):
        review.commit(f"Note on #{ref_id}", events=events, undoable=undoable)


def tag_counts(ledger: Ledger, ids: Sequence[int] | None = None) -> Counter[str]:
    """How many references have each tag: of these, or of all."""
    found = annotations(ledger)
    heads = found.keys() if ids is None else ledger.heads(ids) & found.keys()
    return Counter(tag for head in heads for tag in found[head].tags)


def tagged_with(ledger: Ledger, name: str) -> list[int]:
    return [head for head, found in annotations(ledger).items() if name in found.tags]


def change_tags(
    review: Review, ids: Sequence[int], add: Sequence[str] = (), remove: Sequence[str] = ()
) -> int:
    """As one action. Each reference keeps its other tags. Returns how many references changed."""
    review.check_ids(ids)
    added, removed = storable_list(add, "A tag"), set(storable_list(remove, "A tag"))
    changed = {}
    for head in sorted(review.ledger.heads(ids)):
        kept = [tag for tag in annotation(review.ledger, head).tags if tag not in removed]
        if events := _tag_events(review, head, list(dict.fromkeys((*kept, *added)))):
            changed[head] = events
    if changed:
        which = f"#{min(changed)}" if len(changed) == 1 else f"{len(changed):,} references"
        review.commit(f"Tags of {which}", events=[event for each in changed.values() for event in each])
    return len(changed)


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
