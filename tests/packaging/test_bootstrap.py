"""The real script, in a copy of the layout whose .venv holds programs that only note how they were called."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

NOTE_THE_CALL = """#!/bin/sh
call="$(basename "$0") $*"
echo "$call" >> "$CALLS"
case "$call" in *"${FAILING:-nothing fails}"*) exit 3;; esac
"""


@pytest.fixture
def bootstrap(tmp_path, pytestconfig):
    if os.name == "nt":
        pytest.skip("the programs in its .venv are shell scripts")
    (tmp_path / "packaging").mkdir()
    for name in ("pyproject.toml", "packaging/bootstrap.py", "packaging/constraints.txt"):
        shutil.copy(pytestconfig.rootpath / name, tmp_path / name)
    programs = tmp_path / ".venv" / "bin"
    programs.mkdir(parents=True)
    for name in ("python", "pip", "picodesk", "ruff", "mypy", "lint-imports", "pytest"):
        (programs / name).write_text(NOTE_THE_CALL)
        (programs / name).chmod(0o755)

    def run(*arguments, failing=""):
        calls = tmp_path / "calls"
        calls.write_text("")
        environment = os.environ | {"CALLS": str(calls), "FAILING": failing}
        done = subprocess.run(
            [sys.executable, tmp_path / "packaging/bootstrap.py", *arguments], env=environment
        )
        return done.returncode, [line.strip() for line in calls.read_text().splitlines()]

    return run


def installs(result):
    return [call.split()[-1] for call in result[1] if "pip install --constraint" in call]


def test_it_installs_again_only_for_another_extra_or_new_requirements(bootstrap, tmp_path):
    assert [installs(bootstrap(command)) for command in ("run", "run", "test", "run", "test")] == [
        ["."],
        [],
        [".[dev]"],
        [],
        [],
    ]
    (tmp_path / "packaging/constraints.txt").write_text("torch==2.12.0\n")
    assert installs(bootstrap("test")) == [".[dev]"]
    assert installs(bootstrap("run")) == []


def test_a_failed_installation_runs_nothing_and_is_tried_again(bootstrap):
    status, calls = bootstrap("run", failing="pip install")
    assert (status, len(calls)) == (1, 1)
    assert installs(bootstrap("run")) == ["."]


def test_run_hands_on_the_arguments_and_the_status(bootstrap):
    status, calls = bootstrap("run", "status", "--json", failing="picodesk status")
    assert (status, calls[-1]) == (3, "picodesk status --json")


@pytest.mark.parametrize(
    ("failing", "expected"), [("", 0), ("ruff check", 1), ("lint-imports", 1), ("-n 2", 1)]
)
def test_every_check_runs_and_any_one_can_fail_the_whole(bootstrap, failing, expected):
    status, calls = bootstrap("test", "-x", failing=failing)
    assert status == expected
    assert calls[-5:] == ["ruff check", "ruff format --check", "mypy", "lint-imports", "pytest -n 2 -x"]


def test_an_unknown_command_installs_nothing(bootstrap):
    assert bootstrap("start") == (2, [])


def test_every_requirement_has_a_pin_inside_its_range(pytestconfig):
    root = pytestconfig.rootpath
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    lines = (root / "packaging/constraints.txt").read_text().splitlines()
    pins = dict(line.split(";")[0].strip().split("==") for line in lines if not line.startswith("#"))
    extras = project["optional-dependencies"]
    for requirement in map(Requirement, project["dependencies"] + extras["dev"] + extras["bundle"]):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier, requirement


@pytest.mark.parametrize(
    ("system", "machine", "version", "root", "advice"),
    [
        ("win32", "AMD64", "", "C:/" + "x" * 65, "at most 67 characters"),
        ("win32", "AMD64", "", "C:/" + "x" * 64, ""),
        ("darwin", "x86_64", "15.1", "/p", "Apple silicon"),
        ("darwin", "arm64", "13.6", "/p", "macOS 14 or later"),
        ("darwin", "arm64", "14.0", "/" + "x" * 99, ""),
    ],
)
def test_a_computer_that_cannot_install_is_told_first(pytestconfig, system, machine, version, root, advice):
    found = importlib.util.spec_from_file_location("script", pytestconfig.rootpath / "packaging/bootstrap.py")
    found.loader.exec_module(script := importlib.util.module_from_spec(found))
    script.ROOT, script.allows_long_paths = root, lambda: False
    script.sys = SimpleNamespace(platform=system, exit=sys.exit)
    script.platform = SimpleNamespace(machine=lambda: machine, mac_ver=lambda: (version,))
    script.make_environment = lambda: sys.exit("installing")
    with pytest.raises(SystemExit, match=advice or "installing"):
        script.main(["run"])
