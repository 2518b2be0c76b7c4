import multiprocessing
import os
import threading
import time
from collections import defaultdict

import pytest

from picodesk.domain import Cancelled, UserError, Verdict
from picodesk.review import (
    SAMPLE_LIBRARY,
    Background,
    News,
    Review,
    TaggerChoice,
    Worker,
    decide,
    import_files,
    log_path,
)
from picodesk.review._background import ranking_jobs
from picodesk.store import Route


def until(condition):
    deadline = time.monotonic() + 400
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_tagging_starts_on_screen_and_a_batch_of_decisions_reranks(tmp_path):
    heard = defaultdict(list)
    with Review.create(tmp_path / "r.picodesk", settings={"batch_size": 3}) as review:
        import_files(review, [SAMPLE_LIBRARY])
        background = Background(review, lambda news, value: heard[news].append(value), TaggerChoice("cpu"))
        background.on_screen = [7, 9]
        background.start()

        def screen(*verdicts):
            for verdict in verdicts:
                decide(
                    review,
                    [min(set(review.ledger.outlines) - set(review.ledger.standings))],
                    verdict,
                    Route.QUEUE,
                )

        try:
            until(lambda: heard[News.TAGGED] and not heard[News.TAGGED][-1].remaining)
            assert heard[News.TAGGED][0].just_tagged == [7, 9]
            screen(Verdict.INCLUDE, Verdict.EXCLUDE)
            until(lambda: (review.scores.mode, review.scores.decided) == ("model", 2))
            screen(Verdict.EXCLUDE, Verdict.EXCLUDE, Verdict.EXCLUDE)
            until(lambda: background.advice and background.advice.screened == review.scores.decided == 5)
        finally:
            background.close()
    assert not heard[News.FAILED]
    assert not multiprocessing.active_children()


def test_a_large_library_is_ranked_by_a_new_process_from_the_cached_features(tmp_path, monkeypatch):
    monkeypatch.setattr(ranking_jobs, "_LARGE_LIBRARY", 10)
    heard = defaultdict(list)
    with Review.create(tmp_path / "r.picodesk") as review:
        import_files(review, [SAMPLE_LIBRARY])
        decide(review, [1], Verdict.INCLUDE, Route.QUEUE)
        decide(review, [2], Verdict.EXCLUDE, Route.QUEUE)
        background = Background(review, lambda news, value: heard[news].append(value), TaggerChoice("cpu"))
        build = background.job(ranking_jobs.BuildFeaturesJob)
        try:
            first = build.ranker.call(process_id)
            build.run()
            background.job(ranking_jobs.RerankJob).run()
            second = build.ranker.call(process_id)
            build.run()
            assert first != second == build.ranker.call(process_id)
        finally:
            background.close()
        assert (review.scores.mode, set(review.scores.by_id)) == ("model", set(review.ledger.outlines))


def process_id(held):
    return os.getpid()


@pytest.fixture
def worker():
    made = Worker("Counting", list, niceness=0)
    yield made
    made.close()


def test_a_fault_in_a_worker_is_worded_and_logged_and_it_goes_on(worker):
    with pytest.raises(UserError, match=r"Counting failed \(IndexError"):
        worker.call(list.pop)
    assert "Traceback" in log_path().read_text(encoding="utf-8")
    worker.call(list.append, 5)
    assert worker.call(len) == 1


class Dying:
    def __reduce__(self):
        return os._exit, (1,)


class Sleeping:
    def __reduce__(self):
        return time.sleep, (600,)


def test_a_worker_that_dies_is_reported_and_started_again(worker):
    with pytest.raises(UserError, match="its process ended"):
        worker.call(list.append, Dying())
    assert worker.call(len) == 0


@pytest.mark.parametrize("has_started", [True, False])
def test_closing_ends_a_call_in_progress(worker, has_started):
    if has_started:
        worker.call(len)
    threading.Timer(0.05, worker.close).start()
    with pytest.raises(Cancelled):
        worker.call(list.append, Sleeping())
