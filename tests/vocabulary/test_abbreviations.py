import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from picodesk.vocabulary import abbreviations


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We measured quality of life (QoL) twice.", "qol", "quality of life"),
        ("Intranasal dihydroergotamine (DHE; 2 mg)", "dhe", "dihydroergotamine"),
        (
            "Use of non-steroidal anti-inflammatory drugs [NSAIDs]",
            "nsaid",
            "non-steroidal anti-inflammatory drugs",
        ),
        ("Adults with type 2 diabetes mellitus (T2DM)", "t 2 dm", "type 2 diabetes mellitus"),
        ("In severe aplastic anaemia (AA)", "aa", "aplastic anaemia"),
        ("We gave PCA (patient-controlled analgesia).", "pca", "patient-controlled analgesia"),
        ("Patients with MS were seen (n = 20).", "ms", ""),
        ("Pain fell. It was rated (VAS).", "vas", ""),
    ],
)
def test_a_definition_or_a_bare_use(text, short, long):
    assert abbreviations([text]) == {short: long}


def test_a_title_in_capitals_uses_no_abbreviation():
    assert abbreviations(["ALL WHO HAVE PAIN", "All who have pain (severe)"]) == {}


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("AbİßaB ()[],.-2sβ", max_size=40))
def test_a_long_form_is_part_of_its_text(text):
    assert all(long in " ".join(text.split()) for long in abbreviations([text]).values())
