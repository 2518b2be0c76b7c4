import pytest
from hypothesis import given
from hypothesis import strategies as st

from picodesk.criteria import matches, split_protocol, unwanted_parts, wanted_part
from picodesk.domain import Criteria, Reference, UserError

TRIPTANS = Criteria(
    question="Do triptans relieve migraine?",
    population="Adults with migraine",
    intervention="Any triptan",
    comparator="Placebo",
    outcome="Pain relief",
    designs=("rct",),
    inclusion=("Randomised trials",),
    exclusion=("Cluster headache", "Children"),
)


@pytest.mark.parametrize(
    "text",
    [
        "Do triptans relieve migraine?\nP: adults with migraine\nI: any triptan\nC: placebo\nO: pain relief\n"
        "Study designs: randomised trials\nExclusion criteria: cluster headache; children.",
        "## Review question\r\nDo triptans relieve migraine?\r\n\r\n**Types of participants**\r\nAdults with "
        "migraine.\r\n\r\n**Types of interventions**\r\nAny triptan\r\nComparator(s)/control\r\nPlacebo\r\n"
        "Main outcome(s)\r\nPain relief\r\nBackground\r\nHeadache is common.\r\nInclusion criteria\r\n"
        "• Randomised trials\r\n\r\nExclusion criteria\r\n\r\n1. Cluster headache\r\n\r\n2. Children",
        "Do triptans relieve migraine?\nWe included randomised trials, but excluded cluster headache. "
        "Population. Adults with migraine. Children were excluded.\nDrugs\tAny triptan\nControl - placebo\n"
        "Outcomes. Pain relief.",
    ],
)
def test_a_protocol_is_split_alike_however_it_is_laid_out(text):
    assert split_protocol(text) == TRIPTANS


def test_one_line_is_a_question_and_an_exclusion_inside_it_is_not_wanted():
    criteria = split_protocol("Triptans for migraine with or without aura, no cluster headache")
    assert criteria == Criteria(question="Triptans for migraine with or without aura, no cluster headache")
    assert "aura" in wanted_part(criteria.question)
    assert "cluster" not in wanted_part(criteria.question)
    assert unwanted_parts(criteria) == [" cluster headache"]


def test_items_numbered_in_a_sentence_and_lines_wrapped_by_a_pdf():
    criteria = split_protocol(
        "Mice\nInclusion criteria were: (1) rodents, (2) a maze. "
        "Exclusion criteria were: 1) zebrafish; 2) cells\n"
        "\nInclusion:\n- Experiments in which the animals were housed in groups of at least\nfour from birth"
    )
    assert criteria.exclusion == ("Zebrafish", "Cells")
    assert criteria.inclusion[:2] == ("Rodents", "A maze")
    assert criteria.inclusion[2].endswith("at least four from birth")


def test_what_is_not_excluded_is_no_exclusion_and_an_excluded_design_is_not_wanted():
    criteria = split_protocol(
        "Q\nWe did not exclude smokers. No language restrictions applied. Case-control studies were excluded."
    )
    assert (criteria.exclusion, criteria.designs) == (("Case-control studies",), ())


def test_an_exclusion_of_what_is_lacking_counts_no_word_against_a_record():
    criteria = Criteria(
        exclusion=("The paper is not about surgery", "Non-randomised", "Trials without blinding")
    )
    assert not {"surgery", "randomised", "blinding"} & set(" ".join(unwanted_parts(criteria)).lower().split())


def test_a_whole_thesis_is_refused():
    with pytest.raises(UserError, match="100,000 characters"):
        split_protocol("word " * 30_000)


@given(st.lists(st.sampled_from([*"\n\n :;.-()é", "Exclusion", "P", "1) ", "no ", "We excluded ", "rats"])))
def test_any_text_gives_criteria_on_one_line_each(pieces):
    criteria = split_protocol("".join(pieces))
    assert all(item.strip() and "\n" not in item for item in criteria.inclusion + criteria.exclusion)


def test_a_criterion_matches_its_words_its_brands_and_its_kinds_but_an_exclusion_nothing_wanted():
    reference = Reference(
        title="Imigran for migraine", abstract="Eight had cluster headaches. All were adults."
    )
    criteria = Criteria(
        population="Adults with migraine", intervention="Sumatriptan", exclusion=("Headache",)
    )

    def found(criteria):
        return {
            criterion.text: [reference.text(field)[start:end] for field, start, end in places]
            for criterion, places in matches(criteria, reference).items()
        }

    assert found(criteria)["Adults with migraine"] == ["migraine", "adults"]
    assert found(criteria)["Sumatriptan"] == ["Imigran"]
    assert "headaches" in found(criteria)["Headache"][0]
    assert found(Criteria(population="Migraine", exclusion=("Chronic migraine",)))["Chronic migraine"] == []
    assert found(Criteria(exclusion=("Tension headache",)))["Tension headache"] == []
