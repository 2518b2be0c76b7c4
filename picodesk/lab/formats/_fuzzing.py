"""Damage real files at random, and see that each is either read soundly or refused with a message."""

import gzip
import io
import random
import tempfile
import time
import traceback
import tracemalloc
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, field
from pathlib import Path

from picodesk.domain import Record, UserError
from picodesk.formats import read_file, write_records

_LONGEST_SAMPLE = 12_000
_SLOW_SECONDS = 2.0
_SECONDS_A_LINE = 1e-4
_LONGEST_RUN = 200_000
_MOST_MEMORY = 200_000_000
_SUFFIXES = (".csv", ".ris", ".jsonl", ".xlsx")
_FRAGMENTS = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"',;|<>&{}[]()\\@%#=$-.:1a\x1b\xff"),
    *(
        text.encode()
        for text in ("\ufeff", "\u2028", "😀", "\nER  - \n", "\nTY  - JOUR\n", "\nPMID- 1\n", "\n%0 ")
    ),
    *(
        b"&#0;",
        b"&#xD800;",
        b"\\ud800",
        b"<sup>",
        b"<a b=",
        b"</record>",
        b"\\frac",
        b"10.1000/",
        b'","',
        b"['",
    ),
    *(
        b'RAYYAN-INCLUSION: {"A"=>"',
        b"PicoDesk screening: {",
        b"ASReview_relevant",
        b" and ",
        b"\n@a{",
        b", Jr",
    ),
    *(
        b"\nER\n",
        b"\n<1>\n",
        b"\n\n2. ",
        b"\n(2019) ",
        b"\nRT ",
        b"\n{Title}: ",
        b'{"a":',
        b"<tr><td>",
        b"aB",
    ),
    *(
        b"\ntitle,abstract,year\n",
        b"\nTITLE,",
        b"\n a = {",
        b"<tex-math>",
        b"&amp;",
        b", 1",
        b"\nA\n",
        b"NCT",
    ),
]


@dataclass
class Outcome:
    files: int = 0
    refused: int = 0
    # The first file that showed each kind of fault.
    faults: dict[str, bytes] = field(default_factory=dict)


def fuzz_readers(
    samples: Sequence[bytes], seconds: float, seed: int, most_files: int | None = None
) -> Outcome:
    chance = random.Random(seed)
    outcome = Outcome()
    deadline = time.process_time() + seconds
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "damaged")
        while outcome.files != most_files and (not outcome.files or time.process_time() < deadline):
            data = _damaged_file(chance.choice(samples), chance)
            path.write_bytes(data)
            outcome.files += 1
            try:
                for fault in _faults(path, chance.choice(_SUFFIXES)):
                    outcome.faults.setdefault(fault, data)
            except UserError:
                outcome.refused += 1
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                outcome.faults.setdefault(
                    f"{type(error).__name__} in {Path(place.filename).name}:{place.lineno}", data
                )
    return outcome


def _faults(path: Path, suffix: str) -> Iterator[str]:
    started = time.process_time()
    try:
        contents = read_file(path)
    finally:
        allowed = _SLOW_SECONDS + _SECONDS_A_LINE * path.read_bytes().count(b"\n")
        if time.process_time() - started > allowed:
            yield f"slow reading (at {path.stat().st_size:,} bytes)"
    if path.stat().st_size > _LONGEST_RUN // 2 and _peak_memory(path) > _MOST_MEMORY:
        yield f"too much memory, from {contents.format}"
    for entry in contents.entries:
        if any(
            "\0" in text or text.encode(errors="ignore").decode() != text for text in _texts(astuple(entry))
        ):
            yield f"text that cannot be stored, from {contents.format}"
    references = [entry.reference for entry in contents.entries]
    export = path.with_suffix(suffix)
    try:
        write_records(export, (Record(number, reference) for number, reference in enumerate(references, 1)))
        if len(read_file(export).entries) != len(references):
            yield f"records lost or gained through {suffix}"
    except UserError:
        yield f"our own {suffix} export is refused"


def _peak_memory(path: Path) -> int:
    """Tracing is slow, so it has a reading of its own."""
    tracemalloc.start()
    try:
        read_file(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _texts(item)


def _damaged_file(sample: bytes, chance: random.Random) -> bytes:
    if not zipfile.is_zipfile(io.BytesIO(sample)):
        data = _damaged(sample[:_LONGEST_SAMPLE], chance)
        return _damaged(gzip.compress(data, mtime=0), chance) if chance.random() < 0.03 else data
    if chance.random() < 0.3:
        return _damaged(sample, chance)
    # Inside a sound archive, so that the damage gets past the checksums to the workbook's reader.
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(sample)) as archive, zipfile.ZipFile(packed, "w") as copy:
        victim = chance.choice(archive.namelist())
        for name in archive.namelist():
            copy.writestr(
                name, _damaged(archive.read(name), chance) if name == victim else archive.read(name)
            )
    return packed.getvalue()


def _damaged(data: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.randint(1, 6)):
        start = chance.randint(0, len(data))
        end = min(len(data), start + int(chance.expovariate(1 / 30)))
        fragment = chance.choice(_FRAGMENTS)
        # A long run of one thing is what shows a parser to be quadratic.
        run = fragment * (_LONGEST_RUN // len(fragment))
        changes = (b"", fragment, fragment + data[start:end], data[start:end] * 3, chance.randbytes(2), run)
        data = data[:start] + chance.choices(changes, weights=(20, 30, 30, 10, 2, 2))[0] + data[end:]
    return data
