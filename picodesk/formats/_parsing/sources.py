"""The files that a path holds, out of any gzip or zip, and their text."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from pathlib import Path, PurePosixPath
from typing import IO

from picodesk.domain import UserError

from .._common import limits
from .._common.limits import OverLimit, check_size

_CHUNK = 1 << 20
_HEAD_CHARACTERS = 200_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass
class Source:
    """One unpacked file. `name` is what messages call it."""

    name: str
    data: bytes
    in_archive: bool = False
    warnings: list[str] = field(default_factory=list)
    # How far the reader has come.
    bytes_read: Callable[[], int] = lambda: 0

    @cached_property
    def encoding(self) -> str:
        from charset_normalizer import from_bytes

        # A sample of one byte, so that validity alone decides: symbols in UTF-8 can look like cp1252.
        match = from_bytes(
            self.data,
            steps=1,
            chunk_size=1,
            threshold=10,
            cp_isolation=_ENCODINGS,
            preemptive_behaviour=False,
        ).best()
        if match is None:
            raise UserError(
                f"{self.name} is not text in UTF-8, UTF-16 or Windows-1252. "
                "If it is an export of references, export or save it again as UTF-8."
            )
        return match.encoding

    @cached_property
    def head(self) -> str:
        """Enough of the text to tell its format."""
        return self.text().read(_HEAD_CHARACTERS).replace("\ufeff", "")

    def text(self) -> io.TextIOWrapper:
        """The text from its start, with every kind of line end as LF."""
        stream = io.TextIOWrapper(io.BytesIO(self.data), self.encoding, errors="replace")
        self.bytes_read = lambda: stream.buffer.tell()
        return stream

    def lines(self) -> Iterator[str]:
        # Files joined end to end have a byte order mark at each seam.
        return map(str.lstrip, self.text(), repeat("\ufeff"))


def unpack(path: Path) -> list[Source]:
    try:
        size = path.stat().st_size
        check_size(path.name, size)
        if not path.is_file():
            raise UserError(f"{path} is not a file. Choose the exported file itself.")
        data = path.read_bytes()
    except OSError as error:
        raise UserError(
            f"Could not read {path}: {error.strerror or error}. Check that the file is there and may be read."
        ) from error
    return list(_Unpacker(path.name, size).sources(Source(path.name, data), depth=0))


@contextmanager
def _archive_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise UserError(
            f"{name} is damaged or cut short, and cannot be unpacked ({error}). Download or export it again."
        ) from error


class _Unpacker:
    """Measures each packed file before keeping it, so that a bomb costs no memory."""

    def __init__(self, name: str, packed_size: int) -> None:
        self._name = name
        self._suspect_size = max(limits.SUSPECT_UNPACKED_BYTES, packed_size * limits.MAX_PACKING_RATIO)
        self._size = 0
        self._files = 0

    def sources(self, source: Source, depth: int) -> Iterator[Source]:
        if not source.data.startswith((b"\x1f\x8b", b"PK\x03\x04", b"PK\x05\x06")):
            yield source
            return
        if depth == limits.MAX_ARCHIVE_DEPTH:
            raise OverLimit(
                f"{self._name} holds archives within archives, too deep to follow. Unpack it first."
            )
        with _archive_errors(source.name):
            inside = self._unzip(source) if source.data.startswith(b"PK") else [self._gunzip(source)]
        for member in inside:
            yield from [source] if member is source else self.sources(member, depth + 1)

    def _gunzip(self, source: Source) -> Source:
        with gzip.open(io.BytesIO(source.data)) as stream:
            self._measure(stream)
            stream.seek(0)
            return Source(source.name, stream.read(), source.in_archive)

    def _unzip(self, source: Source) -> list[Source]:
        """The files inside; or the source itself, once measured, if it is a workbook."""
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            self._check_listing(source.name, members)
            for member in members:
                with archive.open(member) as stream:
                    self._measure(stream)
            names = archive.namelist()
            if "xl/workbook.xml" in names:
                return [source]
            if "[Content_Types].xml" in names or "mimetype" in names:
                raise UserError(
                    f"{source.name} is an office document that cannot be imported. "
                    "Save a spreadsheet as XLSX or CSV, or export the references as RIS."
                )
            return [
                Source(f"{member.filename} in {source.name}", archive.read(member), in_archive=True)
                for member in members
                if not PurePosixPath(member.filename).name.startswith(".")
            ]

    def _check_listing(self, name: str, members: list[zipfile.ZipInfo]) -> None:
        self._files += len(members)
        if self._files > limits.MAX_ARCHIVE_FILES:
            raise OverLimit(
                f"{self._name} holds more than the limit of {limits.MAX_ARCHIVE_FILES:,} files. "
                "Import it in parts."
            )
        self._check(self._size + sum(member.file_size for member in members))
        if any(member.flag_bits & 1 for member in members):
            raise UserError(f"{name} needs a password. Unpack it first.")
        # zipfile cannot bound what the other methods unpack to.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise UserError(f"{name} is packed by an unusual method. Unpack it first.")

    def _measure(self, stream: IO[bytes] | gzip.GzipFile) -> None:
        while chunk := stream.read(_CHUNK):
            self._size += len(chunk)
            self._check(self._size)

    def _check(self, size: int) -> None:
        check_size(self._name, size)
        if size > self._suspect_size:
            raise OverLimit(
                f"{self._name} unpacks to more than {limits.MAX_PACKING_RATIO} times its size, "
                "as a zip bomb does and no real export. If you trust it, unpack it first."
            )
