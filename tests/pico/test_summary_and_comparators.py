import pytest

from picodesk.domain import Record
from picodesk.pico import pico_summary, with_comparators


@pytest.fixture
def summary(marked_up):
    def of(abstract, title="", **more):
        reference, spans = marked_up(abstract, title)
        return pico_summary(Record(1, reference, spans=with_comparators(reference, spans), **more))

    return of


@pytest.mark.parametrize(
    ("abstract", "comparators"),
    [
        ("{I Rizatriptan} 10 mg vs. {I sumatriptan} 50 mg.", ["sumatriptan"]),
        ("We compared {I rizatriptan} with 100 mg of {I sumatriptan}.", ["sumatriptan"]),
        ("A comparison of {I yoga} and {I running}.", ["running"]),
        ("Relief was faster with {I yoga} than in those receiving {I aspirin}.", ["aspirin"]),
        ("{I Yoga} was taught. The control group received {I leaflets}.", ["leaflets"]),
        ("They were randomised to {I yoga} or {I running}.", ["running"]),
        ("They were randomised to {I yoga} or {I running} or {I usual care}.", ["usual care"]),
        (
            "{I Yoga} versus {I running}. Falls were commoner with {I running} than with {I yoga}.",
            ["running"],
        ),
        ("They had either {I standard surgery} or {I stenting}.", ["standard surgery"]),
        ("All had {I standard surgery}.", []),
        ("All had {I aspirin} and {I heparin}.", []),
        ("{I Aspirin} was given. Men compared with women took less {I heparin}.", []),
        ("{I Aspirin} 50 mg versus {I aspirin} 100 mg.", []),
    ],
)
def test_the_wording_says_which_arm_is_the_comparator(summary, abstract, comparators):
    assert list(summary(abstract).comparators) == comparators


def test_every_mention_of_a_comparator_is_marked_and_stays_an_intervention(marked_up):
    reference, spans = marked_up("{I Oral sumatriptan} was slow.", "{I Rizatriptan} versus {I sumatriptan}")
    found = with_comparators(reference, spans)
    assert [s.field for s in found if s.type == "control"] == ["title", "abstract"]
    assert set(spans) < set(found)
    assert with_comparators(reference, found) == found


def test_each_thing_is_listed_once(summary):
    found = summary(
        "{P Adults with migraine} took {I Zolmitriptan 2.5 mg}, {I oral zolmitriptan or naproxen} "
        "or {I placebo}. {O Quality of life} (QoL), {O adverse events} and {O nausea} were noted. "
        "{O Mean QoL scores} rose, with no {O adverse event}. {O Nausea and adverse events} were rare.",
        "{I zolmitriptan} in {P migraine}",
        study_types={"cohort": 0.2, "cross-over": 0.6, "rct": 0.9},
    )
    assert found.population == ("Adults with migraine",)
    assert found.interventions == ("zolmitriptan", "naproxen")
    assert found.comparators == ("placebo",)
    assert found.outcomes == ("Quality of life", "adverse events", "nausea")
    assert found.designs == ("rct", "cross-over")


def test_things_that_only_look_alike_stay_apart(summary):
    names = ("vitamin A", "vitamin D", "calcium and vitamin D", "low-dose aspirin", "aspirin", "IL-2", "IL-6")
    assert summary(". ".join(f"{{I {name}}}" for name in names)).interventions == names


def test_a_treatment_with_another_name_in_brackets_is_listed_once(summary):
    found = summary("{I MK-462} was given. {I Rizatriptan} worked.", "{I MK-462 (rizatriptan)}")
    assert found.interventions == ("MK-462 (rizatriptan)",)
