import gzip
import io
import zipfile

import pytest

from picodesk.domain import Cancelled, UserError
from picodesk.formats import MAX_REFERENCES, read_file
from picodesk.formats._common import limits

RIS = b"TY  - JOUR\nTI  - Tea\nER  - \n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_an_archive_of_several_formats(read):
    files = {
        "a.ris.gz": gzip.compress(RIS),
        "b/b.csv": "title,abstract\nMilk,Text\nx,y,z\n",
        "c.pdf": "%PDF-1.4",
    }
    contents = read(zipped(files | {"__MACOSX/._a.ris": b"\0\5"}))
    assert ([entry.reference.title for entry in contents.entries], contents.format) == (
        ["Tea", "Milk"],
        "ris, csv",
    )
    assert [(s.line, s.reason.startswith("b/b.csv in export.txt")) for s in contents.skipped] == [(3, True)]
    assert ["c.pdf" in warning for warning in contents.warnings] == [True]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n", "empty"),
        (zipped({}), "empty"),
        (bytes(range(256)) * 9, "not text"),
        (b"\0\1\2" * 99, "binary"),
        (b"Dear colleague, here it is.\nBest wishes\n", "no format"),
        (b"<!DOCTYPE html><html>Sign in</html>", "web page"),
        (b"title,abstract\n", "no references"),
        (b"SQLite format 3\0", "database"),
        (gzip.compress(RIS)[:-9], "cut short"),
        (zipped({"a.ris": RIS})[:-9], "cut short"),
        (zipped({"xl/workbook.xml": "<"}), "workbook"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "office document"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(RIS)))), "too deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(read, content, cause):
    with pytest.raises(UserError, match=rf"export\.txt.*{cause}"):
        read(content)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(UserError, match=r"Could not read .*absent"):
        read_file(tmp_path / "absent")
    with pytest.raises(UserError, match="not a file"):
        read_file(tmp_path)


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a": data})])
def test_bombs_are_refused(read, monkeypatch, pack):
    monkeypatch.setattr(limits, "SUSPECT_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(UserError, match="zip bomb"):
        read(pack(b" " * 5_000_000))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_counts_unpacked_bytes(read, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000)
    with pytest.raises(UserError, match="larger than the limit"):
        read(pack(RIS * 100))


@pytest.mark.parametrize(
    ("header", "record"),
    [
        (b"", RIS),
        (b"\xef\xbb\xbf", b"TY - JOUR\rTI - T\r"),
        (b"", b"PMID- 1\n"),
        (b"title,year\r", b"T,2019\r"),
    ],
    ids=range(4),
)
def test_too_many_references_are_refused_before_any_is_parsed(read, header, record):
    reports = []
    with pytest.raises(UserError, match="500,000 references"):
        read(header + record * (MAX_REFERENCES + 1), progress=lambda *report: reports.append(report))
    assert not reports


def test_the_files_of_an_archive_are_counted_together_before_any_is_parsed(read):
    reports = []
    half = b"PMID- 1\n" * (MAX_REFERENCES // 2 + 1)
    with pytest.raises(UserError, match="500,000 references"):
        read(zipped({"a": half, "b": half}), progress=lambda *report: reports.append(report))
    assert not reports


def test_progress_rises_to_the_end_and_can_cancel(read):
    reports = []
    read(RIS * 1_000, progress=lambda done, total: reports.append(done / total))
    assert (reports, reports[-1]) == (sorted(reports), 1)
    assert reports[0] < 1

    def cancel(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        read(zipped({"a.ris": RIS}), progress=cancel)
