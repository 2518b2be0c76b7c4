"""Undo and redo, of whatever kind of action was the latest."""

from typing import NamedTuple

from .._state.review import Review


class Undone(NamedTuple):
    label: str
    # The records now shown for the references whose decisions it changed.
    ids: tuple[int, ...]


def undo_labels(review: Review) -> tuple[str, str]:
    """What undo and redo would take back and bring back. Empty where there is nothing."""
    done, undone = review.file.log.last_done(), review.file.log.last_undone()
    return done.label if done else "", undone.label if undone else ""


def undo_or_redo(review: Review, *, again: bool = False) -> Undone | None:
    """Undoes the latest action or, with `again`, redoes it. None if there is none."""
    with review.acting():
        if not (action := review.file.log.redo() if again else review.file.log.undo()):
            return None
        decided = review.ledger.actions.get(action.id, ())
        review.take_in(action.id)
    ledger = review.ledger
    heads = dict.fromkeys(map(ledger.head, ledger.actions.get(action.id, decided)))
    return Undone(action.label, tuple(head for head in heads if head in ledger.outlines))


def undo(review: Review) -> tuple[int, ...]:
    """Returns the references whose decisions were undone."""
    return undone.ids if (undone := undo_or_redo(review)) else ()


def redo(review: Review) -> tuple[int, ...]:
    return redone.ids if (redone := undo_or_redo(review, again=True)) else ()
