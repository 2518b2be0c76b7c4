import shutil
import tempfile
from pathlib import Path

from picodesk import cli
from picodesk.domain import Record, Verdict
from picodesk.review._state import records
from tests.store.test_failing_disks import as_an_ordinary_user


def test_a_read_only_review_is_searched_though_it_has_no_index(small_review, study, capsys, monkeypatch):
    queries = (study(3).title.split()[0], "decision:undecided")
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        path = Path(shutil.copy(small_review.path, name))
        path.chmod(0o444)
        # First on the original, which loads what the search needs while it can still be read.
        assert [cli.run(["search", str(small_review.path), query]) for query in queries] == [0, 0]
        expected, before = capsys.readouterr().out, path.read_bytes()
        monkeypatch.setenv("PICODESK_HOME", str(Path(name, "home")))
        with as_an_ordinary_user():
            assert [cli.run(["search", str(path), query]) for query in queries] == [0, 0]
        assert (capsys.readouterr().out, path.read_bytes()) == (expected, before)
        assert expected.count("\n") == 11


def test_a_groups_votes_are_worked_out_once_however_many_copies_are_exported(
    review_of, study, tmp_path, monkeypatch
):
    review = review_of([Record(1, study(1), verdict=Verdict.INCLUDE)] * 250, adopt=True)
    asked, votes = [], records.votes
    monkeypatch.setattr(records, "votes", lambda ledger, head: asked.append(head) or votes(ledger, head))
    out = tmp_path / "out.ris"
    assert cli.run(["export", str(review.path), str(out)]) == 0
    assert (out.read_text(encoding="utf-8").count("PicoDesk: include"), asked) == (250, [1])
