"""One file's bytes, and their text."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat

from picodesk.domain import UserError

from .._common.encodings import DETECTED, codec_name

_HEAD_CHARACTERS = 200_000
_TAIL_BYTES = 4_000


@dataclass
class Source:
    """One unpacked file. `name` is what messages call it."""

    name: str
    data: bytes
    in_archive: bool = False
    # The encoding that the user named, if any.
    named_encoding: str = ""
    # Where this is one of several files joined end to end.
    lines_before: int = 0
    warnings: list[str] = field(default_factory=list)
    # How far the reader has come.
    bytes_read: Callable[[], int] = lambda: 0

    @cached_property
    def encoding(self) -> str:
        import chardet

        name = (
            self.named_encoding
            or (
                chardet.detect(self.data, max_bytes=len(self.data) + 1, include_encodings=DETECTED)[
                    "encoding"
                ]
            )
        )
        if name is None:
            raise UserError(f"{self.name} is a binary file, not text. Export the search as RIS, in UTF-8.")
        return codec_name(name)

    @cached_property
    def head(self) -> str:
        """Enough of the text to tell its format."""
        try:
            return self.text().read(_HEAD_CHARACTERS).replace("\ufeff", "")
        except UnicodeError as error:
            raise UserError(f"{self.name} is not in {self.encoding}. Choose another encoding.") from error

    def text(self) -> io.TextIOWrapper:
        """The text from its start, with every kind of line end as LF."""
        stream = io.TextIOWrapper(io.BytesIO(self.data), self.encoding, errors="replace")
        self.bytes_read = lambda: stream.buffer.tell()
        return stream

    def lines(self) -> Iterator[str]:
        # Files joined end to end have a byte order mark at each seam.
        return map(str.lstrip, self.text(), repeat("\ufeff"))

    def tail(self) -> str:
        """The end of the text, of which only the ASCII is right."""
        return self.data[-_TAIL_BYTES:].replace(b"\0", b"").decode("ascii", "replace")

    def ends_inside_a_line(self) -> bool:
        return not self.tail().rstrip(" \t").endswith(("\n", "\r"))

    def warn_of_a_cut(self, evidence: str) -> None:
        self.warnings.append(
            f"{self.name} may have been cut short: {evidence}. "
            "If the search found more records, download it again."
        )
