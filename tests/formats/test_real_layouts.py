"""Invented records, laid out as exports in public repositories are."""

import csv
import io
import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).with_name("samples")


def cited(reference):
    return reference.journal, reference.year, reference.volume, reference.issue, reference.pages


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def test_embase_text_wraps_without_indenting(read):
    contents = read(
        "RECORD 1\nTITLE\n  Tea for weavers with \nHIV\nAUTHOR NAMES\n  Rowe A.; Lee B.\n"
        "AiP/IP ENTRY DATE\n  2019-02-26\n"
        "SOURCE\n  Tea Journal (2019) 3:1 Article Number: e5. Date of \nPublication: 1 Feb 2019\n"
        "ABSTRACT\n  It worked, in the arm named \nTEA AND HONEY \nand in no other.\n"
        "AUTHOR KEYWORDS\n tea, hot; weavers\n"
        "EMTREE MEDICAL INDEX TERMS (MAJOR FOCUS)\n  cough (diagnosis, therapy); \n"
        "EMTREE MEDICAL INDEX TERMS\n  human; \nLANGUAGE OF ARTICLE\n  Spanish\n"
        "MEDLINE PMID\n  123 (http://www.ncbi.nlm.nih.gov/pubmed/123)\n"
        "COPYRIGHT\n  From a database of the National \nLibrary\n\nRECORD 2\nTITLE\n  Milk\n"
    )
    tea, milk = (entry.reference for entry in contents.entries)
    assert (tea.title, tea.authors, milk.title) == ("Tea for weavers with HIV", ("Rowe A.", "Lee B."), "Milk")
    assert tea.abstract == "It worked, in the arm named TEA AND HONEY and in no other."
    assert tea.keywords == ("tea, hot", "weavers", "cough (diagnosis, therapy)", "human")
    assert (cited(tea), tea.language, tea.pmid) == (("Tea Journal", 2019, "3", "1", "e5"), "Spanish", "123")
    assert not contents.warnings


BY_ROW = [
    ["TITLE", "Tea"],
    ["AUTHOR NAMES", "Rowe A.", "Lee B."],
    ["AiP/IP ENTRY DATE", "2019-02-26"],
    ["SOURCE", "Tea Journal (2019) 3:1 (5-9)"],
    ["ABSTRACT", "It worked."],
]


@pytest.mark.parametrize(
    ("position", "filled_down"), [(0, False), (1, False), (2, False), (0, True), (2, True), (3, True)]
)
def test_a_column_added_to_embases_rows_stays_apart(read, position, filled_down):
    rows = [
        [*[*row, ""][:position], "check" if filled_down or row[0] == "TITLE" else "", *row[position:]]
        for row in BY_ROW
    ]
    contents = read(as_csv(rows * 2))
    assert len(contents.entries) == 2
    tea = contents.entries[0].reference
    assert (tea.title, tea.authors, tea.abstract) == ("Tea", ("Rowe A.", "Lee B."), "It worked.")
    assert dict(tea.original)[f"Column {position + 1}"] == "check"
    assert "kept apart" in contents.warnings[0]


def test_an_embase_record_without_a_title_is_not_lost(read):
    contents = read(as_csv([*BY_ROW, [], *BY_ROW[1:]]))
    assert ([entry.reference.title for entry in contents.entries], contents.database) == (
        ["Tea", ""],
        "Embase",
    )


def test_ictrp_csv_without_its_header(references):
    text = (SAMPLES / "ictrp.csv").read_text(encoding="utf-8")

    def seen(content):
        return [(r.title, r.abstract, r.year, r.url, r.registration) for r in references(content)]

    assert seen(text.partition("\n")[2]) == seen(text)


