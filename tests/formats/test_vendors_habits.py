"""Invented records with the habits of real exports that the samples do not show."""

import json

import pytest

from picodesk.domain import Record
from picodesk.formats import read_file, write_records

ABSTRACT = "We gave tea to 40 adults. They slept better."


def test_a_retracted_article_in_pubmeds_text_is_a_record_of_its_own(references):
    first, second, third = references(
        f"1. J Tea. 2018;1:1.\n\nOne.\n\nRowe A.\n\n{ABSTRACT}\n\nPMID: 1\n\n"
        "Conflict of interest statement: None.\n\n"
        f"2. RETRACTED ARTICLE\n\nJ Tea. 2019;3(1):1-2.\n\nTwo.\n\n[No authors listed]\n\n{ABSTRACT}\n\n"
        "This article is protected by copyright.\n\nPMID: 2\n\n"
        "3. J Tea. 2001;1:2.\n\nThree.\n\nExperts on Tea.\n\nPMID: 3\n"
    )
    assert (first.pmid, second.title, second.year, second.abstract) == ("1", "Two.", 2019, ABSTRACT)
    assert second.publication_types == ("Retracted Publication",)
    assert (third.authors, third.abstract) == (("Experts on Tea",), "")


def test_a_single_pubmed_abstract_has_no_number(references):
    [only] = references(f"J Tea. 2020 Dec;5(7):29-35.\n\nTea.\n\nRowe A(1).\n\n{ABSTRACT}\n\nPMID: 33\n")
    assert (only.title, only.journal, only.abstract, only.pmid) == ("Tea.", "J Tea", ABSTRACT, "33")


def test_records_that_could_not_be_told_apart_are_pointed_out(read):
    record = "J Tea. 2018;1:1.\n\nTea.\n\nRowe A.\n\nPMID: {}\n\n"
    [warning] = read(f"1. {record.format(1)}{record.format(2)}").warnings
    assert "seems to hold 2 records, but only 1" in warning


def test_bare_ends_whichever_tag_comes_next(references):
    text = "TY  - JOUR\nTI  - One\nER\n\nTI  - Two\nTY  - JOUR\nER\nAU  - Rowe, A.\nTI  - Three\nER"
    assert [(r.title, r.authors) for r in references(text)] == [
        ("One", ()),
        ("Two", ()),
        ("Three", ("Rowe, A.",)),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "PMID- 1\nTI  - [In Process Citation].\nTT  - Der Tee\n",
        "TY  - JOUR\nTI  - [Not Available].\nOP  - Der Tee\nER  - \n",
        "TY  - JOUR\nT1  - [Not Available].\nT2  - Der Tee\nJF  - Journal\nER  - \n",
        "RT Journal Article\nT1 Der 0RW1S34RfeSDcfkexd09rT2Tee1RW1S34RfeSDcfkexd09rT2\nER\n",
        "<1>\nTitle\n  The book\nChapter Title\n  Der Tee\n",
        "TY  - JOUR\nTI  - <![CDATA[Der Tee]]>\nER  - \n",
        json.dumps({"results": [{"id": "https://openalex.org/W1", "display_name": "Der Tee"}]}),
        json.dumps({"status": "ok", "message": {"title": ["Der Tee"], "container-title": ["Journal"]}}),
    ],
)
def test_the_real_title(references, content):
    assert [reference.title for reference in references(content)] == ["Der Tee"]


def test_a_line_of_a_cochrane_abstract_can_look_like_a_field(references):
    text = "Record #1 of 1\rID: CN-01234567\rTI: Tea\rPG: 1‐5\rAB: It helped.\rBP: fell.\rUS: https://a.example\r"
    [only] = references(text)
    assert (only.abstract, only.pages, only.url) == ("It helped. BP: fell.", "1-5", "https://a.example")


def test_scopus_text_with_few_fields_and_a_year_in_a_title(read):
    contents = read(
        "Scopus\nEXPORT DATE: 06 December 2025\n\nRowe A.\n(2020) in review\n(2021) Tea, 3, pp. 1 - 2\n\n"
        "[No author name available]\nProceedings\n(2020) Lecture Notes, 123 LNCS, 300 p.\n\n"
    )
    cited = [(e.reference.title, e.reference.journal, e.reference.volume) for e in contents.entries]
    assert cited == [("(2020) in review", "Tea", "3"), ("Proceedings", "Lecture Notes", "123 LNCS")]
    assert not contents.warnings


