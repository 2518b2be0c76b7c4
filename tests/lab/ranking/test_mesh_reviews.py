import json

import pytest

from picodesk.cli._app import run
from picodesk.lab.ranking._collections import read_collection


@pytest.fixture
def medline(tmp_path):
    """Only Asthma with Steroids is like a review. The other pairs are routine, nested or too rare."""
    marked = {
        "Humans": range(300),
        "Female": range(0, 300, 2),
        "Asthma": range(60),
        "Steroids": range(40, 100),
        "Wheezing": range(20),
        "Diet": range(95, 200),
    }
    path = tmp_path / "medline.jsonl"
    rows = (
        {"title": f"Study {row}", "source": "lungs", "mesh": [name for name in marked if row in marked[name]]}
        for row in range(300)
    )
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def write_reviews(medline, source):
    return run(["lab", "ranking", "mesh-reviews", str(medline), str(medline.parent), "--source", source])


def test_the_includes_are_the_records_with_both_headings_which_are_not_written(medline, capsys):
    assert write_reviews(medline, "lungs") == 0
    assert "| Asthma; Steroids | 300 | 20 |" in capsys.readouterr().out
    (file,) = medline.parent.glob("*.csv")
    review = read_collection(file, "decision")
    titles = [each.title for each, kept in zip(review.references, review.labels, strict=True) if kept]
    assert titles == [f"Study {row}" for row in range(40, 60)]
    assert "Asthma" not in file.read_text(encoding="utf-8")


def test_an_unknown_source_is_refused_with_the_known_ones(medline, capsys):
    assert write_reviews(medline, "hearts") == 1
    assert "Choose from: lungs" in capsys.readouterr().err
