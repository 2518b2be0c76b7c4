from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from picodesk.domain import FINE_TYPES, Element, Reference, Span
from picodesk.pico import corrected, correction_of, repeats

TEXT = "We gave oral aspirin to 40 women with migraine, and measured baseline pain."
REFERENCE = Reference(abstract=TEXT)


def span(words, label, text=TEXT):
    element, _, fine_type = label.partition(".")
    return Span(
        "abstract", text.index(words), text.index(words) + len(words), Element(element), fine_type or None
    )


def shown(spans, text=TEXT):
    return {(text[s.start : s.end], f"{s.element}.{s.type}" if s.type else s.element) for s in spans}


ASPIRIN, DRUG = span("oral aspirin", "I"), span("oral aspirin", "I.pharmacological")
WOMEN, SEX = span("40 women", "P"), span("women", "P.sex")
SPANS = (ASPIRIN, DRUG, WOMEN, SEX)


@pytest.mark.parametrize(
    ("old", "new", "gone", "come"),
    [
        (None, span("pain", "O"), [], [("pain", "O")]),
        (None, span("migraine", "P.condition"), [], [("migraine", "P"), ("migraine", "P.condition")]),
        (WOMEN, None, [WOMEN, SEX], []),
        (SEX, None, [SEX], []),
        (WOMEN, span("40 women with migraine", "P"), [WOMEN], [("40 women with migraine", "P")]),
        (
            ASPIRIN,
            span("aspirin", "I"),
            [ASPIRIN, DRUG],
            [("aspirin", "I"), ("aspirin", "I.pharmacological")],
        ),
        (ASPIRIN, span("oral aspirin", "O"), [ASPIRIN, DRUG], [("oral aspirin", "O")]),
        (ASPIRIN, span("oral aspirin", "I.other"), [DRUG], [("oral aspirin", "I.other")]),
        (ASPIRIN, span("oral aspirin", "I.control"), [], [("oral aspirin", "I.control")]),
        (ASPIRIN, ASPIRIN, [DRUG], []),
        (SEX, span("women", "P.age"), [SEX], [("women", "P.age")]),
    ],
)
def test_a_change_does_what_it_says_and_no_more(old, new, gone, come):
    after = corrected(REFERENCE, SPANS, [correction_of(REFERENCE, SPANS, old, new)])
    assert shown(after) == shown(SPANS) - shown(gone) | set(come)


def test_a_change_that_changes_nothing_is_none():
    assert correction_of(REFERENCE, SPANS, None, DRUG) is None
    assert correction_of(REFERENCE, SPANS, WOMEN, WOMEN) is None


def test_corrections_hold_against_another_models_spans():
    oral = span("oral", "I")
    made = [
        correction_of(REFERENCE, [oral], oral, None),
        correction_of(REFERENCE, [], None, span("pain", "O")),
    ]
    after = corrected(REFERENCE, [ASPIRIN, DRUG, span("baseline pain", "O")], made)
    assert shown(after) == {("aspirin", "I"), ("aspirin", "I.pharmacological"), ("pain", "O")}


def test_a_correction_finds_its_words_in_another_copy_and_nowhere_else():
    made = [correction_of(REFERENCE, [], None, span("migraine", "P"))]
    longer = "AIMS: 😀 Migraine hurts. METHODS: " + TEXT
    assert corrected(Reference(abstract=longer), [], made) == (span("migraine", "P", longer),)
    assert corrected(Reference(abstract="Is migraine inherited?"), [], made) == ()


def test_a_removal_is_repeated_only_on_the_same_span(marked_up):
    reference, spans = marked_up("{O Migraine} and {O migraine} and {O migraine days} and {P migraine}.")
    first = correction_of(reference, spans, spans[0], None)
    spans = corrected(reference, spans, [first])
    after = corrected(reference, spans, repeats(first, reference, spans))
    assert shown(after, reference.abstract) == {("migraine days", "O"), ("migraine", "P")}


def test_an_addition_is_repeated_on_whole_words_and_spares_longer_spans(marked_up):
    reference, spans = marked_up("Pain, painful, pain-free, {O pain relief} and PAIN.", "On pain")
    first = correction_of(reference, spans, None, Span("abstract", 0, 4, Element.O))
    found = repeats(first, reference, corrected(reference, spans, [first]))
    assert [(each.field, each.phrase) for each in found] == [("title", "pain"), ("abstract", "PAIN")]


LABELS = [(element, kind) for element in Element for kind in (None, *FINE_TYPES[element][:2])]
DRAWN = st.builds(
    lambda start, size, label: Span("abstract", start, start + size, *label),
    st.integers(0, 50),
    st.integers(1, 20),
    st.sampled_from(LABELS),
)


@given(st.lists(st.tuples(st.none() | st.integers(0, 9), st.none() | DRAWN), max_size=8))
def test_spans_stay_well_formed_and_the_log_replays_to_the_same(steps):
    spans, log = SPANS, []
    for index, new in steps:
        old = spans[index % len(spans)] if spans and index is not None else None
        if made := correction_of(REFERENCE, spans, old, new):
            log.append(made)
            spans = corrected(REFERENCE, spans, [made])
            assert new is None or new.type or new in spans
    assert corrected(REFERENCE, SPANS, log) == spans
    outer = [s for s in spans if not s.type]
    assert not any(
        a.element is b.element and a.start < b.end and b.start < a.end for a, b in combinations(outer, 2)
    )
    for s in spans:
        assert any(
            replace(s, start=t.start, end=t.end, type=None) == t and t.start <= s.start < s.end <= t.end
            for t in outer
        )
