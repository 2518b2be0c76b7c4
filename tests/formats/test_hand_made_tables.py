from pathlib import Path

import pytest

from picodesk.formats import UnknownColumns, read_file

SAMPLES = Path(__file__).with_name("samples")


def verdicts(contents):
    return [entry.votes[0].verdict if entry.votes else None for entry in contents.entries]


def test_yes_in_a_column_of_exclusions_excludes():
    contents = read_file(SAMPLES / "yes-no.csv", mapping={"decision": "Exclude?"})
    assert verdicts(contents) == ["include", "exclude"]
    assert "'Exclude?', Yes and 1 were read as exclude" in contents.warnings[0]


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        *(
            (name, ["exclude", "include", "include"])
            for name in ("excluded", "is_irrelevant", "Not relevant")
        ),
        *((name, ["include", "exclude", "include"]) for name in ("Keep", "Include/Exclude")),
    ],
)
def test_a_column_asks_the_question_in_its_name(read, column, expected):
    table = f"Title,Abstract,{column}\nA,a,1\nB,b,no\nC,c,Include\n"
    assert verdicts(read(table, mapping={"decision": column})) == expected


def test_a_column_named_decision_is_read_and_others_are_named(read):
    assert verdicts(read_file(SAMPLES / "yes-no.csv")) == ["include", "exclude"]
    contents = read("Title,Abstract,Keep,Ann,Has results\nA,a,Yes,Excluded,Yes\n")
    assert verdicts(contents) == [None]
    assert "decisions in 'Keep', 'Ann'," in contents.warnings[0]
    assert [name for name, _ in contents.entries[0].reference.original] == [
        "Title",
        "Abstract",
        "Has results",
    ]


def test_abstrackrs_numbers(read):
    table = "(internal) id,title,abstract,consensus\n1,A,a,1\n2,B,b,0\n3,C,c,-1\n4,D,d,o\n"
    assert verdicts(read(table)) == ["include", "maybe", "exclude", None]


@pytest.mark.parametrize(
    "caption",
    [
        "Title:,Migraine review,Date:,2020",
        "Title,My review,Author,Me,Year,2020",
        "Title,My review,,",
        "Author:,Me,Date:,May",
    ],
)
def test_a_line_of_labels_above_the_header_is_no_header(references, caption):
    table = (SAMPLES / "title-line.csv").read_text().partition("\n")[2]
    assert [(r.title, r.abstract) for r in references(f"{caption}\n{table}")] == [
        ("Aspirin for migraine", "We gave aspirin to adults."),
        ("Yoga for back pain", "We taught yoga."),
    ]


def test_a_cell_that_names_a_stage_is_no_header(references):
    assert [
        r.title for r in references("Title,Left out at,Abstract\nTea,Title,Text\nMilk,Abstract,Text\n")
    ] == ["Tea", "Milk"]


def test_columns_for_the_stages_are_neither_title_nor_abstract(read):
    contents = read_file(SAMPLES / "stage-columns.csv")
    first = contents.entries[0].reference
    assert (first.title, first.abstract) == ("Aspirin for migraine", "")
    assert "'Title', 'Abstract'" in contents.warnings[-1]
    with pytest.raises(UnknownColumns):
        read("Paper,Title,Abstract\nAspirin,Yes,No\n")
