"""Read a file of references, whatever it holds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from picodesk.domain import Progress, UserError, no_progress

from . import _provenance
from ._common.limits import OverLimit, check_count
from ._contents import Entry, FileContents, Skipped, TablePreview, UnknownColumns
from ._parsing.sources import Source, unpack
from ._recognising import recognise
from ._tables import table

_RECORDS_BETWEEN_REPORTS = 200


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
    path: Path, *, mapping: Mapping[str, str] | None = None, progress: Progress = no_progress
) -> FileContents:
    """`mapping` is {field: column} for a table. Other fields are guessed; one mapped to "" is not read."""
    return _read_sources(path.name, unpack(path), mapping, progress)


def read_text(text: str, name: str = "The pasted text") -> FileContents:
    return _read_sources(name, [Source(name, text.encode(errors="replace"))], None, no_progress)


def _read_sources(
    name: str, sources: list[Source], mapping: Mapping[str, str] | None, progress: Progress
) -> FileContents:
    tally = _Tally(name, progress, sum(len(source.data) for source in sources))
    parts: list[FileContents] = []
    failures: list[UserError] = []
    for source in sources:
        try:
            parts.append(_read_source(source, mapping or {}, tally))
        except OverLimit:
            raise
        except UserError as error:
            failures.append(error)
        tally.earlier_bytes += len(source.data)
    if not parts:
        failures.sort(key=lambda failure: not isinstance(failure, UnknownColumns))
        raise (
            failures[0]
            if failures
            else UserError(f"{name} is an empty archive. Export the references again.")
        )
    progress(tally.total_bytes, tally.total_bytes)
    entries = [entry for part in parts for entry in part.entries]
    database = _provenance.guess_database(entries)
    return FileContents(
        entries,
        [skipped for part in parts for skipped in part.skipped],
        ", ".join(dict.fromkeys(part.format for part in parts)),
        database,
        _provenance.kind_of(database),
        [
            *(warning for part in parts for warning in part.warnings),
            *(f"Left out: {error}" for error in failures),
        ],
    )


def preview_table(path: Path) -> TablePreview:
    """Of several tables in an archive, the first with a known title column, or else the first."""
    sources = unpack(path)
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


def _read_source(source: Source, mapping: Mapping[str, str], tally: _Tally) -> FileContents:
    found = recognise(source, mapping)
    items: Iterator[Entry | Skipped]
    if isinstance(found, list):
        format, items = (
            found[0].format,
            chain.from_iterable(table.read(source, sheet, mapping) for sheet in found),
        )
    else:
        check_count(tally.name, tally.records + source.data.count(found.once_a_record))
        format, items = found.name, found.read(source)
    contents = FileContents([], [], format, warnings=source.warnings)
    for item in items:
        tally.count(source)
        if isinstance(item, Entry):
            contents.entries.append(item)
        else:
            contents.skipped.append(
                Skipped(item.line, f"{source.name}: {item.reason}") if source.in_archive else item
            )
    if not contents.entries:
        why = "".join(f" (line {first.line}: {first.reason})" for first in contents.skipped[:1])
        raise UserError(f"{source.name} holds no references{why}. Export them again.")
    if untitled := sum(not entry.reference.title for entry in contents.entries):
        contents.warnings.append(
            f"{source.name}: {untitled:,} of {len(contents.entries):,} records have no title."
        )
    if format != "xlsx" and source.encoding == "cp1252":
        contents.warnings.append(
            f"{source.name} is not UTF-8 and was read as Windows-1252. "
            "If accents look wrong, export it again as UTF-8."
        )
    _provenance.adopt_covidence_list(source.name, contents)
    return contents
