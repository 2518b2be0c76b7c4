"""Chooses a format by a file's ending, and writes it. The drawing libraries load only when called for."""

from functools import lru_cache
from pathlib import Path

from picodesk.domain import UserError, replacing

from ._flow import Flow
from ._values import Course, Summary


def write_report(path: Path, summary: Summary) -> None:
    """One self-contained .html file, or a .pdf."""
    if _format(path, "a report", ("html", "pdf")) == "html":
        from ._html import html_report

        _write(path, html_report(summary).encode())
    else:
        from ._pdf import pdf_report

        _write(path, pdf_report(summary))


def write_diagram(path: Path, flow: Flow) -> None:
    """An .svg can be edited, so the diagram's full-text boxes are blank until that stage begins."""
    image_format = _format(path, "the diagram", ("png", "svg"))
    from ._diagram import draw_diagram

    _write(path, draw_diagram(flow, image_format, blanks=image_format == "svg"))


@lru_cache(maxsize=1)
def diagram_png(flow: Flow) -> bytes:
    from ._diagram import draw_diagram

    return draw_diagram(flow, "png", blanks=False)


def write_plots(path: Path, course: Course) -> None:
    image_format = _format(path, "the plots", ("png", "svg", "pdf"))
    from ._plots import draw_plots

    _write(path, draw_plots(course, image_format))


def _format(path: Path, what: str, formats: tuple[str, ...]) -> str:
    ending = path.suffix.lower().removeprefix(".")
    if ending not in formats:
        endings = " or ".join(f".{name}" for name in formats)
        raise UserError(f"Cannot save {what} as {path.name}. Give it a name that ends in {endings}.")
    return ending


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)
