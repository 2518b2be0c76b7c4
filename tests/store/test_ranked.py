import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from picodesk.store import Ranked

IDS = st.integers(1, 2**62)


@given(st.dictionaries(IDS, st.floats(0, 1)), IDS)
def test_it_answers_as_the_dict_that_it_was_made_from(scores, other):
    ranked = Ranked.of(scores)
    assert list(ranked.items()) == list(scores.items())
    assert (ranked.get(other), ranked.get(None)) == (scores.get(other), None)
    assert ranked.has_all(np.array([*scores, other])) == (other in scores)
    assert ranked.scores_of(np.array(sorted(scores), int)).tolist() == [scores[id_] for id_ in sorted(scores)]


def test_more_scores_than_references_are_refused():
    with pytest.raises(ValueError, match="differ in number"):
        Ranked(np.array([1]), np.array([0.5, 0.4]))
