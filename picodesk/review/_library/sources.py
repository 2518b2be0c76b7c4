"""Changing an import after the event."""

from pathlib import Path
from typing import Any

from picodesk.domain import UserError
from picodesk.report import SourceKind
from picodesk.store import Source, back_up
from picodesk.store._library import DESCRIBED

from .._state.review import Review
from .._state.standing import UNSCREENED
from .._state.typed import storable


def checked(source: Source) -> Source:
    """With what the user has said of it made fit for the file."""
    if source.kind not in list(SourceKind):
        raise UserError(f"An import's kind is one of: {', '.join(SourceKind)}.")
    texts: dict[str, Any] = {
        name: storable(getattr(source, name), "A search's description") for name in DESCRIBED
    }
    return source._replace(**texts)


def read_strategy(path: Path) -> str:
    """A text file, in whichever encoding it was saved."""
    from picodesk.formats._parsing.archives import unpack

    text = "".join(line for file in unpack(path, "", lambda _: True) for line in file.lines())
    if "\0" in text:
        raise UserError(f"{path.name} is not plain text. Save the strategy as a text file.")
    return text


def source_with_id(review: Review, source_id: int) -> Source:
    for source in review.ledger.sources:
        if source.id == source_id:
            return source
    raise UserError(f"{review.path} has no import with the id {source_id}.")


def describe_source(review: Review, source_id: int, name: str, kind: str, search_date: str) -> None:
    source = source_with_id(review, source_id)
    save_description(review, source._replace(database=name, kind=kind, search_date=search_date))


def save_description(review: Review, source: Source) -> None:
    review.file.library.describe_source(checked(source))
    review.sync()


def title_added(review: Review, source: Source) -> str:
    """Of a reference that was added by hand, which is an import of its own. Empty for a file."""
    ids = review.file.library.ids_of_source(source.id) if source.is_by_hand else []
    return "".join(review.titles(ids).values())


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
