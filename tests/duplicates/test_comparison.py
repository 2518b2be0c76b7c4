import pytest
from hypothesis import given
from hypothesis import strategies as st

from picodesk.domain import Reference
from picodesk.duplicates import compare


def marked(field, first, second):
    (compared,) = compare(Reference(**{field: first}), Reference(**{field: second}))
    return [[side.text[start:end] for start, end in side.marks] for side in compared[1:]]


@pytest.mark.parametrize(
    ("field", "first", "second"),
    [
        ("authors", ("R Salonen", "Bruce Charlesworth"), ("Salonen, R.", "Charlesworth BR")),
        ("authors", ("Müller, Jörg", "van der Berg, A. B."), ("MUELLER J", "Anna van der Berg")),
        ("authors", ("O'Brien, P., Jr", "Li, Xiao-Ming"), ("OBrien P", "LI XM")),
        ("authors", ("Salonen, R.",), ()),
        ("title", "Follow-up of β-blockers.", "FOLLOWUP OF BETA BLOCKERS"),
        ("title", "Bright… and weary. [Review] [23 refs]", "Bright horizontal ellipsis and weary"),
        ("journal", "J Invent Med", "The Journal of Invented Medicine"),
        ("pages", "1256-63", "1256–1263"),
        ("pages", "1256", "1256-1263"),
        ("volume", "07", "Vol. 7"),
        ("doi", "https://doi.org/10.1000/ABC", "10.1000/abc"),
        (
            "abstract",
            "AIMS: To rest. RESULTS: All rested well. © 2019 Press",
            "Aims To rest. All rested well.",
        ),
    ],
)
def test_ways_of_writing_are_not_marked(field, first, second):
    assert marked(field, first, second) == [[], []]


@pytest.mark.parametrize(
    ("field", "first", "second", "marks"),
    [
        ("authors", ("R Salonen", "Ann Lee"), ("Salonen, R.", "Moss, B."), [["Ann Lee"], ["Moss, B."]]),
        ("authors", ("Salonen, R.",), ("Salonen, K.",), [["Salonen, R."], ["Salonen, K."]]),
        ("authors", ("Ann Lee",), ("Ann Moss",), [["Ann Lee"], ["Ann Moss"]]),
        ("title", "Rest in older men", "Rest in women: a trial", [["older men"], ["women: a trial"]]),
        ("journal", "Diabetes", "Diabetes Care", [[], ["Care"]]),
        ("pages", "S45", "45", [["S45"], ["45"]]),
        ("year", 2019, 2020, [["2019"], ["2020"]]),
        ("abstract", "We saw 40 men.", "We saw 120 men.", [["40"], ["120"]]),
    ],
)
def test_real_differences_are_marked(field, first, second, marks):
    assert marked(field, first, second) == marks


_TEXT = st.text(max_size=20)
_REFERENCES = st.builds(
    Reference, title=_TEXT, abstract=_TEXT, authors=st.tuples(_TEXT, _TEXT), journal=_TEXT, pages=_TEXT
)


@given(_REFERENCES, _REFERENCES)
def test_marks_lie_in_their_text_and_a_record_has_none_against_itself(first, second):
    for _, *sides in compare(first, second):
        assert all(0 <= start <= end <= len(side.text) for side in sides for start, end in side.marks)
    assert not any(side.marks for _, *sides in compare(first, first) for side in sides)
