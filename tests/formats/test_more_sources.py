"""What the samples do not show of each format."""

import io
import json
import pickle
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from picodesk.domain import UserError
from picodesk.formats import read_file

SAMPLES = Path(__file__).with_name("samples")
DATA = "title,abstract,journal\nTea,It worked.,Tea J\nMilk,It failed.,Milk J\n"


def cited(reference):
    return reference.journal, reference.year, reference.volume, reference.issue, reference.pages


@pytest.mark.parametrize(
    ("name", "database", "citation", "author"),
    [
        (
            "scopus_plain_text.txt",
            "Scopus",
            ("Annals of Craft Health", 2021, "14", "2", "118-126"),
            "Harrowmere, Selma",
        ),
        (
            "pubmed_abstract_text.txt",
            "PubMed",
            ("Journal of Harbour Medicine", 2019, "11", "1", "101-109"),
            "Quillfeather O",
        ),
        (
            "embase_fields_by_row.csv",
            "Embase",
            ("Journal of Harbour Medicine", 2019, "11", "1", "101-109"),
            "Quillfeather O.",
        ),
        ("ovid_long_labels.txt", "", ("Voice and Work", 2022, "20", "4", "152-160"), "Fennimoor, Ida"),
        ("cnki_estudy.txt", "CNKI", ("港湾医学示例杂志", 2019, "11", "01", "101-109"), "欧阳示"),
        ("cnki_refworks.txt", "CNKI", ("手工健康示例学报", 2021, "14", "02", "118-126"), "诸葛拟"),
        (
            "refworks.tsv",
            "",
            ("Journal of Harbour Medicine", 2019, "11", "1", "101-109"),
            "Quillfeather, Orla",
        ),
        (
            "publish_or_perish.json",
            "Google Scholar",
            ("Foot Care Quarterly", 2018, "", "", ""),
            "E Marlowick",
        ),
    ],
)
def test_the_citation_and_the_database(name, database, citation, author):
    contents = read_file(SAMPLES / name)
    first = contents.entries[0].reference
    assert (contents.database, cited(first), first.authors[0]) == (database, citation, author)


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("ictrp.csv", ["NCT99100010", "ISRCTN99100017", "ChiCTR9999100024"]),
        ("ictrp_padded.xml", ["NCT99100066", "ChiCTR9999100073"]),
        ("clinicaltrials_gov_results.json", ["NCT99100059", "NCT99100066"]),
    ],
)
def test_register_entries_keep_their_numbers(name, numbers):
    contents = read_file(SAMPLES / name)
    assert (contents.kind, [entry.reference.registration for entry in contents.entries]) == (
        "register",
        numbers,
    )


@pytest.mark.parametrize(
    "save",
    [
        lambda studies: json.dumps({"totalCount": 3, "studies": studies, "nextPageToken": "x"}, indent=2),
        lambda studies: "\n".join(map(json.dumps, studies)),
        lambda studies: json.dumps(studies[:1]) + json.dumps(studies[1:]),
    ],
)
def test_json_in_any_wrapping(references, save):
    text = (SAMPLES / "clinicaltrials_gov.json").read_text(encoding="utf-8")
    assert references(save(json.loads(text))) == references(text)


def test_openalex_gives_its_abstract_word_by_word(references):
    work = {
        "title": "Tea",
        "ids": {"pmid": "https://pubmed.ncbi.nlm.nih.gov/123"},
        "authorships": [{"author": {"display_name": "Ann Author"}}],
        "abstract_inverted_index": {"tea": [1, 3], "Hot": [0], "is": [2]},
    }
    (reference,) = references(json.dumps({"meta": {"count": 1}, "results": [work]}))
    assert (reference.abstract, reference.authors, reference.pmid) == (
        "Hot tea is tea",
        ("Ann Author",),
        "123",
    )


def test_a_json_list_with_plain_names(references):
    assert references('[{"title": "Tea", "year": 2019, "authors": "Author A; Writer B"}]')[0].year == 2019


