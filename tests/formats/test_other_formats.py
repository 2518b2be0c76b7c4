from dataclasses import replace

import pytest

from picodesk.domain import Reference, UserError

TRIAL = Reference(
    title="Tea for café workers",
    abstract="AIM: To see.\nRESULTS: Seen in 5% (p<0.05).",
    authors=("Author, Ann", "Writer, Bo"),
    year=2019,
    journal="Tea Journal",
    volume="12",
    issue="3",
    pages="45-50",
    doi="10.1000/tea_1",
    pmid="123",
    keywords=("Humans", "Tea/*adverse effects"),
    publication_types=("Clinical Trial",),
    language="eng",
    identifiers=(("issn", "1234-5678"),),
)
MEDLINE = """PMID- 123
IS  - 1234-5678 (Print)
VI  - 12
IP  - 3
DP  - 2019 Mar
TI  - Tea for café
      workers
PG  - 45-50
LID - S1 [pii]
LID - 10.1000/tea_1 [doi]
AB  - AIM: To see.
      RESULTS: Seen in 5% (p<0.05).
FAU - Author, Ann
AU  - Author A
FAU - Writer, Bo
AU  - Writer B
LA  - eng
PT  - Clinical Trial
JT  - Tea Journal
MH  - Humans
MH  - Tea/*adverse effects

"""
ARTICLE = """<PubmedArticle><MedlineCitation><PMID Version="1">123</PMID><Article>
<Journal><ISSN IssnType="Print">1234-5678</ISSN><JournalIssue><Volume>12</Volume><Issue>3</Issue>
<PubDate><MedlineDate>2019 Mar-Apr</MedlineDate></PubDate></JournalIssue><Title>Tea Journal</Title></Journal>
<ArticleTitle><i>Tea</i> for café workers</ArticleTitle>
<Pagination><MedlinePgn>45-50</MedlinePgn></Pagination>
<Abstract><AbstractText Label="AIM">To see.</AbstractText>
<AbstractText Label="RESULTS">Seen in <mml:math><mml:mn>5</mml:mn></mml:math>% (p&lt;0.05).</AbstractText>
</Abstract><AuthorList><Author><LastName>Author</LastName><ForeName>Ann</ForeName></Author>
<Author><LastName>Writer</LastName><ForeName>Bo</ForeName></Author></AuthorList><Language>eng</Language>
<PublicationTypeList><PublicationType>Clinical Trial</PublicationType></PublicationTypeList></Article>
<MeshHeadingList><MeshHeading><DescriptorName>Humans</DescriptorName></MeshHeading><MeshHeading>
<DescriptorName>Tea</DescriptorName><QualifierName MajorTopicYN="Y">adverse effects</QualifierName>
</MeshHeading></MeshHeadingList>
<OtherAbstract><AbstractText>Pour voir.</AbstractText></OtherAbstract></MedlineCitation>
<PubmedData><ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1000/cited</ArticleId>
</ArticleIdList></Reference></ReferenceList>
<ArticleIdList><ArticleId IdType="doi">10.1000/tea_1</ArticleId></ArticleIdList></PubmedData></PubmedArticle>
"""
PUBMED_XML = """<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet SYSTEM "absent.dtd">
<PubmedArticleSet>
{}</PubmedArticleSet>"""
ENDNOTE_RECORD = """<record><contributors><authors><author><style>Author, Ann</style></author>
<author>Writer, Bo</author></authors></contributors>
<titles><title><style face="italic">Tea</style><style> for café workers</style></title>
<secondary-title>Tea Journal</secondary-title></titles>
<pages>45-50</pages><volume>12</volume><number>3</number>
<keywords><keyword>Humans</keyword><keyword>Tea/*adverse effects</keyword></keywords>
<dates><year>2019</year></dates><isbn>1234-5678</isbn><accession-num>123</accession-num>
<abstract>AIM: To see.&#xD;RESULTS: Seen in 5% (p&lt;0.05).</abstract><work-type>Clinical Trial</work-type>
<electronic-resource-num>10.1000/tea_1</electronic-resource-num>
<remote-database-provider>NLM</remote-database-provider><language>eng</language></record>"""
ENW = """%T Tea for café workers
%A Author, Ann
%A Writer, Bo
%J Tea Journal
%D 2019
%V 12
%N 3
%P 45-50
%R 10.1000/tea_1
%M 123
%W NLM
%K Humans
Tea/*adverse effects
%9 Clinical Trial
%G eng
%@ 1234-5678
%X AIM: To see.

RESULTS: Seen in 5% (p<0.05).

"""
BIBTEX = r"""@article{same_key,
  title = {{Tea} for caf{\'e} \emph{workers}},
  author = "Author, Ann and
            Writer, Bo",
  abstract = {AIM: To see.
RESULTS: Seen in 5% (p{\textless}0.05).},
  journal = tea # " Journal", year = 2019, month = mar, volume = {12}, number = {3}, pages = {45--50},
  doi = {10.1000/tea\_1}, pmid = {123}, issn = {12345678}, language = {eng}, type = {Clinical Trial},
  keywords = {Humans, Tea/*adverse effects}, funding text 1 = {None},
}
"""
WOS = """PT J
AU Author, A
   Writer, B
AF Author, Ann
   Writer, Bo
TI Tea for café
   workers
SO Tea Journal
LA eng
DT Clinical Trial
DE Humans; Tea/*adverse
   effects
AB AIM: To see.
   RESULTS: Seen in 5% (p<0.05).
SN 1234-5678
PY 2019
VL 12
IS 3
BP 45
EP 50
DI 10.1000/tea_1
PM 123
ER

"""
OVID = """<1. >
VN  - Ovid Technologies
DB  - Ovid MEDLINE(R)
UI  - 123
TI  - Tea for café workers
SO  - Tea Journal. 12(3):45-50, 2019 Mar.
AU  - Author, Ann
AU  - Writer, Bo
MH  - Humans
MH  - Tea/*adverse effects
AB  - AIM: To see.
RESULTS: Seen in 5% (p<0.05).
IS  - 1234-5678
DO  - https://dx.doi.org/10.1000/tea_1
PT  - Clinical Trial
LG  - eng

"""
TWO_TRIALS = {
    "medline": MEDLINE * 2,
    "pubmed-xml": PUBMED_XML.format(ARTICLE * 2),
    "endnote-xml": f"<xml><records>{ENDNOTE_RECORD * 2}</records></xml>",
    "enw": ENW * 2,
    "bibtex": "Exported today\n@string{tea = {Tea}}\n" + BIBTEX * 2,
    "wos-text": f"FN Web of Science\nVR 1.0\n{WOS * 2}EF\n",
    "ovid-tagged": OVID * 2,
}


