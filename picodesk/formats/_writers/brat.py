"""Spans as brat standoff: a .txt and an .ann for each record, and the collection's configuration."""

from collections.abc import Iterable
from pathlib import Path

from picodesk.domain import ELEMENT_NAMES, FINE_TYPES, Element, Record, UserError, replacing

_COLOURS = {Element.P: "#f5cf87", Element.I: "#a9d3f0", Element.O: "#9adbc5"}


def write_brat(folder: Path, records: Iterable[Record]) -> int:
    """Returns the number of records written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Could not make the folder {folder}: {error.strerror}. Choose another.") from error
    _write(folder / "annotation.conf", _annotation_conf())
    _write(folder / "visual.conf", _visual_conf())
    count = 0
    for record in records:
        text = f"{record.reference.title}\n{record.reference.abstract}\n"
        _write(folder / f"{record.id}.txt", text)
        _write(folder / f"{record.id}.ann", _annotations(record, text))
        count += 1
    return count


def _write(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace", newline="\n")


def _type_name(element: Element, fine_type: str | None) -> str:
    return ELEMENT_NAMES[element] + (f"-{fine_type}" if fine_type else "")


def _annotations(record: Record, text: str) -> str:
    lines: list[str] = []
    for span in record.spans:
        shift = 0 if span.field == "title" else len(record.reference.title) + 1
        start = shift + span.start
        # An annotation cannot hold a line break, so a span across one is written in fragments.
        fragments = []
        for piece in text[start : shift + span.end].split("\n"):
            if piece:
                fragments.append((f"{start} {start + len(piece)}", piece))
            start += len(piece) + 1
        if fragments:
            offsets, pieces = zip(*fragments, strict=True)
            name = _type_name(span.element, span.type)
            lines.append(f"T{len(lines) + 1}\t{name} {';'.join(offsets)}\t{' '.join(pieces)}\n")
    return "".join(lines)


def _annotation_conf() -> str:
    entities = [
        ("\t" if fine_type else "") + _type_name(element, fine_type)
        for element in Element
        for fine_type in (None, *FINE_TYPES[element])
    ]
    overlap = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
    return "\n".join(["[entities]", *entities, "[relations]", overlap, "[events]", "[attributes]", ""])


def _visual_conf() -> str:
    labels, drawing = [], []
    for element in Element:
        for fine_type in (None, *FINE_TYPES[element]):
            name = _type_name(element, fine_type)
            labels.append(f"{name} | {fine_type or ELEMENT_NAMES[element]} | {element}")
            drawing.append(f"{name}\tbgColor:{_COLOURS[element]}")
    return "\n".join(["[labels]", *labels, "[drawing]", *drawing, ""])