def test_scopus_text_in_its_older_layout(references):
    first, second = references(
        "Scopus\nEXPORT DATE:1 May 2019\n\nAuthor, A., Writer, B.\nTEA: A REVIEW\n"
        "(2018) Tea, Milk and Honey (Basel), 12, art. no. e5, . Cited 1 time.\nhttps://example.org/1\n\n"
        "DOI: 10.1000/tea\nABSTRACT: It worked.\nREFERENCES: Writer, B., (2001) Milk;\n(2002) Honey\n"
        "SOURCE: Scopus\n\n"
        "[No author name available]\nMilk\n(2019) Proceedings, 2019, pp. 5-9.\nSOURCE: Scopus\n"
    )
    assert (first.title, first.authors, first.abstract) == (
        "TEA: A REVIEW",
        ("Author, A.", "Writer, B."),
        "It worked.",
    )
    assert cited(first) == ("Tea, Milk and Honey (Basel)", 2018, "12", "", "e5")
    assert (second.title, second.authors, second.pages) == ("Milk", (), "5-9")


def test_pubmed_abstracts_with_numbered_paragraphs_a_translation_and_a_book(references):
    article, book = references(
        "1. Tea J. 2019;3:5-9.\n\n[Tea].\n\n[Article in German]\n\n[No authors listed]\n\n"
        "1. It worked. 2019; so.\n\n2. It lasted.\n\nPublisher: Es wirkte.\n\nPMID: 1\n\n\n"
        "2. Milk.\n\nAuthor A(1); Milk Study Group.\n\nIn: Drinks [Internet]. Town: Press; 2020 Jan.\n\n"
        "It is white.\n\nCopyright © 2020.\n\nPMID: 2\n"
    )
    assert (article.title, article.authors, article.language) == ("[Tea].", (), "German")
    assert article.abstract == "1. It worked. 2019; so.\n2. It lasted."
    assert (book.title, book.authors, book.abstract) == (
        "Milk.",
        ("Author A", "Milk Study Group"),
        "It is white.",
    )
    assert (book.journal, book.year, book.pmid) == ("Drinks [Internet]", 2020, "2")


def test_ovid_medline_with_long_labels(references):
    (reference,) = references(
        "Database: Ovid MEDLINE(R)\nSearch Strategy:\n1  tea.mp. (1)\n\n<1>\nUnique Identifier\n  123\n"
        "Title\n  Tea. [Review] [4 refs]\nSource\n  Tea J. 3(1):5-9, 2019 Mar.\nRecord Owner\n  NLM\n"
        "Authors\n  Author A;  Writer BC\nMeSH Subject Headings\n    *Tea\n    Humans\n"
    )
    assert (reference.title, reference.pmid, reference.authors) == ("Tea.", "123", ("Author A", "Writer BC"))
    assert reference.keywords == ("*Tea", "Humans")


@pytest.mark.parametrize(
    "content",
    [
        "SrcDatabase-来源库: 期刊\nTitle-题名: 茶\nAuthor-作者: 张三,李四\n"
        "Keyword-关键词: 甲;;乙\nPageCount-页码: 5-9\n",
        "<html><table><tr><td>Title-题名</td><td>Author-作者</td>"
        "<td>Keyword-关键词</td><td>PageCount-页码</td></tr>"
        "<tr><td>茶</td><td>张三;李四;</td><td>甲;;乙</td><td>5-9</td></tr></table></html>",
        "%0 Journal Article\n%A 张三 %A 李四\n%T 茶\n%K 甲;乙\n%P 5-9\n",
    ],
)
def test_cnkis_other_formats(references, content):
    (r,) = references(content)
    assert (r.title, r.authors, r.keywords, r.pages) == ("茶", ("张三", "李四"), ("甲", "乙"), "5-9")


@pytest.mark.parametrize(
    ("content", "authors"),
    [
        (
            "Item Title,Item DOI,Authors\nT,,Ann McAuthorBo J. DeWriterÉva Scribe\n",
            ("Ann McAuthor", "Bo J. DeWriter", "Éva Scribe"),
        ),
        ("Title,Authors\nT,Heart and Lung Study Group\n", ("Heart and Lung Study Group",)),
        (
            'Title,Authors\nT,"Author A Jr, Writer B; Heart, Lung, and Blood Group"\n',
            ("Author A Jr", "Writer B", "Heart, Lung, and Blood Group"),
        ),
        ("PT J\nAU Author, A\nCA Tea Group\nTI T\nER\n", ("Author, A", "Tea Group")),
    ],
)
def test_people_and_groups(references, content, authors):
    assert references(content)[0].authors == authors


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("a <ce:italic>b</ce:italic> <named-content type='x'>c</named-content>", "a b c"),
        (
            "1<middle dot>4 <greater than or equal to> <alpha>, in an <open field>",
            "1·4 ≥ α, in an <open field>",
        ),
        (r"<inline-formula><tex-math>$2\times $</tex-math></inline-formula> more", "2× more"),
    ],
)
def test_markup_of_any_name_goes(references, written, plain):
    assert references(f"TY  - JOUR\nTI  - {written}\nER  - \n")[0].title == plain


