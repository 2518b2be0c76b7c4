"""The Full texts page: the same three columns as for abstracts, with the PDF in the reader."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from picodesk.review import State, View

from .._attaching.bringing_in import choose_pdfs
from .._kit.widgets import button, column, counted, frame, label
from .._screening.criteria_panel import CriteriaPanel
from .._screening.page import Columns
from .._screening.reading_frame import ReadingFrame
from .._screening.search_advice import explain_no_match
from .._screening.side_panels import SummaryPanel
from .._session import Session
from .browser import FullTextBrowser
from .main_reason import ask_for_main_reason
from .quotations import QuotationsPanel
from .reader import FullTextReader
from .sought import list_sought


def _captioned(panel: QWidget, caption: str) -> QWidget:
    return frame(column(column(label(caption, "muted"), margins=(12, 12, 12, 0)), (panel, 1), spacing=0))


class FullTextPane(ReadingFrame):
    def __init__(self, browser: FullTextBrowser) -> None:
        reader = FullTextReader(browser)
        panels = {
            "Criteria": _captioned(
                CriteriaPanel(browser), "Listed: matches in the abstract. Those in the PDF are underlined."
            ),
            "Summary": _captioned(SummaryPanel(browser), "From the abstract."),
            "Quotations": QuotationsPanel(browser, reader.show_quotation),
        }
        super().__init__(browser, reader, panels, "view/full-text-panel")
        self.reader = reader
        self.wide = button("Wide", None, "flat", "Give the PDF the whole window (V)")
        self.wide.setCheckable(True)
        self.tools.insertWidget(self.tools.count() - len(panels), self.wide)
        self.above_reader.addWidget(reader.controls)

    def scroll_by_page(self, pages: int) -> None:
        self.reader.scroll_by_page(pages)

    def zoom(self, steps: int) -> None:
        (self.reader.tools.zoom if self.reader.file else super().zoom)(steps)

    def explain_empty_list(self) -> None:
        browser, stage = self._browser, self._browser.review.ledger.full_texts
        if not stage.candidates:
            text = "A report comes here once you include its abstract, or mark it Maybe, on the Screen page."
            self.empty.say(text, heading="No full texts are sought yet")
        elif browser.listing.tree:
            advice = "Try fewer words. To look in the PDFs, write fulltext: before a word."
            explain_no_match(self.empty, browser, advice)
        elif browser.shown.view != View.QUEUE:
            back = partial(browser.select, view=View.QUEUE)
            self.empty.say("No report is in this list now.", "Go to To assess", back, heading="Nothing here")
        elif skipped := stage.counts[State.SKIPPED]:
            onwards = partial(browser.select, view=View.SKIPPED)
            text = f"You set aside {counted(skipped, 'report')}."
            self.empty.say(text, "Assess the skipped", onwards, heading="Nearly done")
        else:
            text = "Go on to the Studies page for the evidence table, or write the report."
            included = partial(browser.select, view=View.INCLUDED)
            self.empty.say(text, "See the included", included, heading="Every report has a decision")


class FullTextPage(Columns):
    browser: FullTextBrowser
    reading: FullTextPane

    def __init__(self, session: Session) -> None:
        browser = FullTextBrowser(session)
        attach = button(
            "Attach PDFs…", lambda: choose_pdfs(self, session), tip="Or drop them, or their folder"
        )
        sought = button(
            "Find the rest…", lambda: list_sought(self, session), tip="The reports with no PDF yet"
        )
        buttons = frame(column(attach, sought, margins=8, spacing=6))
        super().__init__(browser, FullTextPane(browser), under_sidebar=buttons)
        self.lists.search.setPlaceholderText("Search, as in  fulltext:blinded")
        self.reading.wide.toggled.connect(self._widen)
        browser.redirected.connect(lambda: self.reading.wide.setChecked(False))
        browser.opened.connect(self._return_to_empty_list)
        browser.reason_wanted.connect(partial(ask_for_main_reason, self, browser))

    def _widen(self, is_wide: bool) -> None:
        self.set_lists_shown(not is_wide)
        self.setFocusProxy(self.reading.reader.view if is_wide else self.lists.list)
        self.setFocus()

    def _return_to_empty_list(self) -> None:
        """Left to Qt, the keyboard would pass from the PDF to the Undo button."""
        if not self.browser.record:
            self.reading.wide.setChecked(False)
            if (focus := self.focusWidget()) and self.reading.isAncestorOf(focus):
                self.setFocus()

    def start_finding(self) -> None:
        """In the PDF or, if none is on show, in the list."""
        if self.reading.reader.view.isVisible():
            self.reading.reader.find_bar.start()
        else:
            self.start_searching()

    def start_searching(self, in_form: bool = False) -> None:
        self.reading.wide.setChecked(False)
        super().start_searching(in_form)

    def showEvent(self, event: QShowEvent) -> None:
        self.browser.set_on_show(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.browser.set_on_show(False)
