"""A folder of brat standoff, as `export --brat` writes it or as brat has changed it."""

from collections.abc import Iterator
from pathlib import Path

from picodesk.domain import ELEMENT_NAMES, FINE_TYPES, Element, UserError
from picodesk.text import tokens

from ._corpus import Document, Mark

_LABELS = {
    ELEMENT_NAMES[element] + (f"-{fine_type}" if fine_type else ""): (element, fine_type)
    for element in Element
    for fine_type in (None, *FINE_TYPES[element])
}


def read_brat(folder: Path) -> list[Document]:
    documents = []
    for path in sorted(folder.glob("*.ann")):
        try:
            # As bytes, since offsets count a carriage return too.
            text = path.with_suffix(".txt").read_bytes().decode("utf-8")
            marks = list(_marks(path.read_text(encoding="utf-8-sig"), text))
        except (OSError, ValueError) as error:
            raise UserError(
                f"Could not read {path}: {error}. Correct it, or export the review again."
            ) from error
        every = frozenset(Element)
        documents.append(Document(path.stem, False, text, tokens(text), marks, every, every, [], []))
    if not documents:
        raise UserError(f"{folder} has no .ann files. Give a folder written by `picodesk export --brat`.")
    return documents


def _marks(annotations: str, text: str) -> Iterator[Mark]:
    for line in annotations.split("\n"):
        if line.startswith("T"):
            number, described, quoted = line.split("\t", 2)
            name, _, offsets = described.partition(" ")
            if name not in _LABELS:
                raise ValueError(f"{number} has the unknown type {name}")
            pieces = [(int(start), int(end)) for start, end in map(str.split, offsets.split(";"))]
            if " ".join(text[start:end] for start, end in pieces).split() != quoted.split():
                raise ValueError(f"the words of {number} are not at its offsets")
            element, fine_type = _LABELS[name]
            # In brat a type can be drawn with no element around it.
            yield from (Mark(*piece, element, kind) for piece in pieces for kind in {None, fine_type})