def test_a_conference_paper_has_its_venue(references):
    assert references("TY  - CONF\nTI  - T\nC3  - Tea Congress\nER  - \n")[0].journal == "Tea Congress"


def test_a_stray_closing_brace_does_not_end_a_bibtex_entry(references):
    assert (
        references("@article{a,\n title = {Tea},\n note = {a} b},\n abstract = {Text},\n}\n")[0].abstract
        == "Text"
    )


def database(script):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(script)
        return connection.serialize()


def project(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in ({"project.json": "{}", "data/a.csv": DATA} | files).items():
            archive.writestr(name, content)
    return data.getvalue()


VERSION_1 = """CREATE TABLE record_table (record_id); INSERT INTO record_table VALUES (7), (9){};
    CREATE TABLE results (record_id, label, notes); INSERT INTO results VALUES (9, 0, 'Old');"""
VERSION_3 = """CREATE TABLE record (record_id, title, abstract, authors);
    INSERT INTO record VALUES (0, 'Tea', 'It worked.', '[]'), (1, 'Honey', '', '["Author, A."]');
    CREATE TABLE results (record_id, label, time, note, tags);
    INSERT INTO results VALUES
        (1, 1, 86400.5, 'Good', '[{"values": [{"label": "RCT", "checked": true}]}]');"""


@pytest.mark.parametrize(
    "files",
    [
        {"labeled.json": "[[1, 0]]", "pool.json": "[0]"},
        {"labeled.json": "[[1, 0]]", "pool.json": "[0]", "data/a.csv": "record_id,title\n1,Tea\n2,Milk\n"},
        {"labeled.json": "[[2, 0]]", "pool.json": "[1]", "data/a.csv": "record_id,title\n1,Tea\n2,Milk\n"},
        {"reviews/a/results.sql": database(VERSION_1.format(""))},
    ],
)
def test_older_asreview_projects(read, files):
    entries = read(project(files)).entries
    assert [[vote.verdict for vote in entry.votes] for entry in entries] == [[], ["exclude"]]


def test_asreview_decisions_that_cannot_be_placed_are_not_guessed(read):
    contents = read(project({"reviews/a/results.sql": database(VERSION_1.format(", (11)"))}))
    assert not any(entry.votes for entry in contents.entries)
    assert "cannot be placed" in contents.warnings[0]


def test_an_asreview_project_is_read_without_its_models(read, tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "unpickled",)

    tea, honey = read(
        project({"results.db": database(VERSION_3), "models/a.pkl": pickle.dumps(Trap())})
    ).entries
    assert (tea.reference.journal, honey.reference.journal, honey.reference.authors) == (
        "Tea J",
        "",
        ("Author, A.",),
    )
    assert (honey.note, honey.tags, honey.votes[0].time) == ("Good", ("RCT",), "1970-01-02T00:00:00+00:00")
    assert not (tmp_path / "unpickled").exists()


def test_a_view_in_a_project_is_never_run_and_damage_is_named(read):
    endless = """CREATE VIEW results AS
        WITH RECURSIVE n(record_id) AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT * FROM n"""
    assert len(read(project({"results.db": database(endless)})).entries) == 2
    with pytest.raises(UserError, match=r"results\.db is damaged"):
        read(project({"results.db": database(VERSION_3)[:5000]}))


def test_a_total_below_a_registers_table_and_labels_with_no_break_spaces(references):
    table = (SAMPLES / "ictrp.csv").read_text(encoding="utf-8")
    assert references(table + "Total" + "," * 17 + "360\n") == references(table)
    by_row = (SAMPLES / "embase_fields_by_row.csv").read_text(encoding="utf-8")
    assert references(by_row.replace("AUTHOR NAMES", "AUTHOR\xa0NAMES", 1)) == references(by_row)