def test_publish_or_perishs_table(read):
    contents = read(
        "Authors,Title,CitesURL,GSRank,DOI,Abstract\n"
        '"Ann Rowe, Bo Lee",Tea,https://scholar.google.com/a,1,10.5555/a.1.short,… tea …\n'
        '"AC Rowe, SM Lee, ...",More tea,https://scholar.google.com/b,2,,… tea …\n'
    )
    first, second = (entry.reference for entry in contents.entries)
    assert (first.authors, second.authors) == (("Ann Rowe", "Bo Lee"), ("AC Rowe", "SM Lee"))
    assert first.doi == "10.5555/a.1"
    assert "snippet" in contents.warnings[0]


@pytest.mark.parametrize(
    ("written", "authors"),
    [
        ("AC Rowe, SM Lee", ["AC Rowe", "SM Lee"]),
        ("Centers for Tea Control and Prevention.", ["Centers for Tea Control and Prevention."]),
        ("DE Rowe, ANN", ["DE Rowe, ANN"]),
    ],
)
def test_names_in_a_cell(references, written, authors):
    assert list(references(f'title,authors,abstract\nTea,"{written}",x\n')[0].authors) == authors


def test_ovid_embase_gives_its_pmid_with_a_link(references):
    text = "<1>\nTitle\n  Tea\nPMID\n  123 [https://www.ncbi.nlm.nih.gov/pubmed/?term=123]\n"
    assert references(text)[0].pmid == "123"


STUDY = {
    "IdentificationModule": {"NCTId": "NCT01234567", "BriefTitle": "Tea"},
    "X": {"BriefSummary": ABSTRACT},
}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"FullStudiesResponse": {"FullStudies": [{"Study": {"ProtocolSection": STUDY}}]}}),
        f"TY  - DBASE\nAN  - NCT01234567\nSF  - ClinicalTrials.gov\nTI  - Tea\nAB  - {ABSTRACT}\nER  - \n",
    ],
)
def test_clinicaltrials_govs_other_downloads_count_as_a_register(read, content):
    contents = read(content)
    [entry] = contents.entries
    assert (contents.kind, entry.reference.registration) == ("register", "NCT01234567")
    assert (entry.reference.title, entry.reference.abstract) == ("Tea", ABSTRACT)


@pytest.mark.parametrize(
    ("database", "content"),
    [
        (
            "Embase",
            "RECORD 1\nTITLE\n  Tea\nAUTHOR NAMES\n  Rowe A.; Lee B.\nSOURCE\n  Tea Journal (2019) 11:1 "
            f"Article Number: 33. Date of Publication: 2019\nABSTRACT\n  {ABSTRACT}\n"
            "EMTREE MEDICAL INDEX TERMS\n  sleep\n  tea\n\n",
        ),
        (
            "CNKI",
            "<CNKIDATA><DATA><DataType>1</DataType><Title>Tea</Title><Author>Rowe A.;Lee B.;</Author>"
            "<Source>Tea Journal</Source><Year>2019</Year><Keyword>sleep;;tea</Keyword><Page>33</Page>"
            f"<Summary>{ABSTRACT}</Summary></DATA></CNKIDATA>",
        ),
    ],
)
def test_embases_text_and_cnkis_xml(read, database, content):
    contents = read(content)
    [only] = (entry.reference for entry in contents.entries)
    assert (contents.database, only.title, only.abstract) == (database, "Tea", ABSTRACT)
    assert (only.authors, only.keywords) == (("Rowe A.", "Lee B."), ("sleep", "tea"))
    assert (only.journal, only.year, only.pages) == ("Tea Journal", 2019, "33")


def test_our_export_of_several_databases_is_put_down_to_none(references, tmp_path):
    scopus, other = references("TY  - JOUR\nTI  - A\nDB  - Scopus\nER  - \nTY  - JOUR\nTI  - B\nER  - \n")
    for last, database in ((scopus, "Scopus"), (other, "")):
        records = (Record(id_, each, review_key="a") for id_, each in enumerate([*[scopus] * 9, last], 1))
        write_records(path := tmp_path / "ours.ris", records)
        assert read_file(path).database == database
