"""A file that is cut short, joined to another or in a doubtful encoding says so."""

from itertools import permutations
from pathlib import Path

import pytest

from picodesk.domain import UserError
from picodesk.formats import preview_table, read_text

SAMPLES = Path(__file__).with_name("samples")
RIS = "TY  - JOUR\nTI  - Tea\nAB  - It worked.\nER  - \n"
TABLE = 'title,abstract,year\nMilk,"It failed, sadly.",2019\n'
JOINABLE = [
    "two_type_tags.ris",
    "pubmed_other_abstract.nbib",
    "zoological_record_addresses.txt",
    "semicolon_authors.bib",
    "cochrane_library.txt",
    "scopus_plain_text.txt",
    "cnki_refworks.txt",
    "cnki_estudy.txt",
    "cnki_noteexpress.net",
    "ovid_long_labels.txt",
    "pubmed_other_abstract.xml",
    "ieee_formula.csv",
    "refworks.tsv",
]


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "last_words"),
    [
        ("bare_end_tag.ris", "daily inhaler use,"),
        ("pubmed_title_not_available.nbib", "daily inhaler use,"),
        ("pubmed_title_not_available.nbib", "MH  - Humans\n"),
        ("zoological_record_addresses.txt", "was back pain,"),
        ("zoological_record_addresses.txt", "ER\n"),
        ("ieee_formula.csv", "discomfort at night,"),
        ("refworks.tsv", "daily inhaler use,"),
        ("embase_fields_by_row.csv", "daily inhaler use,"),
        ("cochrane_library.txt", "daily inhaler use,"),
        ("cochrane_library.txt", "invented.2021.411\n"),
        ("scopus_plain_text.txt", "pp. 152"),
        ("pubmed_abstract_text.txt", "daily inhaler use,"),
        ("ovid_long_labels.txt", "hours of sleep,"),
        ("cnki_refworks.txt", "散步组"),
        ("cnki_estudy.txt", "观察组"),
        ("ictrp.xml", "NCT99100038</web_address>"),
        ("pubmed_other_abstract.xml", "</PubmedArticle>\n"),
        ("zotero_csl.json", "was voice strain,"),
        ("clinicaltrials_gov.json", "false},\n"),
    ],
)
def test_a_download_that_was_cut_short_is_noticed(read, name, last_words):
    text = sample(name)
    contents = read(text[: text.rindex(last_words) + len(last_words)])
    assert any("cut short" in warning for warning in contents.warnings)


def test_a_row_cut_inside_its_abstract_keeps_what_there_is(read):
    last = read(TABLE + 'Tea,"It worked, in 2020').entries[-1].reference
    assert (last.abstract, last.year) == ("It worked, in 2020", None)


@pytest.mark.parametrize("content", [RIS.rstrip(), TABLE.rstrip(), "%0 Book\n%T Tea\n\n%0 Book\n%T Milk"])
def test_a_missing_last_line_end_is_no_cut(read, content):
    assert not read(content).warnings


def test_any_two_formats_joined_are_read_as_they_are_apart():
    texts = {name: sample(name) for name in JOINABLE}
    apart = {name: read_text(text).entries for name, text in texts.items()}
    for first, second in permutations(JOINABLE, 2):
        joined = read_text(texts[first].rstrip("\n") + "\n" + texts[second])
        assert joined.entries == apart[first] + apart[second], (first, second)
        assert any("joined" in warning for warning in joined.warnings)


def test_lines_are_counted_through_a_joined_file(read):
    contents = read(RIS.rstrip("\n") + "PMID- 1\nTI  - Milk\n\n" + TABLE + "a,b,c,d\n")
    assert (contents.format, [skipped.line for skipped in contents.skipped]) == ("ris, medline, csv", [9])


@pytest.mark.parametrize(
    "content",
    [
        "TY  - JOUR\nTI  - Tea\nN1  - From PubMed:\nPMID- 1\nOWN - NLM\nER  - \n",
        'title,abstract,note\nTea,Text,"Was:\nTY  - JOUR\nER  - \ntitle,abstract,year\n"\n',
    ],
)
def test_a_field_that_quotes_another_format_is_no_seam(read, content):
    contents = read(content)
    assert (len(contents.entries), contents.warnings) == (1, [])


@pytest.mark.parametrize("record", [RIS, "PMID- 1\nTI  - Tea\nAB  - It worked.\nSO  - Tea J.\n"])
def test_text_outside_the_records_is_reported(read, record):
    (warning,) = read(
        record + "\n" + "Author A. A paper that was typed in by hand. Tea J 2019.\n" * 2
    ).warnings
    assert "line 6" in warning


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Müller", "cp1252"),
        ("晚间散步对退休船员不宁腿症状的影响", "gb18030"),
        ("晚間散步對退休船員的影響", "big5"),
    ],
)
def test_an_encoding_is_detected_and_named(read, title, encoding):
    contents = read(RIS.replace("Tea", title).encode(encoding))
    assert (contents.entries[0].reference.title, contents.encoding) == (title, encoding)
    assert "not UTF-8" in contents.warnings[0]


def test_the_user_can_name_another_encoding(read, saved):
    data = "Title,Abstract\nЧай,Помог.\n".encode("cp1251")
    contents = read(data, encoding="Windows-1251")
    assert (contents.entries[0].reference.title, contents.warnings) == ("Чай", [])
    assert preview_table(saved(data), encoding="cp1251").rows == (("Чай", "Помог."),)
    assert "could not be read" in read(data, encoding="utf-8").warnings[0]
    for name in ("klingon", "hex", "idna"):
        with pytest.raises(UserError, match="no encoding"):
            read(data, encoding=name)
    with pytest.raises(UserError, match=r"export\.txt"):
        read(data, encoding="utf-16")


@pytest.mark.parametrize(
    "content",
    [
        "%0 Journal Article\n%T Tea\n%X We ga",
        "RT Journal Article\nT1 Tea\nAB We ga",
        "Title-题名: 茶\nSummary-摘要: 目的",
    ],
)
def test_a_cut_early_in_the_first_abstract_is_noticed(read, content):
    assert "cut short" in read(content).warnings[0]
