"""An export can be adopted again whole: every vote, both stages, the groups and the studies."""

import csv
from dataclasses import replace

import pytest
import rispy
from hypothesis import given, settings
from hypothesis import strategies as st

from picodesk.domain import Decision, FullTextVerdict, Record, Reference, Stage, Verdict
from picodesk.formats import read_file, write_records

every_format = pytest.mark.parametrize("suffix", [".csv", ".ris", ".xlsx", ".jsonl"])
INCLUDE, MAYBE, EXCLUDE = Verdict.INCLUDE, Verdict.MAYBE, Verdict.EXCLUDE
TIME = "2024-03-01T10:00:00+00:00"
TEA = Reference("Tea", "It helped.", pmid="123")
A, B = Decision(INCLUDE, "A", time=TIME), Decision(EXCLUDE, "B", ("old",), TIME)
SETTLED = Decision(INCLUDE, "C", time=TIME, settles=True)
READ = Decision(FullTextVerdict.EXCLUDE, "A", ("wrong dose",), TIME, Stage.FULL_TEXT)
AWAITED = Decision(FullTextVerdict.AWAITING, "B", stage=Stage.FULL_TEXT)
AGREED = Record(1, TEA, verdict=INCLUDE, reviewer="A; B", votes=(A, replace(A, reviewer="B")))
CONFLICT = Record(2, TEA, verdict=MAYBE, conflict=(A, B), reasons=("old",), reviewer="A; B", votes=(A, B))
ASSESSED = Record(
    3,
    TEA,
    verdict=INCLUDE,
    reviewer="C",
    votes=(A, B, SETTLED, READ),
    full_text=FullTextVerdict.EXCLUDE,
    full_text_reason="wrong dose",
    review_key="r-1",
    group_key="g-1",
    study_key="s-1",
    files=("a; b.pdf", "=c.pdf"),
)
UNREAD = Record(4, TEA, verdict=EXCLUDE, reviewer="A", votes=(Decision(EXCLUDE, "A", query='-"rat" <b>'),))
RECORDS = [
    AGREED,
    CONFLICT,
    ASSESSED,
    UNREAD,
    Record(5, TEA, verdict=EXCLUDE, votes=(Decision(EXCLUDE, query=""),)),
    Record(6, TEA, verdict=INCLUDE, reviewer="A", votes=(A, READ, AWAITED), full_text_conflict=True),
    # A vote that the settlement never saw, and a full-text vote that has stopped counting.
    Record(7, TEA, verdict=MAYBE, conflict=(SETTLED, B), votes=(A, SETTLED, B)),
    Record(8, TEA, verdict=EXCLUDE, reasons=("old",), reviewer="B", votes=(B, READ)),
    Record(9, TEA),
]


@pytest.fixture
def edited(tmp_path):
    """The entry of a record whose row was changed in a spreadsheet. None deletes a column."""

    def edit(record, **cells):
        write_records(path := tmp_path / "out.csv", [record])
        with path.open(encoding="utf-8-sig", newline="") as file:
            (row,) = csv.DictReader(file)
        row = {column: cell for column, cell in (row | cells).items() if cell is not None}
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([row, row.values()])
        return read_file(path)

    return edit


@every_format
def test_every_vote_comes_back(tmp_path, suffix):
    write_records(path := tmp_path / f"out{suffix}", RECORDS)
    contents = read_file(path)
    assert [entry.votes for entry in contents.entries] == [record.votes for record in RECORDS]
    assert not contents.warnings
    assessed = contents.entries[2]
    assert assessed.decisions == (SETTLED,)
    assert (assessed.review_key, assessed.group_key, assessed.study_key) == ("r-1", "g-1", "s-1")
    assert assessed.files == ASSESSED.files
    assert len({entry.reference for entry in contents.entries}) == 1


