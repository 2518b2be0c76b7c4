"""A corpus's labels, moved onto the words that the tagger reads."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from picodesk.domain import Element
from picodesk.tagger import Labels, Model, Passage, Target, TokenSpan

from ._corpus import Document, Mark

Example = tuple[Passage, Target]


def examples(model: Model, documents: Iterable[Document], guideline: int = 0) -> list[tuple[Passage, Labels]]:
    return [
        (passage, _labels(document, passage, guideline))
        for document in documents
        for passage in model.passages(document.title, document.abstract)
    ]


def _labels(document: Document, passage: Passage, guideline: int) -> Labels:
    offsets = {field: document.offset(field) for field in ("title", "abstract")}
    shifts = [offsets[passage.field_at(position)] for position in range(len(passage.words))]
    starts = [start + shift for (start, _), shift in zip(passage.extents, shifts, strict=True)]
    ends = [end + shift for (_, end), shift in zip(passage.extents, shifts, strict=True)]

    def on_words(marks: Iterable[Mark]) -> list[TokenSpan]:
        spans = (
            TokenSpan(bisect_right(ends, mark.start), bisect_left(starts, mark.end), mark.element, mark.type)
            for mark in marks
        )
        return [span for span in spans if span.start < span.end]

    untyped = [mark for mark in document.marks if mark.type is None and mark.element not in document.typed]
    lost = [
        mark._replace(start=max(mark.start, gap.start), end=min(mark.end, gap.end))
        for gap in document.lost
        for mark in document.marks
        if mark.type is None and mark.element is gap.element and mark.element in document.typed
        if mark.start < gap.end and gap.start < mark.end
    ]
    # A word learns one type. A comparator that has another is found by its wording instead.
    marks = sorted(document.marks, key=lambda mark: mark.type != "control")
    skipped = [
        Mark(0, len(document.text), element) for element in Element if element not in document.labelled
    ]
    unread = on_words([*document.unread, *skipped])
    return Labels(on_words(marks), on_words(untyped + lost), unread, guideline)
