"""The open report: one of its PDFs, or its abstract while it has none."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFrame, QMenu, QStackedWidget

from picodesk.domain import Record
from picodesk.fulltext import SCAN_NOTICE
from picodesk.query import Node, pdf_hits
from picodesk.review import State
from picodesk.review._full_text import attaching
from picodesk.review._full_text.missing import is_missing, missing_notice
from picodesk.review._state.attachments import Attachment, Quotation, attachments, quotations
from picodesk.review._state.notes import signed_note

from .._attaching.bringing_in import bring_in, choose_pdf_folder, choose_pdfs, dropped_paths, is_pdf_or_folder
from .._browser import Browser
from .._kit.widgets import Offer, button, choice, column, frame, label, row, set_role, shortened, show_text
from .._pdfview.document import Document
from .._pdfview.loader import Loader
from .._pdfview.painting import Marking
from .._pdfview.passage import Passage, widened
from .._pdfview.selecting import PdfView
from .._screening.links import links_of
from .._screening.reader import Reader
from .._wording import STATES, verdict_name
from .find_bar import FindBar
from .marks import PageMarks
from .pdf_tools import PdfTools

_ABSTRACT = "abstract"
_LONGEST_NAME = 60
_LONGEST_LINE = 220


def _first_hit(tree: Node, texts: Mapping[int, str], ref_id: int) -> Passage | None:
    hits = ((page, *hit) for page in sorted(texts) for hit in pdf_hits(tree, texts[page], ref_id))
    return next((Passage((page, start), (page, end)) for page, start, end in hits), None)


class FullTextReader(QFrame):
    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser, self._session, self._review = browser, browser.session, browser.review
        self.file: Attachment | None = None
        self._files: list[Attachment] = []
        self._quoted: list[Quotation] = []
        self._shown_id = 0
        self._marked_for: tuple[object, ...] = ()
        self._searched: tuple[object, ...] = ()
        self.view, self.abstract = PdfView(Loader.of(self._session)), Reader(browser)
        self.find_bar = FindBar(self._session, self.view)
        self.tools = PdfTools(self._session, self.view, self.find_bar.start)
        self._marks = PageMarks(browser, self.view)
        self.standing, self.notice, self.problem = label(), Offer(), Offer(centred=True)
        self.showing = choice("What to read", {})
        self.showing.setProperty("role", "flat")
        self.showing.setMinimumContentsLength(13)
        self.showing.setSizeAdjustPolicy(self.showing.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.quote_button = button(
            "Quote", self.quote, "flat", "Keep the selected passage, with its page (Q)"
        )
        self.controls = frame(row(self.showing, (self.tools, 1), self.quote_button, None, spacing=0))
        self.controls.setContentsMargins(10, 0, 8, 4)
        self._stack = QStackedWidget()
        for page in (self.abstract, self.view, self.problem):
            self._stack.addWidget(page)
        messages = column(self.standing, self.notice, margins=(16, 0, 12, 4), spacing=4)
        self.setLayout(column(messages, self.find_bar, (self._stack, 1), spacing=0))
        for each in (self.standing, self.notice, self.controls):
            each.hide()
        self.setAcceptDrops(True)
        self.view.markings_of = self._markings_of
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._offer_menu)
        self.view.advanced.connect(self._take_in_document)
        self.showing.activated.connect(lambda: self._show_file(self.showing.currentData()))
        browser.opened.connect(self._show)
        self._session.pdfs_copied.connect(browser.reopen)
        self._session.configured.connect(self.view.mark_afresh)

    def scroll_by_page(self, pages: int) -> None:
        (self.view if self.file else self.abstract).scroll_by_page(pages)

    def attach(self) -> None:
        if record := self._browser.record:
            choose_pdfs(self, self._session, record.id)

    def detach(self) -> None:
        if (record := self._browser.record) and (file := self.file):
            with self._session.showing_failures():
                attaching.detach(self._review, record.id, file.digest)
                self._session.announced.emit(f"Removed {file.name} from #{record.id}. Undo brings it back.")

    def quote(self) -> None:
        """A match that was found stands for its sentence."""
        record, document, passage = self._browser.record, self.view.document, self.view.selection
        if not (record and self.file and document and passage and self.view.selected_text):
            self._session.announced.emit("Select a passage of the PDF first, and then quote it.")
            return
        passage = widened(passage, document.texts, by_sentence=passage in self.find_bar.hits)
        with self._session.showing_failures():
            attaching.quote(self._review, record.id, self.file, passage.text(document.texts), *passage)
            self.view.select(None)
            self._session.announced.emit(f"Kept a quotation from p. {passage.start[0] + 1}.")

    def show_quotation(self, quotation: Quotation) -> None:
        if any(file.digest == quotation.digest for file in self._files):
            self._show_file(quotation.digest)
            self.view.reveal(Passage(quotation.start, quotation.end))
        else:
            self._session.announced.emit(f"{quotation.file_name} is no longer attached.")

    def _show(self) -> None:
        record, ledger = self._browser.record, self._review.ledger
        earlier, self._files = self._files, attachments(ledger, record.id) if record else []
        self._quoted = quotations(ledger, record.id) if record else []
        options = {file.digest: shortened(file.name, _LONGEST_NAME) for file in self._files}
        chosen = self.showing.currentData()
        if not record or record.id != self._shown_id:
            chosen = next(iter(options), _ABSTRACT)
        elif self._files != earlier:
            chosen = next(reversed(options), _ABSTRACT)
        self._shown_id = record.id if record else 0
        self.showing.clear()
        for key, name in (options | {_ABSTRACT: "Abstract"}).items():
            self.showing.addItem(name, key)
        self.showing.view().setMinimumWidth(self.showing.view().sizeHintForColumn(0) + 24)
        self._show_file(chosen)
        if record:
            self._show_standing(record)

    def _show_file(self, digest: str) -> None:
        self.showing.setCurrentIndex(self.showing.findData(digest))
        file = self.file = next((file for file in self._files if file.digest == digest), None)
        wanted = (
            attaching.file_of(self._review, file) if file and not is_missing(self._review, file) else None
        )
        if wanted != (self.view.document and self.view.document.file):
            self.find_bar.forget()
            self.view.set_document(wanted and Document(wanted))
        self._take_in_document()

    def _take_in_document(self) -> None:
        file, document = self.file, self.view.document
        if file and not document:
            text = missing_notice(self._review, [file])
            find = partial(choose_pdf_folder, self, self._session)
            self.problem.say(text, "Choose the folder that has it…", find, heading="This PDF is missing")
        elif document and document.problem:
            self.problem.say(document.problem, "Remove it", self.detach, heading="This PDF cannot be read")
        is_readable = bool(document and not document.problem)
        self._stack.setCurrentWidget(self.view if is_readable else self.problem if file else self.abstract)
        self.controls.setVisible(bool(self._files))
        self.tools.setVisible(is_readable)
        self.quote_button.setVisible(is_readable)
        if not is_readable and not self.find_bar.isHidden():
            self.find_bar.leave()
        self._show_notice()
        marked_for = (self._quoted, self._browser.listing.tree, document and document.sections)
        if marked_for != self._marked_for:
            self._marked_for = marked_for
            self.view.mark_afresh()
        self._go_to_search_hit()

    def _go_to_search_hit(self) -> None:
        """Once for each search and file."""
        document, tree = self.view.document, self._browser.listing.tree
        if not (document and document.is_outlined and tree) or (document, tree) == self._searched:
            return
        self._searched = document, tree

        def go_to(hit: Passage | None) -> None:
            if hit and document is self.view.document:
                self.view.reveal(hit)

        find = partial(_first_hit, tree, dict(document.texts), self._shown_id)
        self._session.lookups.ask("first hit in PDF", find, go_to)

    def _show_notice(self) -> None:
        if not self._files:
            text = "No PDF yet. Drop one on this window, or decide without it."
            self.notice.say(text, "Attach a PDF…", self.attach)
        else:
            self.notice.say(f"This PDF {SCAN_NOTICE}" if self.file and not self.file.has_text else "")

    def _show_standing(self, record: Record) -> None:
        standing = self._browser.standing(record.id)
        words, role = STATES[standing.state]
        if standing.state is State.CONFLICT:
            votes = (
                f"{d.reviewer or 'unnamed'}: {verdict_name(d.verdict).lower()}" for d in standing.deciding
            )
            words += f" ({'; '.join(votes)})"
        elif standing.reasons:
            words += f": {standing.reasons[0]}"
        signed = signed_note(self._browser.review.ledger, record.id, self._browser.review.reviewer)
        note = f"Note: {' '.join(signed.split())}" if signed else ""
        set_role(self.standing, role)
        show_text(self.standing, shortened(" · ".join(filter(None, (words, note))), _LONGEST_LINE))

    def _markings_of(self, page: int) -> list[Marking]:
        assert self.view.document and self.file
        quoted = [quotation for quotation in self._quoted if quotation.digest == self.file.digest]
        return [*self._marks.on(self.view.document, page, quoted), *self.find_bar.markings_on(page)]

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if (paths := dropped_paths(event)) and all(map(is_pdf_or_folder, paths)):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        """They are matched as any others are. One that fits no reference is most likely the open report's."""
        bring_in(self, self._session, dropped_paths(event), likely=self._shown_id)

    def _offer_menu(self, at: QPoint) -> None:
        menu, record = QMenu(self), self._browser.record
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, act in (("Keep as a quotation", self.quote), ("Copy", self.view.copy)):
            menu.addAction(text, act).setEnabled(bool(self.view.selection))
        menu.addSeparator()
        for name, address in links_of(record.reference).items() if record else ():
            menu.addAction(f"Open in the browser: {name}", partial(QDesktopServices.openUrl, address))
        menu.addAction("Attach another PDF…", self.attach)
        menu.addAction("Remove this PDF", self.detach)
        menu.popup(self.view.viewport().mapToGlobal(at))
