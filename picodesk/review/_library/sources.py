"""Changing an import after the event."""

from picodesk.domain import UserError
from picodesk.report import SourceKind
from picodesk.store import back_up

from .._state.review import Review
from .._state.standing import UNSCREENED
from .._state.typed import storable


def describe_source(review: Review, source_id: int, name: str, kind: str, search_date: str) -> None:
    if kind not in list(SourceKind):
        raise UserError(f"An import's kind is one of: {', '.join(SourceKind)}.")
    review.file.library.describe_source(source_id, storable(name), kind, storable(search_date))
    review.sync()


def decided_in_source(review: Review, source_id: int) -> int:
    ledger = review.ledger
    return len(ledger.heads(review.file.library.ids_of_source(source_id)) - ledger.in_state(UNSCREENED))


def remove_source(review: Review, source_id: int) -> None:
    """After a backup, since this cannot be undone. A group that another import shares keeps its verdict."""
    with review.long_action():
        for source in review.ledger.sources:
            if source.id == source_id:
                back_up(review.path)
                review.file.log.set_state(source.action_id, "removed")
