"""When a decision cannot be saved, the user is told, and a copy can go elsewhere."""

import os
import shutil
import sqlite3
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from picodesk import review as verbs
from picodesk.domain import UserError, Verdict
from picodesk.review import Review
from picodesk.store import NotSaved, Route, back_up, backups_of

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and limits")


def include(review, ref_id, **options):
    verbs.decide(review, [ref_id], Verdict.INCLUDE, Route.QUEUE, **options)


def included_in(path):
    with Review(path) as review:
        review.file.check_integrity()
        return verbs.for_full_text(review)


@contextmanager
def no_file_beyond(size):
    """The operating system refuses this process's writes past that size."""
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def as_an_ordinary_user():
    """File modes do not bind root, which is who runs the tests in a container."""
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


@posix_only
@pytest.mark.parametrize("room", ["for nothing", "for the journal"])
def test_a_refused_write_is_reported_and_leaves_the_file_sound(small_review, room):
    include(small_review, 1)
    size = 0 if room == "for nothing" else small_review.path.stat().st_size
    with no_file_beyond(size), pytest.raises(NotSaved, match="not saved"):
        include(small_review, 2, reasons=["long " * 10_000])
    assert small_review.record(2).verdict is None
    include(small_review, 3)
    assert included_in(small_review.path) == [1, 3]


def test_a_full_disk_is_named_and_an_import_on_it_leaves_nothing(small_review, study, export_of, tmp_path):
    include(small_review, 1)
    # SQLite answers its page limit exactly as it does a full disk.
    small_review.file._connection.rows("PRAGMA max_page_count = 1")
    with pytest.raises(NotSaved, match="disk is full"):
        verbs.import_files(small_review, [export_of(map(study, range(11, 60)))])
    small_review.save_copy(tmp_path / "elsewhere.picodesk")
    assert included_in(tmp_path / "elsewhere.picodesk") == [1]
    with Review(small_review.path) as again:
        assert len(again.ledger.outlines) == 10


@posix_only
def test_a_copy_or_backup_without_room_leaves_the_earlier_one(small_review, tmp_path):
    (folder := tmp_path / "copies").mkdir()
    (copy := folder / "copy.picodesk").write_text("earlier")
    backup = back_up(small_review.path)
    with no_file_beyond(10_000):
        with pytest.raises(UserError, match=r"Could not write .*copy\.picodesk"):
            small_review.save_copy(copy)
        with pytest.raises(UserError, match="Could not write"):
            back_up(small_review.path)
    assert (list(folder.iterdir()), copy.read_text()) == ([copy], "earlier")
    assert (
        [found.path for found in backups_of(small_review.path)] == list(backup.parent.iterdir()) == [backup]
    )


def test_a_read_only_file_opens_refuses_decisions_and_can_be_copied(small_review):
    include(small_review, 1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)
        path = Path(shutil.copy(small_review.path, folder))
        path.chmod(0o444)
        with as_an_ordinary_user():
            with Review(path) as review:
                with pytest.raises(NotSaved, match="read-only"):
                    include(review, 2)
                review.save_copy(folder / "copy.picodesk")
            with Review(folder / "copy.picodesk") as copy:
                include(copy, 2)
        assert included_in(folder / "copy.picodesk") == [1, 2]


@posix_only
@pytest.mark.parametrize("fate", ["deleted", "moved", "replaced"])
def test_a_vanished_file_refuses_decisions_and_can_be_saved_from_any_thread(small_review, tmp_path, fate):
    include(small_review, 1)
    if fate == "deleted":
        small_review.path.unlink()
    elif fate == "moved":
        small_review.path.rename(tmp_path / "moved.picodesk")
    else:
        Review.create(small_review.path).close()
    with pytest.raises(NotSaved, match="Save a copy elsewhere"):
        include(small_review, 2)
    with ThreadPoolExecutor() as pool:
        pool.submit(small_review.save_copy, tmp_path / "rescued.picodesk").result()
    assert included_in(tmp_path / "rescued.picodesk") == [1]


def test_an_older_version_written_over_the_open_file_is_what_is_shown(small_review):
    include(small_review, 1)
    older = small_review.path.read_bytes()
    for id_ in (2, 3, 4):
        include(small_review, id_)
    small_review.path.write_bytes(older)
    include(small_review, 5)
    assert verbs.for_full_text(small_review) == included_in(small_review.path) == [1, 5]


def test_a_file_that_another_program_holds_is_refused_clearly(small_review, tmp_path, monkeypatch):
    monkeypatch.setattr("picodesk.store._connection.PATIENCE_SECONDS", 0.05)
    with closing(sqlite3.connect(small_review.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(NotSaved, match="another program is using it"):
            include(small_review, 1)
        with pytest.raises(UserError, match="another program is using it"):
            small_review.save_copy(tmp_path / "copy.picodesk")
    include(small_review, 2)
    assert included_in(small_review.path) == [2]


def test_a_second_import_at_the_same_time_is_refused_clearly(small_review):
    with small_review.long_action(), Review(small_review.path) as other:
        include(other, 1)
        with pytest.raises(UserError, match="Another import or merge"), other.long_action(seconds=0):
            pass


def test_work_goes_on_without_a_writable_home(review_of, study, tmp_path, monkeypatch):
    (tmp_path / "not a folder").touch()
    monkeypatch.setenv("PICODESK_HOME", str(tmp_path / "not a folder"))
    review = review_of([study(1), study(2)])
    include(review, 1)
    verbs.rank_review(review)
    assert included_in(review.path) == [1]


@posix_only
def test_the_journals_removal_is_synced_before_a_decision_returns(small_review, monkeypatch):
    folder, synced = small_review.path.parent, []

    def note(handle):
        synced.append(
            (os.fstat(handle).st_ino, list(folder.glob("*-journal")), included_in(small_review.path))
        )

    monkeypatch.setattr(os, "fsync", note)
    include(small_review, 1)
    assert synced == [(folder.stat().st_ino, [], [1])]
