"""The report as an A4 PDF. Lengths are in millimetres."""

import io

from PIL import Image

from ._blocks import Block, Picture, Section, Table, Text
from ._figures import INK, MUTED
from ._outline import outline
from ._pdf_pages import PANEL, Pages
from ._pdf_tables import draw_table
from ._values import Summary

_HEADING_HEIGHT = 15
_NOTE_HEIGHT = 12
# How much of a section's first block must share a page with its heading.
_ROOM_TO_START = 35
# So few rows are better kept on one page.
_FEW_ROWS = 15


def pdf_report(summary: Summary) -> bytes:
    report = outline(summary)
    texts = [report.title, report.question, *(text for each in report.sections for text in each.texts())]
    pages = Pages(f"{report.title}: screening report", report.maker, "".join(texts))
    pages.paragraph("Screening report", 8.5, MUTED, after=1)
    pages.paragraph(report.title, 17, bold=True, after=2)
    if report.question:
        pages.paragraph(report.question, 10, after=3)
    _figures(pages, report.figures)
    for status in report.statuses:
        pages.paragraph(status.text, 9.5, "#a35c00" if status.unsettled else "#08764f", bold=True, after=1)
    for section in report.sections:
        _section(pages, section)
    return bytes(pages.output())


def _figures(pages: Pages, figures: list[tuple[str, int]]) -> None:
    gap, height = 2.5, 17
    pages.make_room(height + 2)
    top, width = pages.y + 2, (pages.epw + gap) / len(figures) - gap
    pages.set_fill_color(PANEL)
    for number, (name, count) in enumerate(figures):
        left = pages.l_margin + number * (width + gap)
        pages.rect(left, top, width, height, "F", round_corners=True, corner_radius=1.5)
        pages.style(7.5, MUTED)
        pages.text(left + 3, top + 6, name)
        pages.style(13, bold=True)
        pages.text(left + 3, top + 13, f"{count:,}")
    pages.set_y(top + height + 5)


def _section(pages: Pages, section: Section) -> None:
    pages.turn(landscape=section.wide)
    first, *rest = section.blocks
    if isinstance(first, Picture):
        png = Image.open(io.BytesIO(first.draw("png"))).convert("RGB")
        tallest = pages.eph - _HEADING_HEIGHT - (_NOTE_HEIGHT if rest else 0)
        height = min(pages.epw * png.height / png.width, tallest)
        # Better a little smaller than alone on the next page.
        if (room := pages.room - _HEADING_HEIGHT - (_NOTE_HEIGHT if rest else 1)) > height * 0.8:
            height = min(height, room)
        _heading(pages, section.heading, height)
        pages.image(png, w=pages.epw, h=height, keep_aspect_ratio=True, alt_text=first.description)
    else:
        rows = sum(len(block.rows) for block in section.blocks if isinstance(block, Table))
        _heading(pages, section.heading, _ROOM_TO_START + (rows * 5 if rows <= _FEW_ROWS else 0))
        _block(pages, first)
    for block in rest:
        pages.ln(2)
        _block(pages, block)


def _heading(pages: Pages, heading: str, room: float) -> None:
    pages.make_room(_HEADING_HEIGHT + room)
    if pages.y > pages.t_margin:
        pages.ln(7)
    pages.start_section(heading)
    pages.paragraph(heading, 12, bold=True, after=2.4)


def _block(pages: Pages, block: Block) -> None:
    match block:
        case Table():
            draw_table(pages, block)
        case Text(text, "note"):
            pages.paragraph(text, 7.5, MUTED)
        case Text(text, "subheading"):
            pages.make_room(32)
            pages.ln(2)
            pages.paragraph(text, 9.5, bold=True)
        case Text(text, "verbatim"):
            pages.panel(text)
        case Text(text):
            pages.paragraph(text, 9, INK)
