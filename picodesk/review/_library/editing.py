"""Changing a reference by hand."""

from dataclasses import replace

from .._state.review import Review
from .._state.typed import storable


def paste_abstract(review: Review, ref_id: int, abstract: str) -> None:
    from picodesk.duplicates import completeness

    edited = replace(review.record(ref_id).reference, abstract=storable(abstract, "An abstract"))
    review.take_in(review.file.library.set_abstract(ref_id, edited.abstract, completeness(edited)))
