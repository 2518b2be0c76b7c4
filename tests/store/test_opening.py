"""Files of other versions, files that are not reviews, and files from strangers."""

import gzip
import json
import random
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from picodesk import review as verbs
from picodesk.domain import UserError, Verdict
from picodesk.review import Review, State
from picodesk.store import DamagedReview, Route, _schema, back_up, backups_of
from picodesk.store._connection import writable_uri


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


@pytest.mark.parametrize("version", range(1, len(_schema.STEPS) + 1))
def test_the_saved_file_of_each_format_still_opens(version, review_of, tmp_path):
    saved = Path(__file__).with_name(f"format-{version}.picodesk.gz")
    (path := tmp_path / "saved.picodesk").write_bytes(gzip.decompress(saved.read_bytes()))
    with Review(path) as review:
        states = ["include", "maybe", "exclude", "conflict", "bulk", "skipped", "undecided", "include"]
        assert [review.ledger.standing(id_).state for id_ in review.ledger.outlines] == list(
            map(State, states)
        )
        assert (review.record(8).duplicate_of, review.record(8).note) == (1, "Key trial")
        assert (review.record(3).reasons, review.settings.question) == (("Wrong outcome",), "Does it work?")
        verbs.build_index(review)
        assert verbs.listing(review, query="migraine").ids == [7]
        assert verbs.redo(review) == (7,)
    # A change to the tables needs a new step, or older files would lack it.
    schema = (
        "SELECT name, sql FROM sqlite_master WHERE name NOT GLOB 'passages_*' AND name NOT GLOB '_sqlite*'"
    )
    assert dict(query(path, schema)) == dict(query(review_of().path, schema))


def test_an_upgrade_is_backed_up_first_and_the_older_version_then_refuses_the_file(small_review, monkeypatch):
    verbs.decide(small_review, [1], Verdict.INCLUDE, Route.QUEUE)
    path = small_review.path
    for _ in range(2):
        with monkeypatch.context() as patch:
            patch.setattr(
                _schema, "STEPS", [*_schema.STEPS, lambda db: db.execute("CREATE TABLE later (id)")]
            )
            with Review(path) as upgraded:
                assert verbs.for_full_text(upgraded) == [1]
    [backup] = backups_of(path)
    assert backup.before_upgrade
    with Review(backup.path) as before:
        assert verbs.for_full_text(before) == [1]
    newer = path.read_bytes()
    with pytest.raises(UserError, match="newer PicoDesk") as refusal:
        Review(path)
    assert not isinstance(refusal.value, DamagedReview)
    assert path.read_bytes() == newer


def test_an_upgrade_that_fails_changes_nothing(small_review, monkeypatch):
    steps = [lambda database: database.execute("DELETE FROM refs"), lambda database: database.execute("FAIL")]
    monkeypatch.setattr(_schema, "STEPS", [*_schema.STEPS, *steps])
    before = small_review.path.read_bytes()
    with pytest.raises(UserError):
        Review(small_review.path)
    assert small_review.path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"TY  - JOUR\n" * 100, bytes(range(256)) * 20, None])
def test_a_file_that_is_not_a_review_is_named_and_left_alone(tmp_path, content):
    path = tmp_path / "other.picodesk"
    if content is None:
        run_sql(path, "CREATE TABLE settings (key, value)")
    else:
        path.write_bytes(content)
    before = path.read_bytes()
    with pytest.raises(DamagedReview, match=r"other\.picodesk is not a PicoDesk review"):
        Review.open_or_create(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TRIGGER t AFTER INSERT ON decisions BEGIN DELETE FROM refs; END",
        "DROP TABLE originals; CREATE VIEW originals AS SELECT 1 AS ref_id, '[]' AS fields",
        "CREATE TRIGGER t AFTER INSERT ON decisions BEGIN DELETE FROM refs; END;"
        "PRAGMA writable_schema = ON; UPDATE sqlite_master SET type = 'TRIGGER' WHERE name = 't'",
    ],
)
def test_a_file_that_could_run_something_is_refused(small_review, script):
    run_sql(small_review.path, script)
    with pytest.raises(DamagedReview):
        Review(small_review.path)


def test_settings_of_the_wrong_kind_give_way_to_the_defaults(small_review):
    odd = {"batch_size": 0, "reasons": [1], "question": {"a": 1}, "confidence": "high", "model": "/elsewhere"}
    rows = ", ".join(f"('{key}', '{json.dumps(value)}')" for key, value in odd.items())
    run_sql(small_review.path, f"INSERT OR REPLACE INTO settings VALUES {rows}")
    with Review(small_review.path) as review:
        assert review.settings == small_review.settings


def test_damage_anywhere_is_a_message_and_never_a_crash(small_review, tmp_path):
    verbs.decide(small_review, [1, 2, 3], Verdict.EXCLUDE, Route.QUEUE, reasons=["Wrong outcome"])
    verbs.decide(small_review, [3], Verdict.INCLUDE, Route.QUEUE)
    verbs.group(small_review, 4, 5)
    verbs.annotate(small_review, 1, "Note", ["tag"])
    sound, chance, path, refused = small_review.path.read_bytes(), random.Random(0), tmp_path / "damaged", 0
    used = [place for place, byte in enumerate(sound) if byte]
    for _ in range(150):
        damaged = bytearray(sound)
        for place in chance.sample(used, 3):
            damaged[place] = chance.randrange(256)
        path.write_bytes(damaged)
        refused += 1
        with suppress(UserError), Review(path) as review:
            verbs.status(review)
            list(review.records(verbs.listing(review, order="title").ids, with_original=True))
            refused -= 1
    assert 0 < refused < 150


@pytest.mark.parametrize("name", ["обзор 统计 🙂.picodesk", "50% #1 & mode=ro; it's.picodesk"])
def test_any_name_works(review_of, study, tmp_path, monkeypatch, name):
    (tmp_path / "Études médicales").mkdir()
    monkeypatch.setenv("PICODESK_HOME", str(tmp_path / "Études médicales" / "home #2"))
    review = review_of([study(1)], name=f"Études médicales/{name}")
    with Review(back_up(review.path)) as backup:
        assert backup.record(1).reference.title == study(1).title


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"C:\My reviews\a", "file:///C:/My%20reviews/a"), (r"\\server\share\a", "file:////server/share/a")],
)
def test_a_windows_path_names_no_host_in_its_uri(path, uri):
    assert writable_uri(SimpleNamespace(resolve=lambda: PureWindowsPath(path))) == f"{uri}?mode=rw"


def test_opening_and_deciding_load_no_heavy_library(small_review):
    code = (
        "import sys; from picodesk import cli\n"
        "assert cli.run(['decide', sys.argv[1], 'include', '1']) == cli.run(['status', sys.argv[1]]) == 0\n"
        "heavy = {'torch', 'sklearn', 'scipy', 'gensim', 'matplotlib', 'PySide6'}\n"
        "sys.exit(' '.join(heavy & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", code, small_review.path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
