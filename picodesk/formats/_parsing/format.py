"""What a reader tells the registry about itself."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .._contents import Entry, Skipped
from .sources import Source


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    # Found near the start of a file of this format.
    sign: re.Pattern[str]
    read: Callable[[Source], Iterator[Entry | Skipped]]
    # Found once in each record, so that too many can be refused before any is parsed.
    once_a_record: bytes