@pytest.mark.parametrize("format", TWO_TRIALS)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_each_format_gives_the_same_reference_whatever_its_name(read, format, encoding, line_end):
    contents = read(TWO_TRIALS[format].replace("\n", line_end).encode(encoding), "misnamed.ris")
    # PubMed format does not mark where a section begins.
    trial = replace(TRIAL, abstract=TRIAL.abstract.replace("\n", " ")) if format == "medline" else TRIAL
    assert (contents.format, contents.skipped, contents.warnings) == (format, [], [])
    assert [replace(e.reference, original=(), original_format="") for e in contents.entries] == [trial, trial]


def test_one_long_medline_record_with_a_continuation_that_looks_like_a_tag(references):
    authors = "AU  - Author A\n" * 300
    (reference,) = references(
        f"\nPMID- 1\n{authors}TI  - T\nAB  - It ran.\n      CONCLUSIONS - Good.\n      TI  - no\n"
    )
    assert (reference.title, reference.abstract) == ("T", "It ran. CONCLUSIONS - Good. TI - no")
    assert len(reference.authors) == 300


def test_a_book_chapter(references):
    (chapter,) = references(
        "<PubmedBookArticle><BookDocument><PMID>5</PMID><Book><BookTitle>Teas</BookTitle><PubDate><Year>2009</Year>"
        '</PubDate><AuthorList Type="editors"><Author><LastName>Editor</LastName></Author></AuthorList>'
        '</Book><ArticleTitle>Green</ArticleTitle><AuthorList Type="authors"><Author><CollectiveName>'
        "Tea Group</CollectiveName></Author></AuthorList></BookDocument></PubmedBookArticle>"
    )
    assert (chapter.title, chapter.journal, chapter.year, chapter.authors) == (
        "Green",
        "Teas",
        2009,
        ("Tea Group",),
    )


def test_a_broken_xml_record_costs_only_itself(read):
    contents = read(PUBMED_XML.format(ARTICLE.replace("</Journal>", "") + ARTICLE + ARTICLE[:200]))
    assert len(contents.entries) == 1
    assert [skipped.line for skipped in contents.skipped] == [4, 4 + 2 * ARTICLE.count("\n")]


