"""The files that a path holds, out of any gzip or zip."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from picodesk.domain import UserError

from .._common import limits
from .._common.limits import OverLimit, check_size
from .sources import Source

_CHUNK = 1 << 20


def unpack(path: Path, encoding: str, stays_whole: Callable[[list[str]], bool]) -> list[Source]:
    """`stays_whole` is given the names in a zip, and says whether a reader wants the zip itself."""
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
    source = Source(path.name, data, named_encoding=encoding)
    return list(_Unpacker(source, stays_whole).sources(source, depth=0))


def names_inside(source: Source) -> list[str]:
    with _archive_errors(source.name), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        return archive.namelist()


def unzip(source: Source, names: Collection[str]) -> dict[str, Source]:
    """Those files alone, of a zip that stayed whole."""
    with _archive_errors(source.name), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        members = [member for member in archive.infolist() if member.filename in names]
        _Unpacker(source, lambda _: False).measure(source.name, archive, members)
        return {member.filename: _member(source, archive, member) for member in members}


def _member(source: Source, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Source:
    return Source(f"{member.filename} in {source.name}", archive.read(member), True, source.named_encoding)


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

    def __init__(self, source: Source, stays_whole: Callable[[list[str]], bool]) -> None:
        self._name = source.name
        self._stays_whole = stays_whole
        self._suspect_size = max(limits.SUSPECT_UNPACKED_BYTES, len(source.data) * limits.MAX_PACKING_RATIO)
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
            return Source(source.name, stream.read(), source.in_archive, source.named_encoding)

    def _unzip(self, source: Source) -> list[Source]:
        """The files inside; or the source itself, if it is a workbook or stays whole."""
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            names = archive.namelist()
            if self._stays_whole(names):
                return [source]
            members = [member for member in archive.infolist() if not member.is_dir()]
            self.measure(source.name, archive, members)
            if "xl/workbook.xml" in names:
                return [source]
            if "[Content_Types].xml" in names or "mimetype" in names:
                raise UserError(
                    f"{source.name} is an office document that cannot be imported. "
                    "Save a spreadsheet as XLSX or CSV, or export the references as RIS."
                )
            return [
                _member(source, archive, member)
                for member in members
                if not PurePosixPath(member.filename).name.startswith(".")
            ]

    def measure(self, name: str, archive: zipfile.ZipFile, members: list[zipfile.ZipInfo]) -> None:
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
        for member in members:
            with archive.open(member) as stream:
                self._measure(stream)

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
