from dataclasses import replace

import pytest

from picodesk.report import Flow, FlowSource, FullTexts, PreviousVersion, SourceKind
from picodesk.report._stages import columns

DATABASE, WEBSITES = FlowSource("PubMed", 100), FlowSource("Websites", 10, SourceKind.OTHER)


@pytest.fixture
def flow():
    bulk = (("type:letter", 5),)
    searched = Flow(
        (DATABASE,), 15, bulk, 0, 80, (("", 70),), 10, full_texts=FullTexts(1, (("Design", 3),), 1, 0, 4)
    )
    other = Flow((WEBSITES,), 2, (), 1, 7, (("", 4),), 3, full_texts=FullTexts(0, (("", 1),), 0, 0, 2))
    texts = FullTexts(1, (("Design", 3), ("", 1)), 1, 0, 6)
    return Flow(
        (DATABASE, WEBSITES), 17, bulk, 1, 87, (("", 74),), 13, 0, 0, texts, 5, by_route=(searched, other)
    )


def boxes(flow, blanks=False):
    return {
        column.heading: {e.name: e.count for stage in column.stages.values() for e in stage.kept + stage.left}
        for column in columns(flow, blanks)
    }


def test_other_methods_have_a_column_of_their_own(flow):
    found = boxes(flow)
    assert (
        found["Identification of studies via databases and registers"].items()
        >= {
            "Records identified": 100,
            "Duplicate records removed": 15,
            "Records marked as ineligible by automation tools": 5,
            "Records removed for other reasons": 0,
            "Reports not yet assessed": 1,
            "Reports assessed for eligibility": 8,
            "Design": 3,
            "Reports awaiting classification": 1,
            "Studies included in review": 5,
            "Reports of included studies": 6,
        }.items()
    )
    assert (
        found["Identification of studies via other methods"].items()
        >= {
            "Websites": 10,
            "Records not sought": 7,
            "Reports sought for retrieval": 3,
            "No reason given": 1,
        }.items()
    )


def test_other_methods_join_before_screening_if_their_fate_is_not_known_apart(flow):
    main, other = boxes(replace(flow, by_route=None)).values()
    identified = main["Records identified"] + other["Records identified"]
    assert identified - main["Records removed before screening"] == main["Records to screen"] == 88


def test_an_update_adds_the_previous_studies(flow):
    previous, main, _other = boxes(replace(flow, previous=PreviousVersion(12, 15, new_reports=1))).values()
    assert list(previous.values()) == [12, 15]
    assert (
        main.items()
        >= {
            "New studies included in review": 5,
            "Reports of new included studies": 5,
            "New reports of previous studies": 1,
            "Total studies included in review": 17,
            "Reports of total included studies": 21,
        }.items()
    )


def test_no_box_is_left_blank_once_a_full_text_is_decided(flow):
    assert boxes(flow, blanks=True) == boxes(flow)
