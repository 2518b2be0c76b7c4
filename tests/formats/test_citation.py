from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from picodesk.domain import Reference
from picodesk.formats._citation import read_citation

TITLE = "Evening walks vs. usual care in 2018: a trial"
CITED = Reference(TITLE, year=2019, journal="J Harb Med", volume="11", issue="2", pages="42-47")


@pytest.mark.parametrize(
    ("text", "authors"),
    [
        (
            f"3. Quill O, Dunmarrow TB, et al. {TITLE}. J Harb Med. 2019 Mar 4;11(2):42-47.",
            "Quill O|Dunmarrow TB",
        ),
        (f"Quill O. {TITLE}.\nJ Harb Med 2019; 11(2): 42–47", "Quill O"),
        (f"Quill, O., & Dun, T. B. (2019). {TITLE}. J Harb Med, 11(2), 42–47.", "Quill, O.|Dun, T. B."),
        (f"Quill, O. and Dun, T., 2019. {TITLE}. J Harb Med, 11(2), pp.42-47.", "Quill, O.|Dun, T."),
        (f"Quill, O. (2019a) ‘{TITLE}’, J Harb Med, 11(2), pp. 42–47.", "Quill, O."),
        (
            f"[7] O. Quill and T. Dun, “{TITLE},” J Harb Med, vol. 11, no. 2, pp. 42-47, Mar. 2019.",
            "O. Quill|T. Dun",
        ),
    ],
)
def test_the_common_styles_are_read(text, authors):
    expected = replace(CITED, authors=tuple(authors.split("|")))
    assert read_citation(text) == expected
    with_numbers = f"{text} doi: 10.1000/jhm.2019.7. Epub 2019 Jan 2. PMID: 123456; PMCID: PMC99."
    assert read_citation(with_numbers) == replace(expected, doi="10.1000/jhm.2019.7", pmid="123456")


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("https://doi.org/10.1000/abc", Reference(doi="10.1000/abc")),
        ("31234567", Reference(pmid="31234567")),
        ("Do ferry crews sleep?", Reference("Do ferry crews sleep?")),
        (
            "Quill, O. (2019). Do ferry crews sleep? https://example.org/report.",
            Reference("Do ferry crews sleep?", "", ("Quill, O.",), 2019, url="https://example.org/report"),
        ),
    ],
)
def test_part_of_a_citation_gives_what_it_holds(text, reference):
    assert read_citation(text) == reference


@given(st.lists(st.sampled_from(["A", ". ", ", ", "(2019)", " 2019", ";", "'", '"', "12", " ", "\0"])))
def test_any_text_gives_a_reference_made_of_its_own_words(pieces):
    text = "".join(pieces)
    assert read_citation(text).title in " ".join(text.split())
