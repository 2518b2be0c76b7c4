import re
from dataclasses import replace

import pytest

from picodesk.domain import Element, Reference, Span
from picodesk.pico import sample_size


def marked(text):
    """The text less its square brackets, and a sample-size span for each pair of them."""
    pairs = enumerate(re.finditer(r"\[.*?\]", text))
    spans = [
        Span("abstract", m.start() - 2 * n, m.end() - 2 * n - 2, Element.P, "sample-size") for n, m in pairs
    ]
    return Reference(abstract=re.sub(r"[][]", "", text)), spans


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("Of [900] patients screened, [120] were randomised.", 120),
        ("We enrolled [728] subjects. Of these, [351] were randomised to a patch or a cream.", 351),
        ("[80] women were enrolled. [72] women completed the study.", 80),
        ("Of the [47] women enrolled, [24] were randomised to A and [23] were randomised to B.", 47),
        ("Patients were randomised to aspirin (n = [60]) or placebo (n = [61]).", 121),
        ("Patients were randomised to aspirin (n = [60]) or placebo (n = 61).", 121),
        ("[Forty] patients were divided into 4 groups of [10] patients each.", 40),
        ("Patients took sumatriptan [100] mg.", None),
        ("Patients took [50] or [100] mg of sumatriptan.", None),
        ("There were [30] patients in the placebo group.", None),
        ("Group A (n = [19]) had surgery. Group B (n = [18]) did not.", None),
        ("[59] mothers were randomised to therapy and 63 mothers to usual care.", None),
        ("We compared [32] patients and [10] controls.", None),
        ("[Twenty-eight] women completed the trial.", None),
        ("[500] patients were screened.", None),
        ("We studied a group of [40] patients.", 40),
        ("Men were randomised into two groups of [25] each. One group of [25] men had injections.", None),
        ("[138] cases were studied. [103] patients served as controls.", None),
        ("A total of [37] patients with gout and [119] with lupus were randomly assigned.", None),
        ("In a trial in [19] hospitals, [105] patients were treated.", 105),
        ("We saw [70] patients. [35] patients were randomised to A. [35] were randomised to B.", None),
        ("An estimated [200] million persons have it.", None),
    ],
)
def test_the_sample_is_those_enrolled_or_randomised_and_never_a_dose_or_an_arm(text, size):
    assert sample_size(*marked(text)) == size


def test_a_reviewers_span_is_believed():
    reference, (tagged, drawn) = marked("[90] were randomised. [Twenty-eight] women completed the trial.")
    assert sample_size(reference, [tagged, replace(drawn, corrected=True)]) == 28


@pytest.mark.parametrize(
    ("texts", "size"),
    [
        (["120"], 120),
        (["1,234"], 1234),
        (["12 345"], 12_345),
        (["12\u2009345"], 12_345),
        (["n=1234"], 1234),
        (["Forty-two"], 42),
        (["One hundred and twenty-five"], 125),
        (["two thousand three hundred"], 2300),
        (["1.2 million"], 1_200_000),
        (["20 aged 65 years"], 20),
        (["several", "45.5"], None),
        ([], None),
    ],
)
def test_a_count_is_read_however_it_is_written(texts, size):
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
