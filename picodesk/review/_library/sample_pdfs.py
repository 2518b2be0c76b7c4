"""Sets the sample's invented articles as PDFs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fpdf import FPDF

from picodesk.domain import Reference

_MARGIN = 52
_ACCENT = (40, 70, 140)
_MUTED = (105, 110, 120)


class _Article(FPDF):
    def __init__(self, citation: str, notice: str) -> None:
        super().__init__(unit="pt")
        self._citation, self._notice = citation, notice
        self.set_margin(_MARGIN)

    def use(
        self, family: str, points: float, colour: tuple[int, int, int] = (0, 0, 0), style: str = ""
    ) -> None:
        self.set_font(family, style, points)
        self.set_text_color(*colour)

    def paragraph(self, text: str, after: float = 8) -> None:
        self.multi_cell(0, self.font_size * 1.4, text, align="L", new_x="LMARGIN", new_y="NEXT")
        self.ln(after)

    def section(self, heading: str, *paragraphs: str) -> None:
        if self.will_page_break(70):
            self.add_page()
        self.ln(6)
        self.use("Helvetica", 13, _ACCENT, "B")
        self.paragraph(heading, after=2)
        self.use("Times", 11.5)
        for text in paragraphs:
            self.paragraph(text)

    def header(self) -> None:
        self.use("Helvetica", 8, _MUTED)
        self.paragraph(f"{self._citation}\n{self._notice}", after=14)

    def footer(self) -> None:
        self.set_y(-40)
        self.use("Helvetica", 8, _MUTED)
        self.cell(0, 10, str(self.page_no()), align="C")


def write_article(
    path: Path, reference: Reference, article: Mapping[str, Any], book: Mapping[str, Any]
) -> None:
    """`book` holds what all the articles share."""
    common = book["common"]
    citation = f"{reference.journal} {reference.year};{reference.volume}:{reference.pages}"
    pdf = _Article(citation, book["notice"])
    pdf.add_page()
    pdf.use("Helvetica", 18, style="B")
    pdf.paragraph(article["title"])
    pdf.use("Helvetica", 10, _MUTED)
    pdf.paragraph(", ".join(reference.authors))
    pdf.section("Abstract", reference.abstract)
    pdf.section("Introduction", common["introduction"])
    pdf.section("Methods", article["methods"], common["conduct"], common["analysis"])
    pdf.section("Results", article["results"])
    pdf.section("Discussion", common["discussion"])
    pdf.section("References", *(f"{number}. {text}" for number, text in enumerate(common["references"], 1)))
    pdf.output(str(path))