@every_format
@settings(max_examples=10)
@given(text=st.text("ab '\"=;|\\\n<>{}é&", min_size=1, max_size=12).filter(lambda t: t == t.strip()))
def test_any_query_and_reason_come_back(tmp_path_factory, suffix, text):
    votes = (Decision(EXCLUDE, query=text), replace(READ, reasons=(text,)))
    path = tmp_path_factory.getbasetemp() / f"votes{suffix}"
    write_records(path, [Record(1, TEA, verdict=EXCLUDE, votes=votes)])
    assert read_file(path).entries[0].votes == votes


def test_reference_managers_show_both_stages_and_the_pmid(tmp_path):
    write_records(path := tmp_path / "out.ris", [ASSESSED, UNREAD])
    assert [record["keywords"] for record in rispy.load(path, encoding="utf-8")] == [
        ["PicoDesk: include", "PicoDesk full text: exclude"],
        ["PicoDesk: exclude", "PicoDesk excluded: unread"],
    ]
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    assert "M2  - PMID: 123\n" in lines
    path.write_text("".join(line for line in lines if not line.startswith("N1")), encoding="utf-8")
    assert [entry.votes for entry in read_file(path).entries] == [
        (Decision(INCLUDE), Decision(FullTextVerdict.EXCLUDE, stage=Stage.FULL_TEXT)),
        (Decision(EXCLUDE, query=""),),
    ]


@pytest.mark.parametrize(
    ("record", "cells", "votes"),
    [
        (CONFLICT, {"decision": "Include"}, (A, B, Decision(INCLUDE, settles=True))),
        (AGREED, {"decision": "no"}, (*AGREED.votes, Decision(EXCLUDE, settles=True))),
        (AGREED, {"decision": ""}, ()),
        (UNREAD, {"decision": "include"}, (Decision(INCLUDE, "A"),)),
        (UNREAD, {"votes": None}, UNREAD.votes),
        (RECORDS[7], {"reasons": "new"}, (replace(B, reasons=("new",)), READ)),
        (RECORDS[7], {"reasons": None, "reviewer": None}, (B, READ)),
        (ASSESSED, {"full_text": ""}, (A, B, SETTLED)),
        (ASSESSED, {"full_text_reason": "new"}, (A, B, SETTLED, replace(READ, reasons=("new",)))),
        (
            AGREED,
            {"full_text": "Not retrieved"},
            (*AGREED.votes, Decision(FullTextVerdict.NOT_RETRIEVED, stage=Stage.FULL_TEXT)),
        ),
    ],
)
def test_what_was_typed_in_a_spreadsheet_counts(edited, record, cells, votes):
    assert edited(record, **cells).entries[0].votes == votes


def test_without_votes_those_who_agree_are_still_two_reviewers(edited):
    contents = edited(AGREED, votes=None, review_key=None, decided_at=TIME)
    assert contents.entries[0].votes == AGREED.votes
    assert "agreement" in contents.warnings[0]


def test_our_keywords_with_no_break_spaces_are_still_ours(read):
    (entry,) = read("TY  - JOUR\nTI  - T\nKW  - PicoDesk\xa0full text:\xa0ongoing\nER  - \n").entries
    assert (entry.reference.keywords, entry.votes[0].verdict) == ((), "ongoing")


def test_damaged_votes_and_an_unknown_verdict_are_reported(edited):
    contents = edited(ASSESSED, votes="[{", full_text="later")
    assert [vote.verdict for vote in contents.entries[0].votes] == [INCLUDE]
    assert ["'later'" in contents.warnings[0], "damaged" in contents.warnings[1]] == [True, True]


def test_covidence_lists_give_the_full_text_verdict(read):
    table = "Title,Abstract,Notes\nT,Text,Exclusion reason: Wrong dose; \n"
    (entry,) = read(table, "review_1_excluded_csv_20240101.csv").entries
    assert entry.votes[1] == Decision(
        FullTextVerdict.EXCLUDE, "Covidence", ("Wrong dose",), "", Stage.FULL_TEXT
    )
