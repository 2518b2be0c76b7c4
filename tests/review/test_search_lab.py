import json
import re

import pytest
from typer.testing import CliRunner

from picodesk.lab.search import app
from picodesk.lab.search._fuzzing import fuzz_search
from picodesk.review import SAMPLE_LIBRARY, Review, listing

TEXT = "Patients with pain\n\nThe patients were given placebo and the pain was scored."


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture
def stand_in(tmp_path):
    def marks(*labelled):
        return [[TEXT.index(text), TEXT.index(text) + len(text), label] for text, label in labelled]

    document = {
        "pmid": "1",
        "split": "train",
        "text": TEXT,
        "tokens": [],
        "spans": marks(("patients were", "P"), ("placebo", "I"), ("the pain was", "O")),
        "fine": marks(("placebo", "I:Control")),
        "has": {"spans": list("PIO"), "fine": list("PIO")},
    }
    corpus, path = tmp_path / "corpus.jsonl", tmp_path / "large.picodesk"
    corpus.write_text(json.dumps(document))
    run("library", path, SAMPLE_LIBRARY, "--corpus", corpus, "--count", 40)
    return path


def test_the_benchmark_runs_on_a_review_with_stand_in_spans(stand_in):
    with Review(stand_in) as review:
        placebo = listing(review, query="C:placebo")
        assert placebo.ids
        assert set(placebo.ids) <= set(listing(review, query="placebo").ids)
        assert not placebo.unseen
    table = run("speed", stand_in)
    assert table.startswith("40 references")
    assert re.search(r"\| First page and count \| 46( \| \d+){3} \|", table)


def test_fuzzing_finds_no_fault(stand_in):
    with Review(stand_in) as review:
        outcome = fuzz_search(review, seconds=600, seed=0, at_most=1500)
    assert outcome.faults == {}
    assert 0 < outcome.refused < outcome.queries == 1500
