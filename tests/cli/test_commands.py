import gzip
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
import typer

from picodesk import __version__, cli
from picodesk import review as verbs
from picodesk.__main__ import _names_a_file
from picodesk.cli._app import build
from picodesk.domain import FINE_TYPES, Record, Verdict
from picodesk.review import SAMPLE_LIBRARY, Review

RECORD_KEYS = {"id", "title", "abstract", "authors", "year", "journal", "doi", "pmid", "keywords"}
RECORD_KEYS |= {"duplicate_of", "decision", "reasons", "note", "score", "study_types", "spans"}
RECORD_KEYS |= {"full_text", "registration", "files"}


class Done(NamedTuple):
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def picodesk(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        ended = cli.run(list(map(str, arguments)))
        done = Done(*capsys.readouterr())
        assert ended == status, done.err
        return done

    return run


@pytest.fixture
def sample(picodesk):
    assert picodesk("import", "sample.picodesk", SAMPLE_LIBRARY).out == ""
    return "sample.picodesk"


def counts(picodesk, review):
    [status] = picodesk("status", review, "--json").records
    return status


def test_the_main_job_from_import_to_export(picodesk, sample):
    before = counts(picodesk, sample)
    assert before["tagged"] == 0
    assert before["records"] == before["duplicates"] + before["undecided"] == 61
    assert "Run picodesk tag" in picodesk("search", sample, "P:migraine").err

    assert "Tagged 61 records on the CPU" in picodesk("tag", sample, "--device", "cpu").err
    assert "Nothing to tag" in picodesk("tag", sample).err
    trials = picodesk("search", sample, "P:migraine I:sumatriptan", "--json").records
    assert trials
    for record in trials:
        assert record.keys() == RECORD_KEYS
        named = [record[s["field"]][s["start"] : s["end"]] for s in record["spans"] if s["element"] == "I"]
        assert "sumatriptan" in " ".join(named).lower()
        assert all(span["type"] in (None, *FINE_TYPES[span["element"]]) for span in record["spans"])

    picodesk("decide", sample, "include", trials[0]["id"])
    picodesk("decide", sample, "exclude", 1, 2)
    assert len(picodesk("rank", sample, "--top", 5, "--json").records) == 5
    picodesk("export", sample, "all.jsonl")
    exported = Done(Path("all.jsonl").read_text(encoding="utf-8"), "").records
    assert [record["id"] for record in exported] == list(range(1, 62))
    assert all(record.keys() >= RECORD_KEYS for record in exported)
    after = counts(picodesk, sample)
    assert (after["tagged"], after["included"], after["excluded"]) == (61, 1, 2)


def test_rank_works_without_decisions_and_then_learns_from_them(picodesk, sample):
    unranked = picodesk("rank", sample, "--json")
    assert "random" in unranked.err
    assert len(unranked.records) == counts(picodesk, sample)["undecided"]
    designs = {"dta", "rct", "cross-sectional", "cross-over", "cohort", "case-control"}
    assert all(record["study_types"].keys() >= designs for record in unranked.records)

    triptans = [record["id"] for record in picodesk("search", sample, "sumatriptan", "--json").records]
    others = [record["id"] for record in picodesk("search", sample, "NOT sumatriptan", "--json").records]
    picodesk("decide", sample, "include", *sorted(triptans)[:5])
    picodesk("decide", sample, "exclude", *sorted(others)[:15])
    ranked = picodesk("rank", sample, "--json").records
    assert len(ranked) == len(unranked.records) - 20
    assert [record["score"] for record in ranked] == sorted((r["score"] for r in ranked), reverse=True)
    assert any(record["id"] in triptans for record in ranked[:3])


def test_import_reads_gzip_and_groups_or_adopts_as_asked(picodesk, study, export_of):
    plain = export_of([study(1), study(1), Record(3, study(2), verdict=Verdict.INCLUDE)])
    Path("search.ris.gz").write_bytes(gzip.compress(plain.read_bytes()))
    said = picodesk("import", "a.picodesk", "search.ris.gz").err
    assert "search.ris.gz: 3 records" in said
    assert "--adopt-decisions" in said
    picodesk("import", "b.picodesk", "search.ris.gz", "--keep-duplicates", "--adopt-decisions")
    found = [counts(picodesk, name) for name in ("a.picodesk", "b.picodesk")]
    assert [(c["records"], c["duplicates"], c["included"]) for c in found] == [(3, 1, 0), (3, 0, 1)]


def test_unknown_columns_can_be_named(picodesk):
    Path("table.csv").write_text(
        "Nom,Texte\nA trial of rest,Adults rested.\nA trial of work,Adults worked.\n"
    )
    assert "--column title=" in picodesk("import", "r.picodesk", "table.csv", status=1).err
    assert "FIELD=COLUMN" in picodesk("import", "r.picodesk", "table.csv", "--column", "Nom", status=1).err
    assert not Path("r.picodesk").exists()
    picodesk("import", "r.picodesk", "table.csv", "--column", "title=Nom", "--column", "abstract=Texte")
    assert picodesk("search", "r.picodesk", "rested", "--json").records[0]["title"] == "A trial of rest"


def test_decide_takes_reasons_a_note_and_a_name_and_can_be_undone(picodesk, sample):
    picodesk("decide", sample, "EXCLUDE", 1, "--reason", "Mice", "--note", "Sure", "--reviewer", "B")
    with Review(Path(sample)) as review:
        record = review.record(1)
    assert (record.reasons, record.note, record.reviewer) == (("Mice",), "Sure", "B")
    assert "Exclude #1" in picodesk("undo", sample).err
    assert "nothing to undo" in picodesk("undo", sample, status=1).err


def test_exports_can_be_filtered(picodesk, sample):
    picodesk("decide", sample, "maybe", 1, 2)
    assert "Wrote 2 records" in picodesk("export", sample, "kept.xlsx", "--full-text").err
    assert "Wrote 1 record" in picodesk("export", sample, "mice.csv", "--full-text", "--query", "mice").err
    picodesk("export", sample, "lists", "--by-decision")
    assert Path("lists/maybe.ris").read_text(encoding="utf-8").count("TY  - ") == 2


def test_a_second_reviewer_and_the_report(picodesk, sample):
    picodesk("decide", sample, "include", 1, "--reviewer", "A")
    picodesk("blind-copy", sample, "copy.picodesk", "--scope", "screened")
    assert "already exists" in picodesk("blind-copy", sample, "copy.picodesk", status=1).err
    picodesk("decide", "copy.picodesk", "exclude", 1, "--reviewer", "B")
    said = picodesk("merge", sample, "copy.picodesk").err
    assert "Open conflicts: 1" in said
    assert "A and B agreed on 0%" in said
    picodesk("report", sample, "report.html")
    assert "unsettled disagreement" in Path("report.html").read_text(encoding="utf-8")
    assert counts(picodesk, picodesk("backup", sample).out.strip()) == counts(picodesk, sample)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("status absent.picodesk", "no review file at absent.picodesk"),
        ("status .", "no review file"),
        ("status notes.txt", "notes.txt is not a PicoDesk review"),
        ("import notes.txt search.ris", "notes.txt is not a PicoDesk review"),
        ("import new.picodesk search.ris notes.txt", "notes.txt"),
        ("import new.picodesk absent.ris", "absent.ris"),
        ("import absent/new.picodesk search.ris", "Check that the folder exists"),
        ("import r.picodesk r.picodesk", "r.picodesk"),
        ("decide r.picodesk include 1 99999999999999999999", "no record with the id 9999"),
        ("search r.picodesk (pain", "^"),
        ("export r.picodesk out.docx", ".csv"),
        ("export r.picodesk absent/out.csv", "Check that the folder exists"),
        ("export r.picodesk notes.txt --by-decision", "Could not make the folder"),
        ("report r.picodesk out.docx", "pdf"),
        ("merge r.picodesk notes.txt", "notes.txt is not a PicoDesk review"),
        ("blind-copy r.picodesk copy.picodesk --share 0", "share"),
        ("tag r.picodesk --model absent", "absent"),
    ],
)
def test_a_failure_is_a_plain_message_and_changes_nothing(
    picodesk, review_of, export_of, study, arguments, message
):
    review_of([study(1)], name="r.picodesk")
    export_of([study(2)], "search.ris")
    Path("notes.txt").write_text("Dear colleague,\nhere it is.\n" * 50)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = picodesk(*arguments.split(), status=1)
    assert message in done.err
    assert (done.out, "picodesk.log" in done.err) == ("", False)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    "arguments", ["decide r perhaps 1", "decide r include", "rank r --top -1", "imprt r"]
)
def test_wrong_usage_has_a_status_of_its_own(picodesk, arguments):
    assert "Usage:" in picodesk(*arguments.split(), status=2).err


