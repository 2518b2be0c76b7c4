"""A program written against a release keeps working."""

import json
import re
from pathlib import Path

import pytest

from tests import released_names

RELEASES = sorted(Path(__file__).parent.glob("released-*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def takes_the_same_calls(old, new):
    by_name = {each.strip("*="): each for each in new}
    in_order = [each.strip("=") for each in old if each[0] != "*"]
    old_names = {each.strip("*=") for each in old}
    return (
        [each.strip("=") for each in new[: len(in_order)]] == in_order
        and old_names <= by_name.keys()
        and all(by_name[each.strip("*=")].endswith("=") for each in old if each.endswith("="))
        and all(each.endswith("=") for name, each in by_name.items() if name not in old_names)
    )


@pytest.mark.parametrize(
    ("new", "works"),
    [
        (["a", "b=", "*c=", "*d="], True),
        (["a=", "b=", "c="], True),
        (["b=", "a", "*c="], False),
        (["a", "b", "*c="], False),
        (["a", "*b=", "*c="], False),
        (["a", "b="], False),
        (["a", "b=", "*c=", "*d"], False),
    ],
)
def test_the_comparison_knows_a_break(new, works):
    assert takes_the_same_calls(["a", "b=", "*c="], new) is works


def test_every_released_name_is_there_with_its_arguments(released):
    now = released_names.python_names()
    assert released["python"].keys() - now.keys() == set()
    changed = {n: now[n] for n, old in released["python"].items() if not takes_the_same_calls(old, now[n])}
    assert changed == {}


def test_every_released_command_is_there_with_its_flags(released):
    now = released_names.commands()
    lost = {name: set(flags) - set(now.get(name, ())) for name, flags in released["commands"].items()}
    assert {name: flags for name, flags in lost.items() if flags or name not in now} == {}


def test_the_example_in_the_docs_runs(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[1] / "docs" / "python.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert "'included': 2, 'maybe': 0, 'excluded': 2" in capsys.readouterr().out
    assert (tmp_path / "kept.ris").read_text(encoding="utf-8").count("TY  - ") == 2