def test_xml_with_loose_characters_is_read(references):
    (reference,) = references(
        "<records><record><abstract>R&D&nbsp;at&#x1F;p < 5</abstract></record></records>"
    )
    assert reference.abstract == "R&D at p < 5"


def test_xml_records_across_the_seams_of_a_large_file(references):
    record = "<record><titles><title>{}</title></titles><notes>" + "x" * 5_000 + "</notes></record>"
    titles = [str(number) for number in range(500)]
    assert [
        r.title for r in references(f"<records>{''.join(map(record.format, titles))}</records>")
    ] == titles


@pytest.mark.parametrize("entity", ['"&b;&b;"', 'SYSTEM "secret.txt"'])
def test_xml_entities_are_refused(read, entity):
    with pytest.raises(UserError, match=r"export\.txt declares XML entities"):
        read(
            f"<!DOCTYPE x [<!ENTITY a {entity}>]><records><record><abstract>&a;</abstract></record></records>"
        )


def test_a_broken_bibtex_entry_costs_only_itself(read):
    contents = read("@article{a,\n title = {Never closed,\n" + BIBTEX)
    assert ([s.line for s in contents.skipped], len(contents.entries)) == ([1], 1)


def test_latex_becomes_text(references):
    (reference,) = references(
        r"@misc{a, author={M{\"u}ller, A. and {Food and Tea Group} and others}, "
        r"title={$\beta$-tea \& R&D at $5 or $6}}"
    )
    assert reference.authors == ("Müller, A.", "Food and Tea Group")
    assert reference.title == "β-tea & R&D at $5 or $6"


def test_pubmed_summary_imports_with_advice(read):
    contents = read(
        "1: Author A, van Writer BC; Tea Group. Is tea good? A meta-\nanalysis. "
        "Tea J (Lond). 2019 Mar;12(3):45-50. doi:\n"
        "10.1000/tea. Erratum in: Tea J. 2020;1:2. doi: 10.1000/erratum. PMID:\n123; PMCID: PMC456.\n\n"
        "2: Tea in general. Tea J. 2001;1:2. PMID: 124.\n"
    )
    first, second = (entry.reference for entry in contents.entries)
    assert (first.title, first.journal) == ("Is tea good? A meta-analysis", "Tea J (Lond)")
    assert first.authors == ("Author A", "van Writer BC", "Tea Group")
    assert (first.year, first.volume, first.pages, first.doi, first.pmid) == (
        2019,
        "12",
        "45-50",
        "10.1000/tea",
        "123",
    )
    assert (second.title, second.authors, second.year) == ("Tea in general", (), 2001)
    assert "format PubMed" in contents.warnings[0]


@pytest.mark.parametrize("tag", ["TI\xa0\xa0-\xa0", "TI  – "])
def test_medline_after_a_word_processor(references, tag):
    assert references(MEDLINE.replace("TI  - ", tag))[0].title == TRIAL.title


@pytest.mark.parametrize(
    "content",
    [
        "%0 Journal Article\n%T Tea\n%X\xa0It worked.\n",
        "PT J\nTI Tea\nAB\xa0It worked.\nER\n",
        "<1>\nTI  - Tea\nAB\xa0\xa0-\xa0It worked.\n",
        "<1>\nTI  - Tea\nAB  – It worked.\n",
        "TY  - JOUR\nTI  - Tea\nAB  — It worked.\nER  - \n",
        "@article{\n  title = {Tea},\n  abstract = {It worked.}\n}\n",
        '```json\n{"title": "Tea", "abstract": "It worked."}\n```\n',
    ],
)
def test_pasted_or_keyless_records(references, content):
    assert [(r.title, r.abstract) for r in references(content)] == [("Tea", "It worked.")]


def test_pubmed_central_records_need_no_pmid(references):
    found = references("PMC - PMC1001\nPMID- 1\nTI  - Tea\n\nPMC - PMC1002\nTI  - Coffee\n")
    assert [(r.title, r.pmid, r.identifiers) for r in found] == [
        ("Tea", "1", (("pmcid", "PMC1001"),)),
        ("Coffee", None, (("pmcid", "PMC1002"),)),
    ]


def test_a_control_character_in_a_bibtex_field_name(references):
    (reference,) = references("@article{a,\n title = {Tea},\n number\0 = {2}\n}\n")
    assert (reference.issue, reference.original[-1]) == ("2", ("number", "2"))
