"""What each of the default's blocks lets the ranker see."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import logit

from picodesk.domain import Criteria, Element, Reference, Span, Verdict
from picodesk.ranking import Features, explain, rank

IN_AND_OUT = {0: Verdict.INCLUDE, 1: Verdict.EXCLUDE}
PLAIN = Reference("Pain in adults")


def lifted(wanted, other, alike, block):
    """How much more `block` adds to a record like the include than to one like the exclude."""
    features = Features.build([wanted, other, alike, other])
    ranking = rank(features, IN_AND_OUT)
    like_include, like_exclude = (dict(explain(features, ranking, row).blocks)[block] for row in (2, 3))
    assert like_exclude < 0
    return like_include


@pytest.mark.parametrize(
    ("spelling", "same"),
    [
        ("Müller JA", True),
        ("Muller, J. A.", True),
        ("MULLER J", True),
        ("Muller J.-A.", True),
        ("Johanna A. Müller", True),
        ("J Muller", True),
        ("Muller, Karl", False),
        ("Miller JA", False),
        ("", False),
        (", 7", False),
    ],
)
def test_an_author_is_known_under_any_exports_spelling(spelling, same):
    wanted, other, alike = (replace(PLAIN, authors=(name,)) for name in ("Müller, Johanna", "Li X", spelling))
    assert (lifted(wanted, other, alike, "Authors") > 0) == same


@pytest.mark.parametrize(
    ("name", "spelling", "same"),
    [
        ("The New England Journal of Medicine", "N. Engl. J. Med.", True),
        ("American journal of psychiatry", "Am J Psychiatry", True),
        ("European Heart Journal", "EUR HEART J", True),
        ("Lancet (London, England)", "The Lancet", True),
        ("Cephalalgia : an international journal of headache", "Cephalalgia", True),
        ("Langenbeck’s Archives of Surgery", "Langenbecks Arch Surg", True),
        ("Endocrine Reviews. Conference: 96th Annual Meeting", "Endocr Rev", True),
        ("[Rinsho ketsueki]", "Rinsho Ketsueki", True),
        ("Journal of Clinical Oncology", "J Clin Orthod", False),
        ("Neurology", "Neuron", False),
        ("", "", False),
    ],
)
def test_a_journal_is_known_abbreviated_or_in_full(name, spelling, same):
    wanted, other, alike = (replace(PLAIN, journal=journal) for journal in (name, "Gut", spelling))
    assert (lifted(wanted, other, alike, "Journal") > 0) == same


def test_style_tells_a_report_of_results_from_a_comment_with_no_word_shared():
    report = Reference("Asthma", "We enrolled 120 children, of whom 45% were cured (p < 0.01).")
    comment = Reference("Gout", "There is much that can be done, and it should be done.")
    alike = Reference("Acne", "We treated 38 women, and 12% were better (p = 0.3).")
    assert lifted(report, comment, alike, "Style") > 0


@pytest.mark.parametrize(("preset", "joined"), [("default", True), ("paper-pico", False)])
def test_hyphens_make_no_difference_except_to_the_papers_model(preset, joined):
    library = [Reference("Decision-making"), Reference("Decision making"), Reference("Hip fracture")]
    features = Features.build(library, preset)
    features.add_spans((row, r, [Span("title", 0, len(r.title), Element.O)]) for row, r in enumerate(library))
    scores = rank(features, {}, criteria=Criteria(outcome="decision-making")).scores
    assert scores[0] > scores[2]
    assert (scores[0] == pytest.approx(scores[1])) == joined


def test_one_chance_word_in_a_span_says_less_than_a_full_description():
    library = [Reference("pain"), Reference("pain nausea fatigue sleep mood anxiety cost relapse")]
    features = Features.build(library)
    features.add_spans((row, r, [Span("title", 0, len(r.title), Element.O)]) for row, r in enumerate(library))
    short, full = features.blocks["Outcome"].power(2).sum(axis=1)
    assert 0 < short < full / 3


STRAYS = ["Soil erosion", "Medieval trade", "Bird song", "Roof tiles", "Tax law", "Glacier melt"]
ON_TOPIC = [f"Triptan for migraine {word}" for word in ("aura", "nausea", "relapse", "cost", "onset", "dose")]
SEARCH = [Reference(title) for title in (*STRAYS, *ON_TOPIC)]


def test_a_typical_title_rises_before_the_decisions_say_anything_about_it():
    features = Features.build(SEARCH)
    ranking = rank(features, IN_AND_OUT)
    unaided = rank(replace(features, preset=replace(features.preset, typicality=0)), IN_AND_OUT)
    gains = logit(ranking.scores) - logit(unaided.scores)
    assert gains[6:].min() > 0 > gains[:6].max()
    assert dict(explain(features, ranking, 7).blocks)["Typical title"] == pytest.approx(gains[7], abs=1e-5)


def test_a_typical_title_counts_for_less_as_decisions_arrive():
    features = Features.build(SEARCH * 40)

    def lift(decided):
        ranking = rank(features, dict.fromkeys(range(decided), Verdict.EXCLUDE) | IN_AND_OUT)
        return dict(explain(features, ranking, 479).blocks)["Typical title"]

    assert lift(400) == pytest.approx(lift(2) / 2, rel=0.01)


def test_the_decisions_outweigh_a_typical_title():
    library = [
        *(Reference(f"Cluster headache {word}") for word in ("oxygen", "lithium", "sleep")),
        *SEARCH * 5,
    ]
    verdicts = {0: Verdict.INCLUDE, 1: Verdict.INCLUDE} | dict.fromkeys(range(3, 15), Verdict.EXCLUDE)
    scores = rank(Features.build(library), verdicts).scores
    assert np.argmax(scores[2:]) == 0


def test_titles_that_share_nothing_are_equally_typical():
    features = Features.build([Reference("Hip"), Reference("A very long title about bird song"), Reference()])
    assert not features.blocks["Typical title"].any()


@pytest.mark.parametrize("copied", ["Editorial", "Triptan for migraine"])
def test_copies_have_the_same_subject_wherever_they_stand(copied):
    subjects = Features.build([Reference(copied)] * 100 + SEARCH * 3 + [Reference(copied)]).blocks["Subject"]
    assert np.ptp(subjects[[*range(100), -1]], axis=0).max() < 1e-3
