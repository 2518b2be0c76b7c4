"""The controls for the open PDF: sections, page, zoom and find."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QSpinBox

from picodesk.fulltext import Heading, Section

from .._kit.widgets import button, label, number, row
from .._pdfview.selecting import PdfView
from .._session import Session

_ZOOMS = (0.5, 0.65, 0.8, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0, 2.5, 3.0)
_ZOOM_KEY = "view/pdf-zoom"
_ABOVE_HEADING_POINTS = 8


class PdfTools(QFrame):
    def __init__(self, session: Session, view: PdfView, find: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._view = session, view
        self._last_heading: Heading | None = None
        self.jumps = {
            section: button(section, partial(self.go_to_section, section), "flat", f"Go to {section} ({key})")
            for section, key in ((Section.METHODS, "G"), (Section.RESULTS, "Shift+G"))
        }
        self.sections = button("Sections", None, "flat", "Every section that was found")
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list_sections)
        self.sections.setMenu(self._menu)
        self.page, self._pages = number("Page", 1, 1, 1), label(role="muted", wrap=False)
        self.page.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.page.setKeyboardTracking(False)
        self.page.valueChanged.connect(self._turn_to)
        self.page.lineEdit().returnPressed.connect(view.setFocus)
        self.fit = button("", partial(self.zoom, 0), "flat", "Fit the page to the width")
        smaller, larger = (button(text, partial(self.zoom, by), "flat") for text, by in (("−", -1), ("+", 1)))
        for each, name in ((smaller, "Zoom out"), (self.fit, "Fit the width"), (larger, "Zoom in")):
            each.setAccessibleName(name)
        paging = row(self.page, self._pages, margins=(6, 0, 6, 0), spacing=4)
        parts = (paging, smaller, self.fit, larger, button("Find", find, "flat", "Find words in this PDF"))
        self.setLayout(row(*self.jumps.values(), self.sections, None, *parts, spacing=0))
        view.advanced.connect(self._show_sections)
        view.scrolled.connect(self._show_page)
        view.zoom_asked.connect(self.zoom)
        saved = session.preferences.get(_ZOOM_KEY, 1.0)
        self._set_zoom(saved if saved in _ZOOMS else 1.0)

    def zoom(self, steps: int) -> None:
        """With 0, back to the width of the view."""
        at = min(max(_ZOOMS.index(self._view.zoom) + steps, 0), len(_ZOOMS) - 1)
        self._set_zoom(_ZOOMS[at] if steps else 1.0)
        self._session.preferences.set(_ZOOM_KEY, self._view.zoom)

    def _set_zoom(self, zoom: float) -> None:
        self._view.set_zoom(zoom)
        self.fit.setText(f"{zoom:.0%}")

    @property
    def _headings(self) -> list[Heading]:
        return self._view.document.sections if self._view.document else []

    def go_to_section(self, section: str) -> None:
        """Asked again, it goes to the next of that name: some articles report two studies."""
        if found := [heading for heading in self._headings if heading.section == section]:
            last = self._last_heading
            at = found.index(last) + 1 if last and last in found and last.page in self._view.seen else 0
            self._go_to(found[at % len(found)])
        elif document := self._view.document:
            is_read = document.is_outlined
            self._session.announced.emit(
                f"No {section} heading was found in this PDF." if is_read else "Still reading this PDF."
            )

    def _go_to(self, heading: Heading) -> None:
        self._last_heading = heading
        self._view.go_to(heading.page, heading.top - _ABOVE_HEADING_POINTS)
        self._view.setFocus()

    def _list_sections(self) -> None:
        self._menu.clear()
        for heading in self._headings:
            self._menu.addAction(f"{heading.section}\tp. {heading.page + 1}", partial(self._go_to, heading))

    def _show_sections(self) -> None:
        found = {heading.section for heading in self._headings}
        self.sections.setEnabled(bool(found))
        for section, jump in self.jumps.items():
            jump.setEnabled(section in found)

    def _turn_to(self, number: int) -> None:
        if self._view.sheets:
            self._view.go_to(number - 1)

    def _show_page(self) -> None:
        count = max(len(self._view.sheets), 1)
        self.page.blockSignals(True)
        if count != self.page.maximum():
            self.page.setMaximum(count)
        self.page.setValue(self._view.page + 1)
        self.page.blockSignals(False)
        self._pages.setText(f"of {count:,}")
        self._show_sections()
