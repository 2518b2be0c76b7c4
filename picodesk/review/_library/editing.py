"""Correcting a reference by hand. Each edit is logged with what it replaced, so the original is kept."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from picodesk.domain import Reference, UserError
from picodesk.store._edits import EDIT

from .._state.review import Review
from .typed_fields import FIELDS, texts_of, with_texts


def edit_reference(review: Review, ref_id: int, texts: Mapping[str, str], *, undoable: bool = True) -> bool:
    """`texts` are as typed, by the names of `FIELDS`. Returns whether anything changed."""
    review.check_ids([ref_id])
    old, imported = review.record(ref_id).reference, as_imported(review, ref_id)
    new = with_texts(old, texts, imported)
    if not new.title and imported.title:
        raise UserError("A reference needs its title.")
    names = [name for name in FIELDS if getattr(old, name) != getattr(new, name)]
    if names:
        data = {"before": _values(old, names), "after": _values(new, names)}
        event = review.event(EDIT, data, ref_id, shared=False)
        review.commit(f"Edit #{ref_id}", events=[event], undoable=undoable)
    return bool(names)


def paste_abstract(review: Review, ref_id: int, abstract: str) -> None:
    """Undo passes over it, as scripts expect."""
    edit_reference(review, ref_id, {"abstract": abstract}, undoable=False)


def as_imported(review: Review, ref_id: int) -> Reference:
    before: dict[str, Any] = {}
    for event in review.ledger.events.about([ref_id], EDIT):
        before = event.data["before"] | before
    values: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in before.items()}
    return replace(review.record(ref_id).reference, **values)


def edited_fields(review: Review, ref_id: int) -> list[str]:
    """Those that are not as they were imported."""
    if ref_id not in review.ledger.edits:
        return []
    now, then = texts_of(review.record(ref_id).reference), texts_of(as_imported(review, ref_id))
    return [name for name in FIELDS if now[name] != then[name]]


def _values(reference: Reference, names: list[str]) -> dict[str, object]:
    return {name: getattr(reference, name) for name in names}
