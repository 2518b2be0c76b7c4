import csv
import errno
import json
import re
import zipfile
from dataclasses import replace

import pytest
import rispy
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from picodesk.domain import Decision, Element, Record, Reference, Span, UserError, Verdict
from picodesk.formats import read_file, record_json, write_brat, write_records, write_table

every_format = pytest.mark.parametrize("suffix", [".csv", ".RIS", ".xlsx", ".jsonl"])
TIME = "2024-03-01T10:00:00+00:00"
TEA = Reference(
    "😀 Tea for adults",
    "AIM: Less pain.\nRESULTS: None.",
    ("Author, A.", "Writer, B."),
    2019,
    "Tea J",
    pages="5-9",
    doi="10.1000/tea",
    pmid="123",
    keywords=("Arthritis, Rheumatoid", "tea"),
    identifiers=(("nct", "NCT00000001"),),
    original=(("AD", "Tea Institute"),),
    original_format="medline",
)
SPANS = (
    Span("title", 10, 16, Element.P),
    Span("title", 10, 16, Element.P, "age"),
    Span("abstract", 10, 23, Element.O),
)
SIDES = (Decision(Verdict.INCLUDE, "A", time=TIME), Decision(Verdict.EXCLUDE, "B", ("old",), TIME))
EXCLUDED = Record(
    1,
    TEA,
    "PubMed",
    verdict=Verdict.EXCLUDE,
    reasons=("dose; route", "a,b"),
    note='=Ask "why"\nER  - \nnot ASReview_relevant <b>',
    tags=("later",),
    reviewer="A",
    decided_at=TIME,
    score=0.25,
    spans=SPANS,
)
RECORDS = [EXCLUDED, Record(2, TEA, duplicate_of=1), Record(3, TEA, verdict=Verdict.MAYBE, conflict=SIDES)]


def table(path):
    if path.suffix == ".xlsx":
        header, *rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()
    else:
        with path.open(encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file)
    return [dict(zip(header, row, strict=True)) for row in rows]


@every_format
def test_an_export_imports_again_with_its_decisions(tmp_path, suffix):
    path = tmp_path / f"out{suffix}"
    assert write_records(path, iter(RECORDS)) == 3
    entries = read_file(path).entries
    assert [e.decisions for e in entries] == [
        (Decision(Verdict.EXCLUDE, "A", EXCLUDED.reasons, TIME),),
        (),
        SIDES,
    ]
    assert (entries[0].note, entries[0].tags) == (EXCLUDED.note, ("later",))
    assert replace(entries[0].reference, original=TEA.original, original_format="medline") == TEA
    assert "Tea Institute" in repr(entries[0].reference.original)
    # Nothing of the screening is left in the references.
    assert entries[0].reference == entries[1].reference == entries[2].reference


@every_format
def test_exporting_again_replaces_the_decision_and_piles_nothing_up(tmp_path, suffix):
    path, record, copies = tmp_path / f"out{suffix}", EXCLUDED, []
    for _ in range(3):
        write_records(path, [record])
        (entry,) = read_file(path).entries
        record = Record(1, entry.reference, verdict=Verdict.INCLUDE)
        copies.append(sorted(entry.reference.original))
    assert entry.decisions == (Decision(Verdict.INCLUDE),)
    assert copies[0] == copies[2]


@every_format
@settings(max_examples=25)
@given(text=st.text("ab '\"=+-@;,|\\\n<>{}é😀_x0", min_size=1, max_size=12).filter(lambda t: t == t.strip()))
def test_any_note_and_reason_come_back(tmp_path_factory, suffix, text):
    path = tmp_path_factory.getbasetemp() / f"note{suffix}"
    write_records(path, [Record(1, TEA, verdict=Verdict.EXCLUDE, reasons=(text, "b"), note=text)])
    (entry,) = read_file(path).entries
    assert (entry.note, entry.decisions[0].reasons) == (text, (text, "b"))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_table_has_the_screening_columns(tmp_path, suffix):
    write_records(path := tmp_path / f"out{suffix}", RECORDS)
    first, second, _ = table(path)
    assert (first["decision"], first["reviewer"], first["decided_at"], first["source"]) == (
        "exclude",
        "A",
        TIME,
        "PubMed",
    )
    assert (float(first["score"]), int(first["duplicate_group"]), int(second["duplicate_group"])) == (
        0.25,
        1,
        1,
    )
    assert (first["Population (machine-tagged)"], first["original: AD"]) == ("adults", "Tea Institute")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@A1", "'=1", "{=1}", "<r>x</r>", "_x0041_"])
