"""A4 pages that take users' text in any script. Lengths are in millimetres."""

import re
from typing import cast

from fpdf import FPDF
from fpdf.enums import MethodReturnValue
from fpdf.fonts import TTFFont

from ._figures import INK, MUTED
from ._fonts import BOLD, REGULAR, fallbacks
from ._wording import printable

PANEL = "#f2f5f9"
_PANEL_LINE = 4.2
# Anything but Latin, Greek and Cyrillic letters, punctuation and symbols.
_NEEDS_SHAPING = re.compile("[^\x00-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u20cf\u2100-\u2bff]")


class Pages(FPDF):
    def __init__(self, title: str, maker: str, all_text: str) -> None:
        super().__init__(format="A4")
        self._maker = maker
        self._load_fonts(all_text)
        self.set_title(title)
        self.set_creator(maker)
        self.set_lang("en")
        self.set_margins(20, 18)
        self.set_auto_page_break(True, 20)
        self.c_margin = 0
        self.add_page()

    def _load_fonts(self, text: str) -> None:
        self.add_font("text", "", REGULAR)
        self.add_font("text", "B", BOLD)
        others = fallbacks(text)
        for family, file in others.items():
            self.add_font(family, "", file)
        self.set_fallback_fonts(list(others), exact_match=False)
        # Otherwise "{nb}" in a title would become the number of pages.
        self.alias_nb_pages(None)  # type: ignore[arg-type]

    def footer(self) -> None:
        self.set_y(-14)
        self.style(7.5, MUTED)
        self.cell(self.epw / 2, 4, self._maker)
        self.cell(self.epw / 2, 4, f"Page {self.page_no()}", align="R")

    def normalize_text(self, text: str) -> str:
        """fpdf2 would drop, without a trace, a letter that no font has."""
        fonts = [font for font in self.fonts.values() if isinstance(font, TTFFont)]
        return "".join(
            c if c == "\n" or any(ord(c) in font.cmap for font in fonts) else "\ufffd" for c in text
        )

    @property
    def room(self) -> float:
        return self.page_break_trigger - self.y

    def make_room(self, height: float) -> None:
        if height > self.room:
            self.add_page(same=True)

    def turn(self, *, landscape: bool) -> None:
        if landscape != (self.w > self.h):
            self.add_page(orientation="L" if landscape else "P")

    def style(self, size: float, colour: str = INK, bold: bool = False) -> None:
        self.set_font("text", "B" if bold else "", size)
        self.set_text_color(colour)

    def _shape_if_needed(self, text: str) -> None:
        """Shaping joins letters and orders right-to-left text, and is many times slower."""
        # Without ligatures, the text pastes as it reads.
        self.set_text_shaping(bool(_NEEDS_SHAPING.search(text)), features={"liga": False}, direction="ltr")

    def write_line(self, text: str, width: float, height: float, align: str = "L") -> None:
        self._shape_if_needed(text)
        self.cell(width, height, text, align=align, new_x="LMARGIN", new_y="NEXT")

    def lines(self, text: str, width: float) -> list[str]:
        """As it wraps in the present style."""
        self._shape_if_needed(text)
        lines = self.multi_cell(width, 1, printable(text), dry_run=True, output=MethodReturnValue.LINES)
        return cast(list[str], lines)

    def paragraph(
        self, text: str, size: float, colour: str = INK, bold: bool = False, after: float = 0
    ) -> None:
        self.style(size, colour, bold)
        for line in self.lines(text, self.epw):
            self.write_line(line, 0, size * (0.46 if bold else 0.54))
        self.set_y(self.y + after)

    def panel(self, text: str) -> None:
        self.style(8)
        self.set_fill_color(PANEL)
        for line in self.lines(text, self.epw - 6):
            self.make_room(_PANEL_LINE + 1)
            self.rect(self.l_margin, self.y - 0.1, self.epw, _PANEL_LINE + 0.2, "F")
            self.set_x(self.l_margin + 3)
            self.write_line(line, 0, _PANEL_LINE)
