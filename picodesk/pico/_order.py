"""The one order in which a record's spans are listed."""

from collections.abc import Iterable

from picodesk.domain import Span


def in_reading_order(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The title first, and a span before those inside it."""
    return tuple(sorted(spans, key=lambda s: (s.field != "title", s.start, -s.end, s.type or "", s.element)))
