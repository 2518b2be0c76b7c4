from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from picodesk.domain import CALIBRATED_FOR
from picodesk.ranking import Evidence, shipped_calibration


def evidence(screened=600, unread=400, found=40):
    """The includes came first, score far above the rest, and would do so had they not been read."""
    kept = np.arange(screened) < found
    odds = np.concatenate([np.where(kept, 4.0, -2.0), np.linspace(-3, -4, unread)])
    return Evidence(kept, kept, np.ones(screened, bool), 2.0 * kept, expit(odds), np.ones(len(odds), bool))


def outlook(given, recall=0.95, confidence=0.95):
    return shipped_calibration().outlook(given, recall, confidence)


def test_the_shipped_rules_are_those_on_offer():
    assert [(rule.recall, rule.confidence) for rule in shipped_calibration().rules] == list(CALIBRATED_FOR)


def test_a_list_that_has_run_dry_can_stop_long_before_the_strict_test():
    given = evidence()
    assert outlook(given).can_stop
    assert given.strict_p(0.95) > 0.05
    assert outlook(given).left.high <= 2


def test_includes_that_the_model_would_have_missed_put_the_stop_off():
    plain = evidence()
    odd = outlook(replace(plain, own_say=np.where(np.arange(600) % 4, 2.0, 11.0) * plain.kept))
    assert not odd.can_stop
    assert odd.left.low <= odd.left.likely <= odd.left.high
    assert odd.left.likely > outlook(plain).left.likely
    assert 0 < odd.to_read <= 400


def test_a_model_however_sure_does_not_stop_before_a_fifth_is_read():
    early = outlook(evidence(screened=600, unread=4400, found=100))
    assert not early.can_stop
    assert early.to_read >= 400


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"in_order": np.arange(600) > 500}, "outside the ranked list"),
        ({"included": np.arange(600) < 10}, "Maybes"),
        ({"has_abstract": np.arange(1000) < 700}, "no abstract"),
        ({"in_order": np.arange(600) > 0, "own_say": 12.0 * (np.arange(600) == 0)}, "unlike the others"),
        ({"kept": np.arange(600) < 2, "included": np.arange(600) < 2}, "at least 3 includes"),
    ],
)
def test_it_says_why_it_cannot_be_trusted(changes, words):
    doubted = outlook(replace(evidence(), **changes))
    assert words in doubted.doubt
    assert (doubted.can_stop, doubted.to_read) == (False, None)


def test_a_target_that_was_never_checked_gives_a_forecast_but_no_stop():
    unchecked = outlook(evidence(), 0.8, 0.95)
    assert unchecked.left
    assert "not been checked" in unchecked.doubt
    assert not unchecked.can_stop
