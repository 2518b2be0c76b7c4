import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from picodesk.query import And, Not, Or, Property, QueryError, Range, Text, Word, parse


def tree(query):
    return parse(query, ["rct", "cross-over"])


def title(word):
    return Text(("title",), ((Word(word),),))


def test_a_search_becomes_a_tree():
    assert tree("title:(a OR b) NOT decision:exclude n>=100") == And(
        (Or((title("a"), title("b"))), Not(Property("decision", "exclude")), Range("n", 100, math.inf))
    )


@pytest.mark.parametrize(
    ("query", "same"),
    [
        ("a b", "a AND b"),
        ("a and b or c", "(a AND b) OR c"),
        ("a OR b AND c", "(a OR b) AND c"),
        ("a NOT b OR c", "(a AND NOT b) OR c"),
        ("a OR b NEAR/2 c", "a OR (b NEAR/2 c)"),
        ("NOT NOT a", "a"),
        ("a | b", "a OR b"),
        ("a & b", "a b"),
        ("a\nAND\tb", "a b"),
        ("a\u00a0OR\u00a0b", "a OR b"),
        ("Not all pain", '"not" all pain'),
        ("Migraine: a review", "migraine a review"),
        ("“heart attack”", '"heart attack"'),
        ("‘heart attack’", '"heart attack"'),
        ("heart-attack", '"heart attack"'),
        ("heart NEXT attack", '"heart attack"'),
        ("population:a", "P:a"),
        ("Participants: a", "p:a"),
        ("intervention:a outcome:b", "I:a O:b"),
        ("C:a comparator:b control:c", "I.control:(a b c)"),
        ("outcome.adverse_effects:a", "O.adverse-effect:a"),
        ("I:(a OR b)", "I:a OR I:b"),
        ("I:(a O:b)", "I:a O:b"),
        ("P:heart failure", "P:heart AND failure"),
        ("migraine[P]", "P:migraine"),
        ("migraine [P.condition]", "P.condition:migraine"),
        ("heart attack[tiab]", 'tiab:"heart attack"'),
        ("(a OR b)[Title/Abstract]", "tiab:a OR tiab:b"),
        ('"Migraine Disorders/drug therapy"[Mesh:NoExp]', 'keyword:"migraine disorders"'),
        ("Smith J[au]", 'author:"smith j*"'),
        ('"pain relief"[tiab:~2]', "tiab:(pain NEAR/2 relief)"),
        ('O:"pain relief"~2', "O:(pain NEAR/2 relief)"),
        ("O:pain NEAR/2 relief", "O:(pain NEAR/2 relief)"),
        ("a NEAR b", "a NEAR/5 b"),
        ("a W/3 b", "a NEAR/3 b"),
        ("(a OR b) NEAR/1 c", "a NEAR/1 c OR b NEAR/1 c"),
        ("(pain adj3 relie$).ti,ab.", "tiab:(pain NEAR/2 relie*)"),
        ("exp Migraine Disorders/", 'keyword:"migraine disorders"'),
        ("'cluster headache'/exp OR migraine:ti,ab", 'keyword:"cluster headache" OR tiab:migraine'),
        ("2010:2020[dp]", "year:2010..2020"),
        ('("2010/01/01"[Date - Publication] : "2020"[Date - Publication])', "year:2010..2020"),
        ("year:2010-2020", "year:2010..2020"),
        ("year:2010 .. 2020", "year:2010..2020"),
        ("year:2010..", "year>=2010"),
        ("n ≥ 1,000", "n:1000.."),
        ("P.sample-size:>100", "n>100"),
        ("design:RCT", "design:rct"),
        ("decision:included", "decision:include"),
        ("https://doi.org/10.1000/a(1)2.", "doi:10.1000/a(1)2"),
        ("(doi:10.1000/a(1))", 'doi:"10.1000/a(1)"'),
        ("12345678, 23456789", "pmid:(12345678 OR 23456789)"),
        ('"2010:2020[dp] a"', '"2010 2020 dp a"'),
    ],
)
def test_ways_to_write_one_search(query, same):
    assert tree(query) == tree(same)


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("a ^(b OR c", "never closed"),
        ("a^) b", "closes nothing"),
        ('a ^"b c', "no partner"),
        ("a^[tiab", "no partner"),
        ("a AND^", "missing"),
        ("^OR a", "missing"),
        ("a (^)", "missing"),
        ("P:^", "missing"),
        ('a ^""', "no word"),
        ("a ^titel:b", "Did you mean “title”"),
        ("^O.mortalty:b", "Did you mean “O.mortality”"),
        ("a^[tiba]", "Did you mean “tiab”"),
        ("a^[tit\udc80el]", "no field “titel”"),
        ("decision:^inclde", "Did you mean “include”"),
        ("design:^crossover", "Did you mean “cross-over”"),
        ("design:^rct>80", "from 0 to 1"),
        ("year:^recent", "year:2010..2020"),
        ("year:^2020..2010", "ends before"),
        ("a ^n>=", "n>=100"),
        ("pmid:^abc", "number"),
        ("doi:^10.1016/*", "whole DOI"),
        ("^*is", "letters before"),
        ('"a ^*b"', "letters before"),
        ("a ^-review", "write NOT"),
        ("^#1 AND #2", "Line numbers"),
        ("P:a ^NEAR O:b", "same field"),
        ("(a b) ^NEAR c", "joins words"),
        ("(a b)^[tiab:~2]", "after a phrase"),
    ],
)
def test_a_mistake_is_pointed_at(marked, reason):
    with pytest.raises(QueryError, match=reason) as raised:
        tree(marked.replace("^", ""))
    assert raised.value.position == marked.index("^")
    assert f"character {marked.index('^') + 1}" in str(raised.value)


def group(count):
    return f"({' OR '.join('w' * count)})"


@pytest.mark.parametrize(
    ("sized", "limit"),
    [
        (lambda n: "a" * n, 10_000),
        (lambda n: "(" * n + "a" + ")" * n, 32),
        (lambda n: "a " * n, 2000),
        (lambda n: '"' + "a " * n + '"', 100),
        (lambda n: "a AND b" + "".join([" OR c", " AND d"][turn % 2] for turn in range(n)), 100),
        (lambda n: f"a NEAR {group(n)}", 400),
        (lambda n: " NEAR ".join("a" * n), 8),
        (lambda n: '"' + "a " * n + '"~3', 8),
        (lambda n: " NEXT ".join(["a*"] * n), 6),
    ],
)
def test_each_stated_limit_is_exact(sized, limit):
    tree(sized(limit))
    with pytest.raises(QueryError, match=f"at most {limit:,}"):
        tree(sized(limit + 1))


@given(st.lists(st.sampled_from([*'()[]"*: ', "a", "P:", " OR ", " NOT ", " NEAR "]) | st.text(max_size=3)))
def test_any_text_is_parsed_or_refused_with_a_place(pieces):
    query = "".join(pieces)
    try:
        assert isinstance(tree(query), And | Or | Not | Text | Range | Property)
    except QueryError as error:
        assert 0 <= error.position <= len(query)
