"""EBM-NLP, from one file of JSON lines or from the official folders."""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import smart_open

from picodesk.domain import FINE_TYPES, Element, UserError
from picodesk.text import Extent

# The second divides the first, so an abstract that two corpora share is held out of both or of neither.
_DEVELOPMENT_ONE_IN, _NEW_DEVELOPMENT_ONE_IN = 12, 3
_FOLDERS = {Element.P: "participants", Element.I: "interventions", Element.O: "outcomes"}
# The official files number the types from 1 in this order.
_NUMBERED_TYPES = {
    Element.P: ("age", "sex", "sample-size", "condition"),
    Element.I: (
        "surgical",
        "physical",
        "pharmacological",
        "educational",
        "psychological",
        "other",
        "control",
    ),
    Element.O: ("physical", "pain", "mortality", "adverse-effect", "mental", "other"),
}


class Mark(NamedTuple):
    """A labelled stretch of a document's whole text."""

    start: int
    end: int
    element: Element
    type: str | None = None


@dataclass(frozen=True, slots=True)
class Document:
    pmid: str
    is_test: bool
    # The title is the first line.
    text: str
    tokens: list[Extent]
    marks: list[Mark]
    # The elements that have top-level labels, and fine labels. The others are unknown.
    labelled: frozenset[Element]
    typed: frozenset[Element]
    # Stretches whose fine labels were lost, and the spans that were shown to those who gave fine labels.
    lost: list[Mark]
    shown: list[Mark]
    # Stretches in which nobody looked for that element.
    unread: Sequence[Mark] = ()
    # An expert corpus's abstract that EBM-NLP lacks, so that no earlier model has learnt from it.
    is_new: bool = False

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0]

    @property
    def abstract(self) -> str:
        return self.text.partition("\n")[2]

    def offset(self, field: str) -> int:
        return 0 if field == "title" else len(self.title) + 1


class Corpus:
    def __init__(self, documents: list[Document], name: str = "") -> None:
        self.documents, self.name = documents, name
        self.test = [document for document in documents if document.is_test]
        self.train: list[Document] = []
        self.development: list[Document] = []
        for document in documents:
            if not document.is_test and document.labelled:
                # By PMID, so that every layout and seed gives the same split.
                one_in = _NEW_DEVELOPMENT_ONE_IN if document.is_new else _DEVELOPMENT_ONE_IN
                held_out = zlib.crc32(document.pmid.encode()) % one_in == 0
                (self.development if held_out else self.train).append(document)


def read_corpus(path: Path) -> Corpus:
    try:
        if path.is_dir():
            documents = list(_official_documents(path))
        else:
            with smart_open.open(path, encoding="utf-8") as lines:
                documents = [_document(json.loads(line)) for line in lines if line.strip()]
        if not documents:
            raise ValueError("it holds no abstracts")
    except (OSError, ValueError, LookupError, TypeError, EOFError) as error:
        raise UserError(
            f"Could not read the corpus {path}: {error}. Give EBM-NLP as JSON lines, "
            "or the official folder that holds `documents` and `annotations`."
        ) from error
    return Corpus(documents, path.name.partition(".")[0])


def _document(row: dict[str, Any]) -> Document:
    def marks(key: str) -> list[Mark]:
        return [Mark(start, end, *_label(label)) for start, end, label in row.get(key) or ()]

    return Document(
        pmid=str(row["pmid"] or row["text"]),
        is_test=row["split"] == "test",
        text=row["text"],
        tokens=[(start, end) for start, end in row["tokens"]],
        marks=marks("spans") + marks("fine"),
        labelled=frozenset(map(Element, row["has"]["spans"])),
        typed=frozenset(map(Element, row["has"]["fine"])),
        lost=marks("fine_unknown"),
        shown=marks("crowd_spans") or marks("spans"),
        unread=_unread(row),
        is_new=row["split"] == "dev",
    )


def _unread(row: dict[str, Any]) -> Sequence[Mark]:
    if "annotated" not in row:
        return ()
    edges = [0, *(edge for extent in sorted(row["annotated"]) for edge in extent), len(row["text"])]
    gaps = [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]
    # The corpora that label only some sections mark no outcome in a title.
    title = Mark(0, len(row["text"].partition("\n")[0]), Element.O)
    return [title, *(Mark(start, end, element) for start, end in gaps for element in Element)]


def _label(label: str) -> tuple[Element, str | None]:
    letter, _, name = label.partition(":")
    fine_type = name.lower().replace("effects", "effect") or None
    if fine_type and fine_type not in FINE_TYPES[Element(letter)]:
        raise ValueError(f"{label} is not a known label")
    return Element(letter), fine_type


def _official_documents(folder: Path) -> Iterator[Document]:
    """Version 1.00 or 2.00, which differ in file names and separators."""
    files = {
        (level, element, split, path.name.replace("_", ".").partition(".")[0]): path
        for level in ("starting_spans", "hierarchical_labels")
        for element, name in _FOLDERS.items()
        for split in ("train", "test/gold", "test/crowd")
        for path in (folder / "annotations" / "aggregated" / level / name / split).glob("*.ann")
    }
    test_pmids = {pmid for _, _, split, pmid in files if split != "train"}
    for path in sorted((folder / "documents").glob("*.tokens")):
        pmid, raw = path.stem, path.with_suffix(".txt")
        text = (raw if raw.exists() else path.with_suffix(".text")).read_text(encoding="utf-8")
        tokens = _aligned(path.read_text(encoding="utf-8").split(), text)
        split = "test/gold" if pmid in test_pmids else "train"
        top, fine, crowd = (
            {
                element: _marks(files[key], tokens, element, level == "hierarchical_labels")
                for element in Element
                if (key := (level, element, part, pmid)) in files
            }
            for level, part in (
                ("starting_spans", split),
                ("hierarchical_labels", split),
                ("starting_spans", "test/crowd"),
            )
        )
        yield Document(
            pmid=pmid,
            is_test=pmid in test_pmids,
            text=text,
            tokens=tokens,
            marks=[mark for marks in (*top.values(), *fine.values()) for mark in marks],
            labelled=frozenset(top),
            # A file of nothing but zeros is a failed aggregation.
            typed=frozenset(element for element, marks in fine.items() if marks),
            lost=[],
            shown=[mark for marks in (top | crowd).values() for mark in marks],
        )


def _aligned(words: list[str], text: str) -> list[Extent]:
    """The official tokens rewrite quotation marks, and in 1.00 have ? for what is not ASCII."""
    plain = text.encode("ascii", "replace").decode()
    extents, at = [], 0
    for word in words:
        spellings = [word.encode("ascii", "replace").decode(), *(['"'] if word in ("``", "''") else [])]
        places = [(plain.find(spelling, at, at + len(word) + 20), len(spelling)) for spelling in spellings]
        start, length = min((place for place in places if place[0] >= 0), default=(at, 0))
        at = start + length
        extents.append((start, at))
    return extents


def _marks(path: Path, tokens: list[Extent], element: Element, is_fine: bool) -> list[Mark]:
    numbers = [int(number) for number in path.read_text(encoding="utf-8").replace(",", " ").split()]
    if len(numbers) != len(tokens):
        raise ValueError(f"{path.name} has {len(numbers)} labels for {len(tokens)} tokens")
    marks = []
    for number, group in groupby(zip(numbers, tokens, strict=True), key=lambda pair: pair[0]):
        run = [extent for _, extent in group]
        if number:
            fine_type = _NUMBERED_TYPES[element][number - 1] if is_fine else None
            marks.append(Mark(run[0][0], run[-1][1], element, fine_type))
    return marks
