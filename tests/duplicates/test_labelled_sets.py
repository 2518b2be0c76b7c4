import pytest
from typer.testing import CliRunner

from picodesk.domain import UserError
from picodesk.duplicates import Matches, Suggestion, find_duplicates
from picodesk.lab.duplicates import Score, app, read_labelled, score


@pytest.mark.parametrize(
    ("name", "share"), [("asysd_diabetes", 0.997), ("sra_respiratory", 0.97), ("sra_cytology", 0.99)]
)
def test_labelled_sets_lose_no_publication(shared_data, name, share):
    references, clusters = read_labelled(shared_data / "duplicates" / f"{name}.csv.gz")
    found = score(find_duplicates(references), clusters)
    assert found.lost == 0
    assert found.removed >= share * found.removable
    assert found.removed_with_suggestions >= 0.99 * found.removable
    assert found.wrong_suggestions <= found.records / 20


def test_a_mixed_group_counts_as_a_lost_publication():
    matches = Matches([(0, 1, 2)], [Suggestion(3, 4, ""), Suggestion(0, 3, "")])
    assert score(matches, "aabcc") == Score(
        records=5,
        removable=2,
        removed=1,
        lost=1,
        removed_with_suggestions=2,
        suggestions=2,
        wrong_suggestions=1,
    )


def test_evaluate_prints_a_row_for_each_file(tmp_path):
    path = tmp_path / "tiny.csv"
    path.write_text("title,pmid,cluster\nOne study,1,a\nONE STUDY,1,a\nAnother,2,b\n")
    assert "| tiny | 3 | 1.000 (1/1) | 0 |" in CliRunner().invoke(app, ["evaluate", str(path)]).stdout


def test_a_file_without_clusters_is_refused(tmp_path):
    path = tmp_path / "plain.csv"
    path.write_text("title\nOne study\n")
    with pytest.raises(UserError, match="cluster"):
        read_labelled(path)
