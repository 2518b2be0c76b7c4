import json

import pytest

from picodesk import cli


@pytest.fixture
def run(capsys, tmp_path):
    def run(command, *arguments, status=0):
        ended = cli.run([command, str(tmp_path / "r.picodesk"), *map(str, arguments)])
        done = capsys.readouterr()
        assert ended == status, done.err
        return done

    return run


def test_an_update_from_another_tools_lists_keeps_its_search(run, export_of, study, tmp_path):
    run("import", export_of(map(study, [1, 2])), "--decided", "include")
    run("import", export_of(map(study, [3, 4])), "--decided", "exclude")
    run("update", "--previous-studies", 2)
    strategy = "1 “café”.ti,ab.\n2 exp Tea/"
    (tmp_path / "s.txt").write_text(strategy, encoding="utf-16")
    details = ("--database", "Embase", "--date", "2025-03-01", "--strategy-file", tmp_path / "s.txt")
    told = run("import", export_of(map(study, [1, 3, 5, 5])), *details).err
    assert "Repeated among them: 1. Screened in the previous version: 2. Not screened before: 1." in told
    run("describe", 3, "--platform", "Ovid")
    source = json.loads(run("sources", "--json").out.splitlines()[-1])
    said = [source[name] for name in ("database", "platform", "search_date", "strategy")]
    assert said == ["Embase", "Ovid", "2025-03-01", strategy]
    assert "no import with the id 9" in run("describe", 9, "--limits", "None", status=1).err


def test_a_reference_is_added_edited_and_tagged(run, export_of, study):
    run("import", export_of([study(1)]))
    assert (
        run("add", "Writer A. Tea for migraine. Headache Rep. 2019;12:45-9.", "--set", "issue=3").out == "2\n"
    )
    assert run("edit", 2, "--set", "year=2020").out == "year was: 2019\n"
    assert run("edit", 2, "--restore").out == ""
    assert "FIELD=TEXT" in run("edit", 2, "--set", "colour=red", status=1).err
    assert "cannot look one up" in run("add", "10.5555/only.a.doi", status=1).err
    run("label", 1, 2, "--add", "background")
    assert len(run("search", "tag:background").out.splitlines()) == 2