def test_an_unforeseen_failure_points_to_the_log(picodesk, sample, monkeypatch):
    monkeypatch.setattr(verbs, "status", lambda review: 1 / 0)
    assert str(verbs.log_path()) in picodesk("status", sample, status=1).err
    assert "ZeroDivisionError" in verbs.log_path().read_text(encoding="utf-8")


def test_commands_at_the_same_time_all_count(picodesk, study, export_of):
    files = [export_of([study(number), study(9)]) for number in (1, 2, 3)]
    command = [sys.executable, "-m", "picodesk", "import", "shared.picodesk"]
    running = [subprocess.Popen([*command, file], stderr=subprocess.PIPE, text=True) for file in files]
    said = [process.communicate()[1] for process in running]
    succeeded = sum(process.returncode == 0 for process in running)
    # On a very slow machine, one may be refused instead.
    assert succeeded + sum("Another" in text for text in said) == 3, said
    found = counts(picodesk, "shared.picodesk")
    assert (found["records"], found["duplicates"]) == (2 * succeeded, succeeded - 1)


def test_a_review_opens_the_window_and_a_mistyped_command_does_not(picodesk):
    assert picodesk("--version").out == f"PicoDesk {__version__}\n"
    opens = [_names_a_file(word) for word in ("my.picodesk", "import", "imprt", "--help")]
    assert opens == [True, False, False, False]


def test_every_command_and_option_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text(encoding="utf-8")
    commands = typer.main.get_command(build()).commands
    assert commands.keys() == set(cli.COMMANDS)
    for name, command in commands.items():
        assert f"picodesk {name} " in page
        for option in (option for parameter in command.params for option in parameter.opts):
            assert not option.startswith("--") or option in page
    assert all(f"`{area}`" in page for area in commands["lab"].commands)


def test_output_to_a_file_or_pipe_is_utf8_whatever_the_code_page(review_of, study):
    review = review_of([study(1, title="β-Blocker für Migräne")])
    done = subprocess.run(
        [sys.executable, "-m", "picodesk", "search", review.path, "blocker"],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert "β-Blocker für Migräne" in done.stdout.decode("utf-8")
