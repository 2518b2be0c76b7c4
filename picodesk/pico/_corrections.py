"""A reviewer's changes to spans, in a form that outlives the model and the text that they were made on."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from picodesk.domain import Reference, Span, TextField

from ._order import in_reading_order

_CONTEXT = 24
# In another text, the words must have this many of the same characters around them to be the same place.
_LEAST_SHARED_CONTEXT = 8
_FIELDS: tuple[TextField, ...] = ("title", "abstract")


class Edit(NamedTuple):
    is_added: bool
    span: Span


@dataclass(frozen=True, slots=True)
class Correction:
    """Edits to one stretch of text, quoted so that it can be found in a duplicate or an edited text."""

    edits: tuple[Edit, ...]
    phrase: str
    before: str
    after: str

    @property
    def field(self) -> TextField:
        return self.edits[0].span.field

    @property
    def start(self) -> int:
        return min(edit.span.start for edit in self.edits)


def correction_of(
    reference: Reference, spans: Sequence[Span], old: Span | None, new: Span | None
) -> Correction | None:
    """What turns `old` into `new`: without `old` it adds, and without `new` it removes."""
    edits = tuple(_edits(spans, old, new))
    # To mark a sample size again is to vouch for it.
    vouches = new and new.type == "sample-size" and not any(span.corrected and span == new for span in spans)
    if edits and (vouches or set(_edited(reference, spans, edits)) != set(spans)):
        return _quoted(reference, edits)
    return None


def corrected(
    reference: Reference, spans: Sequence[Span], corrections: Iterable[Correction]
) -> tuple[Span, ...]:
    """The tagger's spans after the corrections, oldest first. One whose words are gone is passed over."""
    for correction in corrections:
        if (start := _place(reference.text(correction.field), correction)) is not None:
            spans = _edited(reference, spans, _moved(correction, correction.field, start))
    return tuple(spans)


def repeats(correction: Correction, reference: Reference, spans: Sequence[Span]) -> Iterator[Correction]:
    """The same change at each other place in this reference that has the phrase and needs the change."""
    for field in _FIELDS:
        for found in _occurrences(correction.phrase, reference.text(field)):
            edits = _moved(correction, field, found.start())
            near = [s for s in spans if s.field == field and s.start < found.end() and found.start() < s.end]
            if _suits(edits, near) and set(_edited(reference, near, edits)) != set(near):
                yield _quoted(reference, edits)


def _suits(edits: Sequence[Edit], near: Sequence[Span]) -> bool:
    """A repeat leaves alone what the reviewer drew, and a longer span of which the phrase is only a part."""
    removed = {span for is_added, span in edits if not is_added}
    elements = {span.element for _, span in edits}
    if not removed <= set(near) or any(span.corrected and span.element in elements for span in near):
        return False
    return not any(
        other not in removed
        and other.element is span.element
        and (other.start < span.start or span.end < other.end)
        for is_added, span in edits
        if is_added and not span.type
        for other in near
        if not other.type
    )


def _edits(spans: Sequence[Span], old: Span | None, new: Span | None) -> Iterator[Edit]:
    if old is None or new is None:
        yield from (Edit(span is new, span) for span in (old, new) if span)
        return
    filling = [span for span in spans if span.type and replace(span, type=None) == old]
    if new.element is not old.element:
        yield from (Edit(False, old), Edit(True, new))
    elif (new.start, new.end) != (old.start, old.end):
        yield from (Edit(False, old), Edit(True, new))
        yield from (Edit(True, replace(new, type=span.type)) for span in filling)
    elif new.type:
        yield from [Edit(False, old)] * bool(old.type and new.type != "control")
        yield Edit(True, new)
    else:
        yield from (
            Edit(False, span)
            for span in ([old] if old.type else filling)
            if old.type or span.type != "control"
        )


def _edited(reference: Reference, spans: Sequence[Span], edits: Sequence[Edit]) -> tuple[Span, ...]:
    text, result = reference.text(edits[0].span.field), list(spans)
    for is_added, span in edits:
        drawn = replace(span, corrected=True)
        if not is_added:
            result = [
                part for s in result for part in (_without(s, span, text) if s.type == span.type else [s])
            ]
        elif not span.type:
            result = [s for s in result if s.type or not _overlap(s, span)] + [drawn]
        else:
            # A comparator is also a drug or an operation, but no word has two of the other types.
            rivals = [s for s in result if s.type and (s.type == "control") == (span.type == "control")]
            parents = [s for s in result if not s.type and _overlap(s, span)]
            start, end = min(s.start for s in [span, *parents]), max(s.end for s in [span, *parents])
            parent = replace(drawn, start=start, end=end, type=None)
            result = [part for s in result for part in (_without(s, span, text) if s in rivals else [s])]
            if parents != [parent]:
                result = [s for s in result if s not in parents] + [parent]
            result.append(drawn)
    outer = [span for span in result if not span.type]
    inner = (
        replace(span, start=max(span.start, parent.start), end=min(span.end, parent.end))
        for span in result
        if span.type
        for parent in outer
        if _overlap(span, parent)
    )
    return in_reading_order(dict.fromkeys([*outer, *inner]))


def _overlap(first: Span, second: Span) -> bool:
    same_layer = (first.field, first.element) == (second.field, second.element)
    return same_layer and first.start < second.end and second.start < first.end


def _without(span: Span, cut: Span, text: str) -> Iterator[Span]:
    """The words of `span` that `cut` leaves. A later model's span may reach past a removal."""
    if not _overlap(span, cut):
        yield span
        return
    for start, end in ((span.start, cut.start), (cut.end, span.end)):
        if letters := [at for at in range(start, end) if text[at].isalnum()]:
            yield replace(
                span,
                start=start if start == span.start else letters[0],
                end=end if end == span.end else letters[-1] + 1,
            )


def _quoted(reference: Reference, edits: tuple[Edit, ...]) -> Correction:
    text = reference.text(edits[0].span.field)
    start, end = min(span.start for _, span in edits), max(span.end for _, span in edits)
    return Correction(
        edits, text[start:end], text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    )


def _moved(correction: Correction, field: TextField, start: int) -> tuple[Edit, ...]:
    shift = start - correction.start
    return tuple(
        Edit(is_added, replace(span, field=field, start=span.start + shift, end=span.end + shift))
        for is_added, span in correction.edits
    )


def _occurrences(phrase: str, text: str) -> Iterator[re.Match[str]]:
    """As whole words, in any case. Each is as long as the phrase, so that offsets within it still hold."""
    return re.finditer(rf"(?<![\w-]){re.escape(phrase)}(?![\w-])", text, re.IGNORECASE)


def _same_start(first: str, second: str) -> int:
    return next(
        (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b),
        min(len(first), len(second)),
    )


def _place(text: str, correction: Correction) -> int | None:
    quote = correction.before + correction.phrase + correction.after
    if text.startswith(quote, correction.start - len(correction.before)):
        return correction.start
    before, after = correction.before[::-1].lower(), correction.after.lower()

    def shared(found: re.Match[str]) -> int:
        left = text[max(0, found.start() - _CONTEXT) : found.start()][::-1].lower()
        right = text[found.end() : found.end() + _CONTEXT].lower()
        return _same_start(left, before) + _same_start(right, after)

    places = re.finditer(re.escape(correction.phrase), text, re.IGNORECASE)
    best = max(
        places, key=lambda found: (shared(found), -abs(found.start() - correction.start)), default=None
    )
    return best.start() if best and shared(best) >= min(_LEAST_SHARED_CONTEXT, len(before + after)) else None
