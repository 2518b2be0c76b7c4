import csv
import json
import math
import random
import subprocess
import sys

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from picodesk.cli._app import run
from picodesk.lab.ranking._measures import measure, measure_stop, strict_stop
from picodesk.lab.ranking._paper import sign_test
from picodesk.ranking._calibration import Calibration

WORDS = ("asthma wheeze inhaler airway fracture femur hip bone", "migraine headache aura triptan")
LABELS = [int(row % 20 == 0) for row in range(100)]


def write(path, labels=LABELS):
    chance = random.Random(0)
    path.parent.mkdir(exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["title", "abstract", "kept", "passed"])
        for row, label in enumerate(labels):
            words = chance.choices(WORDS[label == 1].split(), k=4)
            writer.writerow([words[0], f"Adults with {' '.join(words)}.", label, int(row % 10 == 0)])
    return path


@pytest.fixture
def file(tmp_path):
    return write(tmp_path / "one" / "triptans.csv")


@pytest.fixture
def picodesk(capsys):
    def command(*arguments, status=0):
        ended = run([*map(str, arguments)])
        printed = capsys.readouterr()
        assert ended == status, printed.err
        return printed.err if status else printed.out

    return command


@pytest.fixture
def simulate(picodesk, tmp_path):
    def command(file, *options, jobs=1):
        out = tmp_path / "orders.jsonl"
        common = "--label", "kept", "--runs", 2, "--json", "--jobs", jobs, "--orders", out
        summary = json.loads(picodesk("simulate", file, *common, *options))
        return summary["collections"][0], [json.loads(line) for line in out.read_text().splitlines()]

    return command


