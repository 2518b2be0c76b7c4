"""What a reader tells the registry about itself."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .._contents import Entry, Skipped
from .sources import Source

Reader = Callable[[Source], Iterator[Entry | Skipped]]


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    # Found near the start of a file of this format.
    sign: re.Pattern[str]
    read: Reader
    # A pattern found once in each record, so that too many can be refused before any is parsed. Every line,
    # even the first, follows a line end.
    once_a_record: str
    # Patterns for the lines that open and close its records. They tell where it begins in a joined file.
    opens: str = ""
    closes: str = ""
    # The database, if only one writes this format.
    database: str = ""
    # Its sign also fits other formats, which then go first.
    is_general: bool = False
    # No field can hold `once_a_record`, so fewer records than that means that some ran together.
    counts_exactly: bool = False


@dataclass(frozen=True, slots=True)
class ArchiveFormat:
    """A zip whose files make sense only together."""

    name: str
    # Given the names of the files in a zip.
    fits: Callable[[list[str]], bool]
    # Given the zip, and a reader for any export inside it.
    read: Callable[[Source, Reader], Iterator[Entry | Skipped]]
