"""A report's title and abstract, beside a table that it explains."""

from PySide6.QtWidgets import QFrame

from picodesk.domain import Element, Record, TextField
from picodesk.review._studies.listing import Report

from .._kit.widgets import column, frame, label, scrolling, shortened, show_text
from .._session import Session
from .._wording import citation, title_of
from ..spanview import SpanMode, SpanText

_LONGEST_CITATION = 400


class ReportPane(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.record: Record | None = None
        self.texts: dict[TextField, SpanText] = {"title": SpanText(), "abstract": SpanText()}
        self.texts["title"].setStyleSheet("SpanText { font-weight: 600; }")
        for text in self.texts.values():
            text.set_mode(SpanMode.TINTS)
        self._citation, self._quotations = label(role="muted", selectable=True), label(selectable=True)
        parts = self.texts["title"], self._citation, self._quotations, self.texts["abstract"]
        self._area = scrolling(frame(column(*parts, None, margins=12), "paper"), "The report")
        self.setProperty("role", "card")
        self.setLayout(column(self._area, margins=3))

    def show_report(self, report: Report | None, only: Element | None = None) -> None:
        """With `only`, no other element's spans are marked."""
        earlier = self.record
        self.record = record = next(self._session.review.records([report.id] if report else []), None)
        self._area.setVisible(bool(record))
        if not report or not record:
            return
        reference = record.reference
        contents = {"title": title_of(reference), "abstract": reference.abstract or "It has no abstract."}
        for field, text in self.texts.items():
            spans = [span for span in record.spans if span.field == field]
            text.set_content(contents[field], spans, headings=field == "abstract")
            text.set_hidden(set(Element) - {only} if only else ())
        self._citation.setText(f"#{record.id} · {shortened(citation(reference), _LONGEST_CITATION)}")
        show_text(self._quotations, "\n".join(report.quotations))
        if not earlier or earlier.id != record.id:
            self._area.verticalScrollBar().setValue(0)