@given(st.lists(st.booleans(), min_size=2, max_size=200).filter(lambda found: len(set(found)) == 2))
def test_measures_agree_with_their_definitions(found):
    measured, scores = measure(np.array(found)), -np.arange(len(found))
    needed = math.ceil(round(0.95 * sum(found), 6))
    read = next(count for count in range(len(found) + 1) if sum(found[:count]) >= needed)
    assert measured["wss95"] == pytest.approx(0.95 - read / len(found))
    assert measured["loss"] == pytest.approx(1 - roc_auc_score(found, scores))
    assert measured["average_precision"] == pytest.approx(average_precision_score(found, scores))
    assert measured["recall_at_20"] == pytest.approx(sum(found[: len(found) // 5]) / sum(found))


def test_stopping_meets_its_target_on_an_order_no_better_than_random():
    generator = np.random.default_rng(0)
    found = np.arange(500) < 100
    orders = [generator.permutation(found) for _ in range(100)]
    outcomes = [measure_stop(order, strict_stop(order, 0.8, 0.95), 0.8) for order in orders]
    assert np.mean([outcome["target_met"] for outcome in outcomes]) >= 0.9
    assert np.mean([outcome["work_saved"] for outcome in outcomes]) > 0.05


def test_the_sign_test_gives_the_papers_p():
    assert sign_test([1.0] * 15 + [-1.0] * 5 + [0.0]).endswith("p = 0.0207")


@pytest.mark.parametrize("preset", ["default", "paper-pico", "paper-baseline"])
def test_orders_hold_every_row_and_give_the_reported_figures(simulate, file, preset):
    summary, lines = simulate(file, "--preset", preset)
    assert [(line["collection"], line["run"]) for line in lines] == [(str(file), 0), (str(file), 1)]
    assert lines[0]["order"] != lines[1]["order"]
    for line, reported in zip(lines, summary["runs"], strict=True):
        assert sorted(line["order"]) == list(range(100))
        assert measure(np.array(LABELS)[line["order"]]).items() <= reported.items()
        assert reported["target_met"] == 1


def test_the_rest_of_the_includes_come_in_the_batch_after_the_first(simulate, file):
    for line in simulate(file)[1]:
        places = np.flatnonzero(np.array(LABELS)[line["order"]])
        assert places[-1] < (places[0] // 25 + 1) * 25 + 5


def test_the_seed_alone_sets_the_orders(simulate, file):
    options = file, "--preset", "paper-baseline"
    assert simulate(*options) == simulate(*options, jobs=2) != simulate(*options, "--seed", 1)


def test_workers_end_when_the_simulation_is_killed():
    script = (
        "from picodesk.lab.ranking._simulation import simulator\n"
        "with simulator(1, 0, 2, None) as simulation:\n"
        "    print(*simulation.map(abs, [1, 2]), flush=True)\n"
        "    input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as job:
        job.stdout.readline()
        workers = psutil.Process(job.pid).children(recursive=True)
        job.kill()
        try:
            # The workers share the pipe, so it closes only when the last of them has gone.
            job.communicate(timeout=60)
        except subprocess.TimeoutExpired:
            for worker in workers:
                worker.kill()
            pytest.fail("the workers outlived their parent")
    assert workers


def test_criteria_put_the_includes_in_the_first_batch(simulate, file):
    summary, _ = simulate(file, "--criteria", "Triptans for migraine")
    assert summary["mean"]["loss"] == 0


def test_two_fold_ranks_a_stratified_half(simulate, file, tmp_path):
    plot = tmp_path / "recall.svg"
    _, lines = simulate(file, "--protocol", "two-fold", "--plot", plot)
    assert [LABELS[row] for row in lines[0]["order"]] == [1] * 2 + [0] * 47
    assert "<svg" in plot.read_text(encoding="utf-8")


def test_unlabelled_rows_are_left_out_and_the_others_keep_their_numbers(simulate, tmp_path):
    _, lines = simulate(write(tmp_path / "gaps.csv", [1, "", 0, -1, "exclude"]), "--preset", "paper-baseline")
    assert sorted(lines[0]["order"]) == [0, 2, 4]


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        ([1, 0], ["--label", "nothing"], "has no column called 'nothing'"),
        ([0, 0], ["--label", "kept"], "needs both includes and excludes"),
        ([1, 0, 7], ["--label", "kept"], "Record 3"),
        ([1, 0, 0], ["--label", "kept", "--protocol", "two-fold"], "cannot be split in two"),
        ([1, 0], ["--label", "kept", "--plot", "curve.doc"], ".png"),
        ([1, 0], ["other.csv", "--label", "kept", "--criteria", "pain"], "single file"),
    ],
)
def test_bad_input_is_refused_with_the_reason(picodesk, tmp_path, labels, options, message):
    file = write(tmp_path / "bad.csv", labels)
    assert message in picodesk("simulate", file, "--jobs", 1, *options, status=1)


def test_orders_never_replace_the_file_being_read(picodesk, file):
    assert "overwrite" in picodesk("simulate", file, "--label", "kept", "--orders", file, status=1)


@pytest.mark.parametrize(
    ("study", "row"),
    [
        (["paper"], "| triptans | 34.3 | 52.4 |"),
        (["ablation"], "| Without PICO |"),
        (["holdout", "--trials", 2], "| Tuned on the other groups |"),
        (["maybes", "--passed", "passed"], "| 0.3 of an include |"),
    ],
)
def test_each_study_prints_its_table(picodesk, file, tmp_path, study, row):
    files = file, write(tmp_path / "two" / "adhd.csv")
    assert row in picodesk("lab", "ranking", *study, *files, "--label", "kept", "--runs", 1, "--jobs", 1)


def test_the_warm_start_study_reads_each_reviews_title(picodesk, file, tmp_path):
    topics = tmp_path / "topics.csv"
    command = "lab", "ranking", "criteria", file, "--label", "kept", "--topics", topics, "--jobs", 1
    topics.write_text("topic,title\nadhd,Attention\n")
    assert "no title for triptans" in picodesk(*command, status=1)
    topics.write_text("topic,title\ntriptans,Migraine\n")
    assert "| The review's title | 90.0 (0.000) | 100.0 | 1.0 |" in picodesk(*command)


def test_the_benchmark_repeats_a_small_file_and_names_a_missing_peer(picodesk, file):
    command = "lab", "ranking", "speed", file, "--label", "kept", "--size", 300, "--decisions", 50
    assert "300 references, 50 decisions" in picodesk(*command)
    assert "ASReview 3" in picodesk(*command, "--asreview", sys.executable, status=1)


def test_triptans_has_the_papers_predictive_words(picodesk, shared_data):
    file = shared_data / "screening" / "derp" / "triptans.csv.gz"
    table = picodesk("lab", "ranking", "words", file, "--label", "label_abstract")
    rows = {
        tuple(cells[1:3]): cells[4]
        for cells in (f" {line}".split(" | ") for line in table.splitlines())
        if len(cells) > 4
    }
    assert rows["O", "relief"] == "106/67"
    assert ("P", "migraine") in rows


def test_orders_give_both_stops_and_an_unchecked_target_has_only_the_strict_one(simulate, tmp_path):
    file = write(tmp_path / "one" / "many.csv", [int(row % 8 == 0) for row in range(320)])
    summary, runs = simulate(file, "--criteria", "Triptans for migraine\nExclusion criteria:\n- asthma")
    assert all(run["stops"]["calibrated"] < run["stops"]["strict"] <= 320 for run in runs)
    assert summary["runs"][0]["calibrated_stopped_at"] == runs[0]["stops"]["calibrated"]
    assert summary["runs"][0]["stopped_at"] == runs[0]["stops"]["strict"]
    _, runs = simulate(file, "--recall", 0.8)
    assert all(run["stops"]["calibrated"] == run["stops"]["strict"] for run in runs)


def test_one_command_learns_the_stopping_rule_and_checks_it_on_left_out_reviews(picodesk, tmp_path):
    files = [
        write(tmp_path / "one" / f"{n}.csv", [int(row % n == 0) for row in range(90)]) for n in (4, 5, 6)
    ]
    options = (
        "--label",
        "kept",
        "--other-label",
        "passed",
        "--runs",
        1,
        "--jobs",
        1,
        "--out",
        tmp_path / "rule.json",
    )
    printed = picodesk("lab", "ranking", "calibrate", *files, *options)
    assert "| As labelled | 3 |" in printed
    assert "| A second import | 3 |" in printed
    assert Calibration.load(tmp_path / "rule.json").made_with["collections"] == ["one/4", "one/5", "one/6"]
    assert "at least 3" in picodesk("lab", "ranking", "calibrate", files[0], *options, status=1)
