"""The parts that a report is built of, which HTML and PDF each know how to show."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    # Verbatim text keeps its lines.
    style: Literal["body", "note", "subheading", "verbatim"] = "body"


@dataclass(frozen=True, slots=True)
class Picture:
    # Takes "svg" or "png".
    draw: Callable[[str], bytes]
    description: str


@dataclass(frozen=True, slots=True)
class Field:
    text: str
    muted: bool = False
    # From 0 to 1, for a cell of the map.
    tint: float = 0
    # What opening the cell shows, where cells can be opened.
    more: str = ""

    @property
    def opacity(self) -> float:
        """Of the tint: visible for one study, and light enough to read through for the most."""
        return 0.1 + 0.4 * self.tint


@dataclass(frozen=True, slots=True)
class TableRow:
    """The first field names the row. Each deeper row is a part of the one above it."""

    fields: tuple[Field, ...]
    depth: int = 0
    total: bool = False


@dataclass(frozen=True, slots=True)
class TableColumn:
    heading: str
    # Relative to the other columns'.
    width: float = 1
    align: Literal["left", "center", "right"] = "left"


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[TableColumn, ...]
    rows: list[TableRow]


Block = Text | Picture | Table


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    blocks: list[Block]
    # Needs more than the width of a portrait page.
    wide: bool = False

    def texts(self) -> Iterator[str]:
        for block in self.blocks:
            if isinstance(block, Text):
                yield block.text
            elif isinstance(block, Table):
                yield from (column.heading for column in block.columns)
                yield from (field.text for row in block.rows for field in row.fields)


def row_of(*texts: str, depth: int = 0, total: bool = False) -> TableRow:
    return TableRow(tuple(Field(text, muted=depth > 1) for text in texts), depth, total)