def test_ictrps_whole_database_has_no_header_and_null_for_nothing(read):
    cells = {0: "ISRCTN99100017", 4: "Tea for weavers", 5: "https://register.example/1", 21: "14/03/2019"}
    cells |= {29: "Cough;Cold", 30: "Tea", 37: "Sleep"}
    contents = read(as_csv([[cells.get(at, "NULL") for at in range(63)]]))
    (trial,) = (entry.reference for entry in contents.entries)
    assert (trial.title, trial.year, trial.registration) == ("Tea for weavers", 2019, "ISRCTN99100017")
    assert "Condition: Cough;Cold\nIntervention: Tea\nSecondary outcome: Sleep" in trial.abstract
    assert (trial.url, "NULL" in trial.publication_types, contents.kind) == (cells[5], False, "register")


def test_a_dash_is_no_public_title(references):
    (trial,) = references(
        "<Trial><TrialID>NCT99100010</TrialID><Public_title>-</Public_title>"
        "<Scientific_title>Tea</Scientific_title></Trial>"
    )
    assert trial.title == "Tea"


def test_cnkis_es5_with_text_after_its_end(read):
    record = "<Item><DataType>1</DataType><TITLE>茶</TITLE><Summary>&lt;正&gt;有效。</Summary></Item>"
    contents = read(f"<CNKINOTE><List>{record * 2}</List></CNKINOTE>\n0123")
    assert [(e.reference.title, e.reference.abstract) for e in contents.entries] == [("茶", "有效。")] * 2
    assert not contents.warnings


def test_a_noteexpress_label_with_a_comma(references):
    text = "{Reference Type}: Thesis\n{Title}: Tea\n{Subsidiary Author,}: Rowe\n"
    assert references(text)[0].title == "Tea"


def test_refworks_below_its_legend_with_a_doi_in_a_note(references):
    (tea,) = references(
        "Refworks Export Tagged Format\n\nTag legend\n*****\nRT=Reference Type\nA1=Primary Authors\n"
        "FD=Publication Data,Free Form\n\n*****\nBEGIN EXPORTED REFERENCES\n\n\n"
        "RT Journal Article\nSR Electronic(1)\nT1 Tea\nNO doi: 10.5555/tea\nOL Unknown(0)\n"
    )
    assert (tea.title, tea.doi) == ("Tea", "10.5555/tea")


def test_a_long_search_does_not_hide_the_list_of_studies(references):
    studies = [{"Rank": n, "NCTId": [f"NCT9910001{n}"], "BriefTitle": ["Tea"]} for n in range(3)]
    answer = {"StudyFieldsResponse": {"Expression": "tea OR " * 999, "StudyFields": studies}}
    assert [r.url[-11:] for r in references(json.dumps(answer))] == [s["NCTId"][0] for s in studies]


@pytest.mark.parametrize(
    ("source", "citation"),
    [
        ("Tea Journal.   28(2):103-106, April 2015.", ("Tea Journal", 2015, "28", "2", "103-106")),
        ("Tea Journal. Vol 28(2) Apr 2015, 1903-1906.", ("Tea Journal", 2015, "28", "2", "1903-1906")),
        ("Tea Journal. Vol.28(2), 2015, pp. 103-106.", ("Tea Journal", 2015, "28", "2", "103-106")),
        (
            "Rowe, Ann [Ed]. (2015). Drinks. (pp. 3-6). x, 58 pp. Town: Press.",
            ("Drinks", 2015, "", "", "3-6"),
        ),
        ("(2015). Drinks. 58 pp. Town: Press.", ("Drinks", 2015, "", "", "")),
    ],
)
def test_ovids_ways_of_citing(references, source, citation):
    assert cited(references(f"<1>\nTitle\n  Tea\nSource \n  {source}\n")[0]) == citation


def test_ovids_degrees_are_no_authors_and_a_wrapped_line_no_label(references):
    (tea,) = references(
        "<1>\nAuthor\n  Rowe, Ann RN; PhD; FAAN 1; Lee, Bo MD 2; McAuthor, Di; Khan MD;  Monika\n"
        "Title\n  Tea for weavers in\nNorway\nSource\n  Tea Journal. 3:5-9, 2019.\n"
    )
    assert tea.authors == ("Rowe, Ann", "Lee, Bo", "McAuthor, Di", "Khan MD", "Monika")
    assert tea.title == "Tea for weavers in Norway"


