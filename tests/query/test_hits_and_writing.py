import pytest
from hypothesis import given
from hypothesis import strategies as st

from picodesk.domain import Element, Reference, Span
from picodesk.query import Text, form_query, parse, phrase_query, sample_size, search_hits, spellings, stem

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


@pytest.mark.parametrize(
    ("texts", "size"),
    [
        (["120"], 120),
        (["n = 60", "121 patients", "61"], 121),
        (["1,234"], 1234),
        (["12 345"], 12_345),
        (["12\u2009345"], 12_345),
        (["n=1234"], 1234),
        (["Forty-two"], 42),
        (["One hundred and twenty-five"], 125),
        (["two thousand three hundred"], 2300),
        (["ten and twelve"], 12),
        (["1.2 million"], 1_200_000),
        (["30 (75%)"], 30),
        (["20 aged 65 years"], 20),
        (["several", "45.5"], None),
        ([], None),
    ],
)
def test_the_sample_size_is_the_largest_count_in_its_spans(texts, size):
    abstract = "|".join(texts) + "| 99999999"
    starts = [abstract.index(text + "|") for text in texts]
    spans = [
        Span("abstract", at, at + len(t), Element.P, "sample-size")
        for at, t in zip(starts, texts, strict=True)
    ]
    spans.append(Span("abstract", 0, len(abstract), Element.P))
    assert sample_size(Reference(abstract=abstract), spans) == size


@pytest.mark.parametrize(
    ("abstract", "marked", "size"),
    [
        ("Four hundred and ten patients had 900 attacks.", "Four hundred", 410),
        ("Of 900, three hundred ninety-one took part.", "ninety", 391),
        ("We followed 70 527 women.", "527", 70_527),
        ("They were aged up to 65 years.", "65", None),
        ("It took twenty-four weeks.", "twenty", None),
    ],
)
def test_a_partly_marked_number_is_read_in_its_context(abstract, marked, size):
    start = abstract.index(marked)
    span = Span("abstract", start, start + len(marked), Element.P, "sample-size")
    assert sample_size(Reference(abstract=abstract), [span]) == size
