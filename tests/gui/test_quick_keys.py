from contextlib import suppress

import pytest
from filelock import Timeout

from picodesk.domain import Verdict
from picodesk.gui import _quick_keys
from picodesk.review import SAMPLE_LIBRARY, Review, decide, import_files
from picodesk.store import Route
from picodesk.store._connection import _lock


@pytest.fixture
def review(tmp_path):
    with Review.create(tmp_path / "r.picodesk") as made:
        import_files(made, [SAMPLE_LIBRARY])
        yield made


def others_may_write(review):
    with suppress(Timeout), _lock(review.path, "turnstile").acquire(timeout=0):
        return True
    return False


def test_in_a_quick_run_others_write_only_just_after_a_decision(qtbot, qapp, review, monkeypatch):
    monkeypatch.setattr(_quick_keys, "_QUICK_MILLISECONDS", 600_000)
    monkeypatch.setattr(_quick_keys, "_GAP_MILLISECONDS", (0, 500))
    keys = _quick_keys.QuickKeys(qapp, review)
    review.listeners.append(keys.take_in)
    decide(review, [1], Verdict.EXCLUDE, Route.QUEUE)
    qtbot.wait(700)
    assert others_may_write(review)
    decide(review, [2], Verdict.EXCLUDE, Route.QUEUE)
    qtbot.waitUntil(lambda: not others_may_write(review))
    decide(review, [3], Verdict.EXCLUDE, Route.QUEUE)
    qtbot.waitUntil(lambda: others_may_write(review))
    qtbot.waitUntil(lambda: not others_may_write(review))
    keys.close()
    assert others_may_write(review)


def test_others_write_again_once_the_run_is_over(qtbot, qapp, review):
    keys = _quick_keys.QuickKeys(qapp, review)
    review.listeners.append(keys.take_in)
    for ref_id in range(1, 6):
        decide(review, [ref_id], Verdict.EXCLUDE, Route.QUEUE)
    qtbot.wait(100)
    qtbot.waitUntil(lambda: others_may_write(review))
