import json

import pytest
import rispy

from picodesk.domain import Record, Reference
from picodesk.domain._registrations import find_registrations
from picodesk.formats import file_links, find_doi, read_file, read_text, write_records

WILEY = "10.1002/(SICI)1097-0258(19980430)17:8<857::AID-SIM777>3.0.CO;2-#"


@pytest.mark.parametrize(
    ("written", "doi"),
    [
        ("[10.1000/c3]", "10.1000/c3"),
        ("(see 10.1000/c(3)).", "10.1000/c(3)"),
        ("10.1000/a1;10.1000/b2", "10.1000/a1"),
        ("10.1000/a1,https://doi.org/10.1000/b2", "10.1000/a1"),
        ("https://doi.org/10.1000/xyz?utm_source=a", "10.1000/xyz"),
        ("https://doi.org/10.1000/xyz#abstract", "10.1000/xyz"),
        ('<a href="https://doi.org/10.1000/xyz">here</a>', "10.1000/xyz"),
        ("10.1000/xyz[doi]", "10.1000/xyz"),
        (WILEY, WILEY),
        (WILEY.replace("<", "&lt;").replace(">", "&gt;"), WILEY),
        ("10.1000/...", None),
    ],
)
def test_a_doi_ends_where_it_ends(written, doi):
    assert find_doi([written]) == doi


def test_registration_numbers_are_found_in_one_spelling():
    text = (
        "nct 01234567, NCT01234567; EudraCT number: 2015-000123-45, JPRN-UMIN000012345, chictr-ior-17012345."
    )
    assert find_registrations(text) == (
        "NCT01234567",
        "EUCTR2015-000123-45",
        "UMIN000012345",
        "ChiCTR-IOR-17012345",
    )
    assert find_registrations("NCT123, 2015-000123-45") == ()


@pytest.mark.parametrize(
    ("content", "number"),
    [
        ("NCT Number,Study Title\nNCT00000001,T\n", "NCT00000001"),
        ("TY  - JOUR\nTI  - T\nAU  - DRKS00000001,\nJA  - https://example.org\nER  - \n", "DRKS00000001"),
        ("PMID- 1\nTI  - T\nSI  - ClinicalTrials.gov/NCT00000001\n", ""),
    ],
)
@pytest.mark.parametrize("suffix", [".csv", ".ris", ".jsonl"])
def test_only_a_register_entry_has_a_number_and_exports_keep_it(tmp_path, content, number, suffix):
    reference = read_text(content).entries[0].reference
    write_records(path := tmp_path / f"out{suffix}", [Record(1, reference)])
    assert reference.registration == read_file(path).entries[0].reference.registration == number
    if suffix == ".jsonl":
        assert json.loads(path.read_bytes())["registration"] == (number or None)
    if suffix == ".ris":
        assert rispy.load(path)[0]["accession_number"] == (number or "1")


@pytest.mark.parametrize(
    ("content", "links"),
    [
        ("TY  - JOUR\nTI  - T\nL1  - internal-pdf://1/a.pdf\ninternal-pdf://2/b.pdf\nER  - \n", 2),
        ("%0 Journal Article\n%T T\n%> internal-pdf://1/a.pdf\n", 1),
        (
            "<xml><records><record><titles><title>T</title></titles><urls><pdf-urls>"
            "<url>internal-pdf://1/a.pdf</url></pdf-urls></urls></record></records></xml>",
            1,
        ),
        ("Title,File Attachments\nT,internal-pdf://1/a.pdf; internal-pdf://2/b.pdf\n", 2),
    ],
)
def test_links_to_attached_files(references, content, links):
    assert file_links(references(content)[0]) == ("internal-pdf://1/a.pdf", "internal-pdf://2/b.pdf")[:links]


@pytest.mark.parametrize(
    ("written", "links"),
    [
        (
            r"Full Text:files/1/a\;b.pdf:application/pdf;Snapshot:files/2/c.html:text/html",
            ("files/1/a;b.pdf", "files/2/c.html"),
        ),
        (r"PDF:C\:\\Users\\a.pdf:application/pdf", (r"C:\Users\a.pdf",)),
        (r":C$\backslash$:/Users/a{\_}b.pdf:pdf", ("C:/Users/a_b.pdf",)),
        (r"/home/a.pdf;C:\Users\b.pdf", ("/home/a.pdf", r"C:\Users\b.pdf")),
    ],
)
def test_links_in_bibtex(written, links):
    assert file_links(Reference(original=(("file", written),), original_format="bibtex")) == links
