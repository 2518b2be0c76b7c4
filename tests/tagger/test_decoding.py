import numpy as np
import pytest

from picodesk.domain import FINE_TYPES, Element
from picodesk.tagger import Settings
from picodesk.tagger._decoding import decode
from picodesk.tagger._passages import passages


def decoded(text, element, inside, types, **settings):
    """Every word has these probabilities of the types. `inside` is one probability, or some words' own."""
    (passage,) = passages("", text, 100)
    column, length = list(Element).index(element), len(passage.words)
    within = np.zeros((length, len(Element)))
    within[:, column] = [inside.get(w, 0) for w in passage.words] if isinstance(inside, dict) else inside
    fine = [np.zeros((length, 1 + len(FINE_TYPES[each]))) for each in Element]
    fine[column][:, 1:] = [types.get(name, 0) for name in FINE_TYPES[element]]
    spans = decode(passage, within, fine, Settings(**settings)).spans
    return [(text[passage.extents[s.start][0] : passage.extents[s.end - 1][1]], s.type) for s in spans]


def test_each_treatment_in_a_list_is_a_span():
    found = decoded("aspirin, 1,25-dihydroxyvitamin D or placebo", Element.I, 0.9, {})
    assert [text for text, _ in found] == ["aspirin", "1,25-dihydroxyvitamin D", "placebo"]


def test_a_doubtful_condition_is_marked_once_so_that_a_search_finds_it():
    text, sure = "Treating migraine and preventing migraine in adults", {"condition": 0.9}
    assert decoded(text, Element.P, {"migraine": 0.2}, sure) == [
        ("migraine", None),
        ("migraine", "condition"),
    ]
    assert decoded(text, Element.P, {"migraine": 0.05}, sure) == []
    assert decoded(text, Element.P, {"adults": 0.2}, {"age": 0.9}) == []


@pytest.mark.parametrize(
    ("text", "element", "types", "expected"),
    [
        ("massage", Element.I, {"physical": 0.8, "other": 0.1}, ["physical"]),
        ("massage", Element.I, {"physical": 0.35, "educational": 0.3, "other": 0.3}, []),
        ("cognitive behavioural therapy", Element.I, {"educational": 0.9}, ["psychological"]),
        ("headache relief", Element.O, {"physical": 0.9}, ["pain"]),
        ("headache", Element.O, {"adverse-effect": 0.9}, ["adverse-effect"]),
        ("goals reached", Element.O, {"other": 0.9}, ["other"]),
    ],
)
def test_a_type_is_given_only_where_the_network_or_the_wording_is_sure(text, element, types, expected):
    assert [kind for _, kind in decoded(text, element, 0.9, types) if kind] == expected


def test_weights_let_a_rare_type_win():
    types = {"physical": 0.55, "surgical": 0.4}
    assert ("graft", "surgical") in decoded("graft", Element.I, 0.9, types, type_weights={"I:physical": 0.5})
