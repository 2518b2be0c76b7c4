import pytest
from hypothesis import given
from hypothesis import strategies as st

from picodesk.domain import Element, Reference, Span
from picodesk.query import Text, form_query, parse, phrase_query, search_hits, spellings, stem

ABSTRACT = "Pain was common. Sumatriptan reduced pain and gave relief. Relief of nausea came later."
OUTCOME = Span("abstract", ABSTRACT.index("reduced"), ABSTRACT.index(". Relief"), Element.O)


@pytest.mark.parametrize(
    ("query", "starts"),
    [
        ("pain", ["Pain was", "pain and"]),
        ("O:pain", ["pain and"]),
        ("I:pain OR title:pain", []),
        ("sumatriptan NOT pain", ["Sumatriptan"]),
        ("NOT (NOT nausea OR pain)", ["nausea"]),
        ("pain NEAR/2 relief", ["pain and", "relief. "]),
        ('O:"relief relief"', []),
    ],
)
def test_hits_are_where_the_search_matched(query, starts):
    hits = search_hits(parse(query, ()), Reference(abstract=ABSTRACT), [OUTCOME], "abstract")
    assert [start for start, _ in hits] == [ABSTRACT.index(start) for start in starts]


@given(st.lists(st.sampled_from([*'"*?()[]: -', "NOT", "or", "adj2", "n>", "2010"]) | st.text(max_size=3)))
def test_a_clicked_span_is_searched_as_plain_words(pieces):
    text = "".join(pieces)
    stems = list(map(stem, spellings(text)))
    query = phrase_query("O", text)
    assert bool(query) == bool(stems)
    if query:
        leaf = parse(query, ())
        assert isinstance(leaf, Text)
        assert leaf.fields == ("O",)
        assert [(word.text, word.ending) for word in leaf.phrases[0]] == [(each, None) for each in stems]


@pytest.mark.parametrize(
    ("boxes", "query"),
    [
        ({"P": "migraine", "I": "", "C": " , ", "O": "pain relief"}, 'P:migraine O:"pain relief"'),
        ({"I": "sumatriptan, zolmi*; beta blocker"}, 'I:(sumatriptan OR zolmi* OR "beta blocker")'),
        ({"C": "placebo or usual care"}, 'C:(placebo OR "usual care")'),
        ({"O": '"nausea or vomiting", (death'}, 'O:("nausea or vomiting" OR "(death")'),
        ({"P": "NOT", "O": "*itis"}, 'P:"NOT" O:*itis'),
        ({}, ""),
    ],
)
def test_the_form_writes_a_search(boxes, query):
    assert form_query(boxes) == query
