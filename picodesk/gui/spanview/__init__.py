"""Text with nested, labelled PICO spans, and the colours and names that go with them."""

from ._colours import element_colour
from ._colours import element_tint as element_tint
from ._editing import EDITING_KEYS as EDITING_KEYS
from ._editing import LABELS as LABELS
from ._editing import SpanEditor as SpanEditor
from ._labels import span_label
from ._labels import type_name as type_name
from ._marks import Mark, MarkKind, mark_formats
from ._marks import mark_colour as mark_colour
from ._page import SpanMode
from ._widget import SpanText

__all__ = ["Mark", "MarkKind", "SpanMode", "SpanText", "element_colour", "mark_formats", "span_label"]
