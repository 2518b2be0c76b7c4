"""What reading a file gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from picodesk.domain import Decision, Reference, UserError

Rows = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Entry:
    """A reference, and apart from it whatever the file says about its screening."""

    reference: Reference
    # The votes that give its standing on title and abstract. If they differ, a conflict is open.
    decisions: tuple[Decision, ...] = ()
    note: str = ""
    tags: tuple[str, ...] = ()
    # The cells of columns that could give a decision away, as written, by column name.
    labels: Mapping[str, str] = field(default_factory=dict)
    # Every vote at both stages, and the keys and files of our own exports: all as in `Record`.
    votes: tuple[Decision, ...] = ()
    review_key: str = ""
    group_key: str = ""
    study_key: str = ""
    files: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Skipped:
    """`line` counts from 1; in a workbook it is the row."""

    line: int
    reason: str


@dataclass(slots=True)
class FileContents:
    entries: list[Entry]
    skipped: list[Skipped]
    format: str
    # A guess at the database's name, or "".
    database: str = ""
    # "database", "register" or "other".
    kind: str = "database"
    warnings: list[str] = field(default_factory=list)
    # What its text was read as; "" for a workbook or a project.
    encoding: str = ""


@dataclass(frozen=True, slots=True)
class TablePreview:
    """A table's first rows, and the column guessed for each field."""

    columns: tuple[str, ...]
    rows: Rows
    mapping: Mapping[str, str]


class UnknownColumns(UserError):
    """The user has to say which columns of a table hold the title and the abstract."""

    # The defaults let it cross between processes: an exception is rebuilt from its message alone.
    def __init__(self, message: str, columns: tuple[str, ...] = (), rows: Rows = ()) -> None:
        super().__init__(message)
        self.columns = columns
        self.rows = rows
