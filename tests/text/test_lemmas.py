from hypothesis import given
from hypothesis import strategies as st

from picodesk.text import content_lemmas, fold, lemma_extents, split_compounds


def test_content_lemmas_are_base_forms_less_stop_words():
    text = "The children's Headaches were reduced by a migraine‑specific drug (n = 5)."
    assert content_lemmas(text) == ["child", "headache", "reduce", "migraine-specific", "drug"]


def test_folding_drops_case_accents_and_ligatures():
    assert fold("MÉNIÈRE’s Straße ﬁbrosis") == "meniere's strasse fibrosis"


def test_compounds_come_apart_unless_a_part_would_be_lost():
    lemmas = content_lemmas("Quality-of-life scores and IL-6 in breast‑cancers")
    assert split_compounds(lemmas) == ["quality", "life", "score", "il-6", "breast", "cancer"]


def test_extents_hold_the_words_as_written():
    text = "The Crohn’s‐related X-rays of children"
    found = [(lemma, text[start:end]) for lemma, (start, end) in lemma_extents(text)]
    assert found == [("crohn", "Crohn’s"), ("relate", "related"), ("x-rays", "X-rays"), ("child", "children")]


@given(st.lists(st.sampled_from([*"-‐‑'’ ,sé6ß", "of", "Pains", "ﬁbre", "头痛", "😀"])).map("".join))
def test_extents_are_those_of_the_counted_lemmas_in_order(text):
    found = list(lemma_extents(text))
    assert [lemma for lemma, _ in found] == split_compounds(content_lemmas(text))
    edges = [0, *(edge for _, extent in found for edge in extent), len(text)]
    assert edges == sorted(edges)
