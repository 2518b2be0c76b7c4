import itertools
import os
import random
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings

from picodesk.domain import Record, Reference

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # There, offscreen Qt has no fonts unless it is told where they are.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
# Tests run side by side, and spare threads would spin on the cores that low-priority workers need.
for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(name, "1")
settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep caches, backups, logs and settings out of the developer's own folders."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PICODESK_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public corpora in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def study():
    """`study(n)` is an invented reference like no other; `study(n, abstract="")` is a copy of it."""

    def make(number, **changes):
        chance = random.Random(number)

        def words(count):
            return " ".join(
                "".join(chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(3))
                for _ in range(count)
            )

        reference = Reference(
            title=words(8).capitalize(),
            abstract=f"{words(20).capitalize()}. {words(20).capitalize()}.",
            authors=tuple(f"{words(1).capitalize()}, A." for _ in range(3)),
            year=1990 + number % 30,
            journal="Invented Journal",
            volume=str(number),
            pages=f"{10 * number}-{10 * number + 8}",
            doi=f"10.5555/study.{number}",
        )
        return replace(reference, **changes)

    return make


@pytest.fixture
def export_of(tmp_path):
    """Writes references, or records with their decisions, as a database or another review would."""
    from picodesk.formats import write_records

    names = (f"export-{number}.ris" for number in itertools.count(1))

    def write(items, name=None):
        path = tmp_path / (name or next(names))
        write_records(path, (i if isinstance(i, Record) else Record(n, i) for n, i in enumerate(items, 1)))
        return path

    return write


@pytest.fixture
def review_of(tmp_path, export_of):
    """Makes a review of the references, whose ids count from 1, and closes it after the test."""
    from picodesk.review import Review, import_files

    opened = []

    def make(references=(), name=None, **options):
        review = Review.create(tmp_path / (name or f"review-{len(opened) + 1}.picodesk"), "Reviewer A")
        opened.append(review)
        if references := list(references):
            import_files(review, [export_of(references)], **options)
        return review

    yield make
    for review in opened:
        review.close()


@pytest.fixture
def small_review(review_of, study):
    """Ten distinct references, with the ids 1 to 10."""
    return review_of(map(study, range(1, 11)))
