import pytest

from picodesk.domain import Element, Explanation, Record, Reference, Span, WeightedTerm
from picodesk.gui._screening.marks import rank_marks

ABSTRACT = "Quality of life, decision-making and IL-6 in pain. Pains were rare."


@pytest.mark.parametrize(
    ("term", "block", "marked"),
    [
        ("quality life", "Phrases", ["Quality of life"]),
        ("decision", "Text", ["decision"]),
        ("il-6", "Text", ["IL-6"]),
        ("pain", "Keywords", ["pain", "Pains"]),
        ("pain", "Outcome", ["Pains"]),
        ("pain", "Title", []),
    ],
)
def test_a_ranked_term_lights_up_where_it_counts(term, block, marked):
    outcome = Span("abstract", ABSTRACT.index("Pains"), len(ABSTRACT), Element.O)
    record = Record(id=1, reference=Reference("Pain", ABSTRACT), spans=(outcome,))
    marks = rank_marks(Explanation((), (), (WeightedTerm(term, block, -1),)), record, "abstract")
    assert [(ABSTRACT[mark.start : mark.end], mark.kind) for mark in marks] == [
        (m, "against") for m in marked
    ]
