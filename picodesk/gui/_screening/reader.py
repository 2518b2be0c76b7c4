"""The open reference: title, citation, abstract and what the review knows of it."""

from collections.abc import Collection, Mapping
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QScrollArea

from picodesk.domain import Element, Explanation, Record, Span, Stage, TextField
from picodesk.review._library.editing import edited_fields
from picodesk.review._library.typed_fields import FIELDS
from picodesk.review._state.notes import signed_note
from picodesk.studytype import DESIGN_NAMES

from .._browser import Browser
from .._dialogs.record import ask_for_abstract
from .._kit.widgets import (
    Offer,
    button,
    column,
    counted,
    frame,
    label,
    row,
    set_role,
    shortened,
    show_text,
    tooltip,
)
from .._wording import STATES, citation, likely_designs, title_of
from ..spanview import Mark, SpanEditor, SpanMode
from .links import links_of
from .marks import marks_for, rank_marks

_POINTS = 10.5
_LONGEST_LINE = 400
_LONGEST_LIST = 3000


def _content(record: Record, field: TextField) -> tuple[str, list[Span], bool]:
    text = title_of(record.reference) if field == "title" else record.reference.abstract
    return text, [span for span in record.spans if span.field == field], field == "abstract"


class Reader(QScrollArea):
    def __init__(self, browser: Browser) -> None:
        super().__init__(widgetResizable=True)
        self._browser = browser
        self._shown: Record | None = None
        self._explanation: Explanation | None = None
        self._criteria_marks: Mapping[str, Collection[Mark]] = {}
        self.setAccessibleName("The open reference")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always there, so that a long abstract is laid out once and not again for the narrower width.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.texts: dict[TextField, SpanEditor] = {
            "title": SpanEditor("title"),
            "abstract": SpanEditor("abstract"),
        }
        self.citation, self.standing = label(role="muted", selectable=True), label()
        self.details, self.note = label(role="muted", selectable=True), label(selectable=True)
        self.notice = Offer()
        self.links = {
            name: button(name, partial(self._follow, name), "link") for name in ("DOI", "PubMed", "Web page")
        }
        self._note_card = frame(column(self.note, margins=8), "card")
        page = column(
            self.standing,
            self.texts["title"],
            row((self.citation, 1), *self.links.values(), spacing=2),
            self.notice,
            self._note_card,
            self.texts["abstract"],
            self.details,
            None,
            margins=(20, 8, 12, 16),
        )
        self.setWidget(frame(page, "paper"))
        for each in (self.notice, self._note_card, *self.links.values()):
            each.hide()
        for text in self.texts.values():
            text.ran_out.connect(partial(self._pick_in_other, text))
        browser.opened.connect(self._show)
        browser.coming.connect(self._prepare)
        browser.session.configured.connect(self.restyle)
        self.restyle()

    def restyle(self) -> None:
        preferences = self._browser.session.preferences
        points = _POINTS + preferences.get("view/zoom", 0)
        # Under an application's style sheet, Qt forgets a font that was set with setFont.
        self.texts["abstract"].setStyleSheet(f"SpanText {{ font-size: {points}pt; }}")
        self.texts["title"].setStyleSheet(
            f"SpanText {{ font-size: {points * 1.15:.1f}pt; font-weight: 600; }}"
        )
        chosen = preferences.get("view/spans", "")
        mode = SpanMode(chosen) if chosen in list(SpanMode) else SpanMode.COMPACT
        self.texts["abstract"].set_mode(mode)
        # Labels would make a long title half as tall as a laptop's screen.
        self.texts["title"].set_mode(SpanMode.TINTS if mode is not SpanMode.PLAIN else mode)
        for text in self.texts.values():
            text.set_hidden([each for each in Element if not preferences.get(f"view/{each}", True)])
        self._mark()

    def light_up(self, explanation: Explanation | None) -> None:
        self._explanation = explanation
        self._mark()

    def mark_criteria(self, marks: Mapping[str, Collection[Mark]]) -> None:
        self._criteria_marks = marks
        self._mark()

    def start_correcting(self) -> None:
        """Gives the keyboard to the first span, or to the first word if there is none."""
        for editor in self.texts.values():
            editor.pick(None)
        for editor in self.texts.values():
            if editor.pick_next(1):
                editor.setFocus()
                return
        self.texts["title"].setFocus()
        self.texts["title"].select_word(1)

    def _pick_in_other(self, editor: SpanEditor, step: int) -> None:
        other = self.texts["abstract" if step > 0 else "title"]
        if other is not editor and other.text():
            other.setFocus()
            if not other.pick_next(step):
                other.select_word(step)

    def scroll_by_page(self, pages: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + round(pages * bar.pageStep() * 0.85))

    def _prepare(self, record: Record) -> None:
        for field, editor in self.texts.items():
            editor.prepare(*_content(record, field))

    def _show(self) -> None:
        earlier, record = self._shown, self._browser.record
        self._shown = record
        if not record:
            return
        reference = record.reference
        if not earlier or earlier.id != record.id:
            self._explanation, self._criteria_marks = None, {}
            self.verticalScrollBar().setValue(0)
        for field, editor in self.texts.items():
            text, spans, headings = _content(record, field)
            is_correctable = record.tagged and self._browser.stage is Stage.ABSTRACT
            editor.set_editable(is_correctable and text == reference.text(field))
            if not earlier or (earlier.id, earlier.reference, earlier.spans) != (
                record.id,
                reference,
                record.spans,
            ):
                editor.set_content(text, spans, headings)
        self._mark()
        self.citation.setText(shortened(citation(reference), _LONGEST_LINE))
        addresses = links_of(reference)
        for name, link in self.links.items():
            link.setVisible(name in addresses)
            link.setToolTip(tooltip(addresses[name].toString()) if name in addresses else "")
        tags = f"Tags: {', '.join(record.tags)}" if record.tags else ""
        note = signed_note(self._browser.review.ledger, record.id, self._browser.review.reviewer)
        self.note.setText(shortened("\n".join(filter(None, (note, tags))), _LONGEST_LIST))
        self._note_card.setVisible(bool(self.note.text()))
        self.details.setText(self._details(record))
        self._show_standing(record)
        # Left to itself, Qt would paint the new text in the old one's boxes first, and then again.
        for widget in (self.widget(), self.viewport(), self, self.widget()):
            QCoreApplication.sendPostedEvents(widget, QEvent.Type.LayoutRequest)

    def _mark(self) -> None:
        if record := self._shown:
            for field, text in self.texts.items():
                reasons = rank_marks(self._explanation, record, field) if self._explanation else []
                reasons += self._criteria_marks.get(field, ())
                text.set_marks(reasons + marks_for(self._browser, record, field))

    def _show_standing(self, record: Record) -> None:
        standing = self._browser.session.review.ledger.standing(record.id)
        words, role = STATES[standing.state]
        if record.conflict:
            words += ": " + "; ".join(f"{d.reviewer or 'unnamed'} said {d.verdict}" for d in record.conflict)
        elif record.verdict:
            words += f" by {record.reviewer}" * bool(record.reviewer)
            words += f": {', '.join(record.reasons)}" * bool(record.reasons)
        if self._browser.stage is Stage.FULL_TEXT:
            words, role = f"On its abstract: {words}", "muted"
        set_role(self.standing, role)
        show_text(self.standing, shortened(words, _LONGEST_LINE))
        if head := record.duplicate_of:
            self.notice.say(
                f"A duplicate of #{head}.", "Show that record", lambda: self._browser.reveal(head)
            )
        elif not record.reference.abstract:
            paste = partial(ask_for_abstract, self, self._browser)
            self.notice.say("This reference came without an abstract.", "Paste one in…", paste)
        else:
            self.notice.say(
                "Excluded on its title alone, and it has an abstract now." * standing.offered_again
            )

    def _details(self, record: Record) -> str:
        reference, copies = record.reference, self._browser.session.review.ledger.copies(record.id)
        designs = [f"{DESIGN_NAMES[key]} ({probability:.0%})" for key, probability in likely_designs(record)]
        lists = {
            "Likely design": designs,
            "Keywords": reference.keywords,
            "Publication type": reference.publication_types,
            "Language": [reference.language] * bool(reference.language),
        }
        lines = [
            shortened(f"{name}: {'; '.join(values)}", _LONGEST_LIST)
            for name, values in lists.items()
            if values
        ]
        edited = edited_fields(self._browser.review, record.id)
        facts = [
            f"#{record.id} from {shortened(record.source, _LONGEST_LINE)}",
            counted(len(copies), "duplicate") if copies else "",
            f"edited: {', '.join(FIELDS[name] for name in edited)}" if edited else "",
            "" if record.tagged else "not yet tagged",
        ]
        return "\n".join([*lines, " · ".join(filter(None, facts))])

    def _follow(self, name: str) -> None:
        if self._shown and (address := links_of(self._shown.reference).get(name)):
            QDesktopServices.openUrl(address)