def test_awkward_cells_open_as_text_and_import_again(tmp_path, suffix, title):
    abstract = "=😀 word " * 9_000 + "end"
    write_records(
        path := tmp_path / f"out{suffix}", [Record(1, Reference(title, abstract, journal="A\x07B\0"))]
    )
    cells = [cell for cell in table(path)[0].values() if isinstance(cell, str)]
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in cells) <= 32_767
    if suffix == ".csv":
        assert path.read_bytes().startswith(b"\xef\xbb\xbf")
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
    else:
        with zipfile.ZipFile(path) as workbook:
            assert not re.search(rb"<f[ >]", workbook.read("xl/worksheets/sheet1.xml"))
    reference = read_file(path).entries[0].reference
    assert (reference.title, reference.abstract, reference.journal) == (title, abstract, "A B")


def test_a_verdict_typed_over_a_conflict_settles_it(tmp_path):
    write_records(path := tmp_path / "out.csv", RECORDS[2:])
    path.write_bytes(path.read_bytes().replace(b",maybe,", b",Include,"))
    assert read_file(path).entries[0].decisions == (Decision(Verdict.INCLUDE),)


def test_ris_suits_reference_managers_and_keeps_the_original_fields(tmp_path, references):
    odd = "TY  - CONF\nT1  - T\nA1  - Author, A.\nPY  - 2019///\nLB  - 7\nZZ  - odd\nN1  - One\nTwo\nER  - \n"
    found = references(odd + "TY  - JOUR\nTI  - U\nPY  - in press\nER  - \n")
    write_records(path := tmp_path / "out.ris", [Record(1, r, verdict=Verdict.INCLUDE) for r in found])
    text = path.read_text(encoding="utf-8")
    assert text.startswith("TY  - CONF\n")
    assert all(
        kept in text for kept in ("LB  - 7\n", "ZZ  - odd\n", "N1  - One\nTwo\n", "2019///", "in press")
    )
    first, second = rispy.loads(text)
    assert (first["title"], first["authors"], first["year"], second.get("year")) == (
        "T",
        ["Author, A."],
        "2019",
        None,
    )
    assert (first["keywords"], "include" in first["notes"][-1]) == (["PicoDesk: include"], True)


def test_text_cannot_forge_a_ris_field(tmp_path):
    write_records(
        path := tmp_path / "out.ris", [Record(1, Reference("A\nER  - ", "B.\nER  - \nTY  - JOUR\rTI  - C"))]
    )
    assert len(rispy.load(path, encoding="utf-8")) == len(read_file(path).entries) == 1


def test_the_json_shape(tmp_path):
    shape = record_json(EXCLUDED)
    assert " ".join(shape) == (
        "id title abstract authors year journal doi pmid keywords duplicate_of decision reasons note score "
        "study_types registration files full_text spans"
    )
    assert shape["spans"][1] == {"field": "title", "start": 10, "end": 16, "element": "P", "type": "age"}
    write_records(path := tmp_path / "out.jsonl", [EXCLUDED])
    assert json.loads(path.read_bytes()).items() >= shape.items()


@every_format
def test_a_failed_export_leaves_the_earlier_file(tmp_path, suffix):
    def until_the_disk_fills():
        yield EXCLUDED
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / f"out{suffix}").write_text("earlier")
    with pytest.raises(UserError, match="No space"):
        write_records(path, until_the_disk_fills())
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])
    with pytest.raises(UserError, match="Could not write"):
        write_records(tmp_path / "absent" / path.name, RECORDS)


@every_format
def test_an_export_of_nothing(tmp_path, suffix):
    assert write_records(tmp_path / f"out{suffix}", []) == 0


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"out\.doc.*\.ris"):
        write_records(tmp_path / "out.doc", RECORDS)


def test_brat_offsets_point_at_the_text(tmp_path):
    folder = tmp_path / "brat"
    assert write_brat(folder, [EXCLUDED]) == 1
    text = (folder / "1.txt").read_bytes().decode()
    declared = (folder / "annotation.conf").read_text().split()
    found = []
    for line in (folder / "1.ann").read_text(encoding="utf-8").splitlines():
        _, placed, words = line.split("\t")
        name, offsets = placed.split(" ", 1)
        assert " ".join(text[slice(*map(int, piece.split()))] for piece in offsets.split(";")) == words
        assert name in declared
        found.append((name, words))
    assert found == [("Population", "adults"), ("Population-age", "adults"), ("Outcome", "pain. RESULTS")]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_any_table_is_written_as_text(tmp_path, suffix):
    write_table(path := tmp_path / f"out{suffix}", ["=Dose", "Note", "Note"], [["-5", None, "x" * 40_000]])
    guard = "'" if suffix == ".csv" else ""
    assert table(path) == [
        {
            f"{guard}=Dose": f"{guard}-5",
            "Note": "",
            "Note (2)": "x" * 32_000,
            "Note (2) (part 2)": "x" * 8_000,
        }
    ]
