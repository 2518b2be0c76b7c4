"""Changes are reported once and in time, even if a background thread looks at the file first."""

import threading

import pytest

from picodesk import review as verbs
from picodesk.domain import UserError
from picodesk.review import Review


@pytest.fixture
def heard(small_review, monkeypatch):
    """Gives who reported which decisions, once the threads that synced after each write have ended."""
    reports, watchers, log = [], [], small_review.file.log
    small_review.listeners.append(lambda change: reports.append((threading.current_thread(), change.decided)))

    def watched(write):
        def write_and_watch(*arguments, **options):
            written = write(*arguments, **options)
            watchers.append(threading.Thread(target=small_review.sync, daemon=True))
            watchers[-1].start()
            # Its chance to get in first.
            watchers[-1].join(0.2)
            return written

        return write_and_watch

    for name in ("commit", "undo", "redo"):
        monkeypatch.setattr(log, name, watched(getattr(log, name)))

    def heard():
        for watcher in watchers:
            watcher.join(60)
            assert not watcher.is_alive()
        return reports

    return heard


def test_a_decision_its_undo_and_its_redo_are_each_reported_once_by_their_own_thread(small_review, heard):
    verbs.decide(small_review, [3], "include")
    assert verbs.undo(small_review) == (3,)
    assert verbs.redo(small_review) == (3,)
    assert heard() == [(threading.current_thread(), {3})] * 3


def test_neither_an_idle_undo_nor_a_failed_write_keeps_the_background_waiting(
    small_review, heard, monkeypatch
):
    def refuse(*arguments, **options):
        raise UserError("The disk is full.")

    assert verbs.undo(small_review) == ()
    assert heard() == []
    monkeypatch.setattr(small_review.file.log, "commit", refuse)
    with pytest.raises(UserError, match="disk is full"):
        verbs.decide(small_review, [3], "include")
    watcher = threading.Thread(target=small_review.sync, daemon=True)
    watcher.start()
    watcher.join(60)
    assert not watcher.is_alive()


def test_a_sync_returns_only_once_the_change_that_another_thread_noticed_has_been_reported(small_review):
    noticed, synced, order = threading.Event(), threading.Event(), []

    def slow_listener(change):
        noticed.set()
        # The other sync's chance to overtake.
        synced.wait(0.2)
        order.append(change.decided)

    small_review.listeners.append(slow_listener)
    with Review(small_review.path) as worker:
        verbs.decide(worker, [3], "include")
    watcher = threading.Thread(target=small_review.sync, daemon=True)
    watcher.start()
    assert noticed.wait(60)
    small_review.sync()
    order.append("synced")
    synced.set()
    watcher.join(60)
    assert order == [{3}, "synced"]
