"""Read a file of references, whatever it holds."""

import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from picodesk.domain import Progress, UserError, no_progress

from . import _provenance
from ._common.characters import safe
from ._common.encodings import ENCODINGS
from ._common.limits import check_count
from ._common.values import one_line
from ._contents import Entry, FileContents, Skipped, TablePreview, UnknownColumns
from ._parsing.archives import unpack
from ._parsing.format import Format
from ._parsing.sources import Source
from ._parts import Part, noted_in, parts_of
from ._recognising import is_one_archive, recognise
from ._tables import table

_RECORDS_BETWEEN_REPORTS = 200
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_BYTES_BEFORE = 20
_BYTES_SHOWN = 120


@dataclass
class _Tally:
    """Progress and the limit on references, across the files of an archive."""

    name: str
    progress: Progress
    total_bytes: int
    earlier_bytes: int = 0
    records: int = 0

    def count(self, source: Source) -> None:
        self.records += 1
        check_count(self.name, self.records)
        if self.records % _RECORDS_BETWEEN_REPORTS == 1:
            self.progress(self.earlier_bytes + source.bytes_read(), self.total_bytes)


def read_file(
    path: Path,
    *,
    mapping: Mapping[str, str] | None = None,
    progress: Progress = no_progress,
    encoding: str = "",
) -> FileContents:
    """`mapping` is {field: column} for a table. Other fields are guessed; one mapped to "" is not read.

    Without `encoding`, it is detected.
    """
    return _read_sources(path.name, unpack(path, encoding, is_one_archive), mapping or {}, progress)


def read_text(text: str, name: str = "The pasted text") -> FileContents:
    source = Source(name, f"{text}\n".encode(errors="replace"), named_encoding="utf-8")
    return _read_sources(name, [source], {}, no_progress)


def preview_table(path: Path, *, encoding: str = "") -> TablePreview:
    """Of several tables in an archive, the first with a known title column, or else the first."""
    sources = unpack(path, encoding, is_one_archive)
    previews = []
    for source in sources:
        try:
            found = recognise(source, {})
        except UserError:
            if len(sources) == 1:
                raise
        else:
            previews += [table.preview(found[0])] if isinstance(found, list) else []
    if not previews:
        raise UserError(
            f"{path.name} is not a table. Only the columns of CSV, TSV and Excel files can be mapped."
        )
    return max(previews, key=lambda preview: "title" in preview.mapping)


def preview_encodings(path: Path) -> dict[str, str]:
    """How a stretch of the file reads in each encoding: where it first has more than plain ASCII."""
    files = [source.data.removeprefix(BOM_UTF8) for source in unpack(path, "", is_one_archive)]
    data = next((data for data in files if not data.isascii()), b"")
    found = _NOT_ASCII.search(data)
    # At an even place, for UTF-16.
    start = max(0, found.start() - _BYTES_BEFORE) // 2 * 2 if found else 0
    stretch = (data or b"".join(files[:1]))[start : start + _BYTES_SHOWN]
    return {name: one_line(safe(stretch.decode(name, "replace"))) for name in ENCODINGS}


def _read_sources(
    name: str, sources: list[Source], mapping: Mapping[str, str], progress: Progress
) -> FileContents:
    failures: list[UserError] = []
    parts: list[Part] = []
    for source in sources:
        with noted_in(failures):
            parts += parts_of(source, mapping, failures)
    check_count(name, sum(part.expected_records for part in parts))
    tally = _Tally(name, progress, sum(len(part.source.data) for part in parts))
    read: list[FileContents] = []
    for part in parts:
        with noted_in(failures):
            read.append(_read_part(part, mapping, tally))
        tally.earlier_bytes += len(part.source.data)
    if not read:
        failures.sort(key=lambda failure: not isinstance(failure, UnknownColumns))
        raise (
            failures[0]
            if failures
            else UserError(f"{name} is an empty archive. Export the references again.")
        )
    progress(tally.total_bytes, tally.total_bytes)
    entries = [entry for contents in read for entry in contents.entries]
    database = _provenance.guess_database(entries)
    warnings = [warning for source in sources for warning in source.warnings]
    if database == "Google Scholar":
        warnings.append(f"{name} is from Google Scholar, which gives only a snippet of each abstract.")
    return FileContents(
        entries,
        [skipped for contents in read for skipped in contents.skipped],
        ", ".join(dict.fromkeys(contents.format for contents in read)),
        database,
        _provenance.kind_of(database),
        list(dict.fromkeys([*warnings, *(f"Left out: {error}" for error in failures)])),
        parts[0].encoding,
    )


def _read_part(part: Part, mapping: Mapping[str, str], tally: _Tally) -> FileContents:
    source = part.source
    contents = FileContents([], [], part.format, warnings=source.warnings)
    for item in part.items(mapping):
        tally.count(source)
        if isinstance(item, Entry):
            contents.entries.append(item)
        else:
            reason = f"{source.name}: {item.reason}" if source.in_archive else item.reason
            contents.skipped.append(Skipped(source.lines_before + item.line, reason))
    if not contents.entries:
        why = "".join(f" (line {first.line}: {first.reason})" for first in contents.skipped[:1])
        raise UserError(f"{source.name} holds no references{why}. Export them again.")
    read = len(contents.entries) + len(contents.skipped)
    if isinstance(part.found, Format) and part.found.counts_exactly and read < part.expected_records:
        contents.warnings.append(
            f"{source.name} seems to hold {part.expected_records:,} records, but only {read:,} could be told "
            "apart. Export the references again, as RIS."
        )
    if untitled := sum(not entry.reference.title for entry in contents.entries):
        contents.warnings.append(
            f"{source.name}: {untitled:,} of {len(contents.entries):,} records have no title."
        )
    _provenance.adopt_covidence_list(source.name, contents)
    _provenance.warn_of_lost_votes(source.name, contents)
    return contents