def test_scopus_titles_in_capitals_and_issues_without_a_number(references):
    (tea,) = references(
        "Scopus\nEXPORT DATE: 1 May 2024\n\nRowe A.\nFUNDING OF TEA\n"
        "(2018) Tea Journal, 12 (SUPPL.), pp. 5 - 9, Cited 0 times.\n\nSOURCE: Scopus\n"
    )
    assert (tea.title, cited(tea)) == ("FUNDING OF TEA", ("Tea Journal", 2018, "12", "SUPPL.", "5-9"))


def test_cochrane_text_with_bare_returns_and_check_words(references):
    text = "Record #1 of 1\rID: CD990010\rTI: Tea\rKY: Diet [methods];Humans[checkword]\r"
    assert references(text)[0].keywords == ("Diet [methods]", "Humans")


def test_ebsco_xml(read):
    article = """<rec resultID="1"><header shortDbName="rzh" longDbName="CINAHL" uiTerm="77"><controlInfo>
        <bkinfo/><jinfo><jtl>Tea Journal</jtl><issn>12345678</issn></jinfo>
        <pubinfo><dt year="2019" month="03" day="01"/><vid>3</vid><iid>1</iid></pubinfo>
        <artinfo><ui>77</ui><ui type="doi">10.5555/tea</ui><ui type="pmid">NLM123</ui><ppf>5</ppf>
        <tig><atl>Tea</atl></tig><aug><au>Rowe, Ann</au><affil>Town</affil></aug>
        <sug><subj type="major">Cough</subj></sug><ab>It worked.</ab></artinfo>
        </controlInfo></header></rec>"""
    book = '<rec resultID="2"><header longDbName="CINAHL"><controlInfo><bkinfo><btl>Milk</btl></bkinfo>'
    contents = read(f"<records>{article}{book}</controlInfo></header></rec></records>")
    tea, milk = (entry.reference for entry in contents.entries)
    assert (tea.title, tea.abstract, tea.authors) == ("Tea", "It worked.", ("Rowe, Ann",))
    assert (cited(tea), tea.keywords) == (("Tea Journal", 2019, "3", "1", "5"), ("Cough",))
    assert (tea.doi, tea.pmid, contents.database) == ("10.5555/tea", "123", "CINAHL")
    assert (milk.title, milk.journal) == ("Milk", "")


def test_a_semicolon_inside_an_openalex_name(references):
    table = "display_name,abstract,authorships.author.display_name\nTea,It worked.,Ann; Rowe|Bo Lee\n"
    assert references(table)[0].authors == ("Ann; Rowe", "Bo Lee")


def test_pubmeds_numbers_straight_below_a_publishers_abstract(references):
    tea, milk = references(
        "1. Tea J. 2019;3:5-9.\n\n[Tea].\n\n[Article in German]\n\nRowe A(1).\n\n"
        "Publisher: Es wirkte.\nDOI: 10.5555/tea \nPMID: 1 \n\n\n"
        "2. Tea J. 2019;3:10.\n\nMilk.\n\nLee B.\n\n"
        "Publisher: Abstract available from the publisher.\nPMID: 2  [Indexed for MEDLINE]\n"
    )
    assert (tea.abstract, tea.doi, tea.pmid) == ("Es wirkte.", "10.5555/tea", "1")
    assert (milk.abstract, milk.pmid) == ("", "2")


def test_e_studys_count_of_pages_is_no_page(references):
    assert references("DataType: 3\nTitle-题名: 茶\nPageCount-页码: 11\n")[0].pages == ""


def test_clinicaltrials_govs_csv_escapes_as_its_json_does(references):
    table = "NCT Number,Study Title,Brief Summary\nNCT99100010,Tea,Aged \\> 18\n"
    assert references(table)[0].abstract == "Aged > 18"


def test_a_csl_date_in_edtf(references):
    assert (
        references('[{"type": "article-journal", "title": "T", "issued": {"edtf": "2019-03"}}]')[0].year
        == 2019
    )
