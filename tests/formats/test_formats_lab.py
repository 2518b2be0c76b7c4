import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from picodesk.lab.formats import _fuzzing, app

RIS = "TY  - JOUR\nTI  - Tea\nAB  - It worked.\nER  - \n"


def test_read_prints_records_or_the_refusal(saved):
    result = CliRunner().invoke(app, ["read", str(saved(RIS))])
    assert json.loads(result.stdout)["title"] == "Tea"
    result = CliRunner().invoke(app, ["read", str(saved(""))])
    assert (result.exit_code, "is empty" in result.stderr) == (1, True)


def test_fuzzing_passes_sound_readers_and_catches_a_crash(saved, tmp_path, monkeypatch):
    command = ["fuzz", str(saved(RIS * 3)), "--seconds", "0.3", "--keep", str(tmp_path / "faults")]
    assert CliRunner().invoke(app, command).exit_code == 0
    monkeypatch.setattr(_fuzzing, "read_file", lambda path: {}[path])
    result = CliRunner().invoke(app, command)
    assert (result.exit_code, "KeyError" in result.stdout) == (1, True)
    assert (tmp_path / "faults" / "fault-1").exists()


def test_damaged_samples_are_read_or_refused_within_caps_on_time_and_memory():
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    samples = sorted(Path(__file__).with_name("samples").iterdir())
    command = [
        sys.executable,
        "-m",
        "picodesk",
        "lab",
        "formats",
        "fuzz",
        *samples,
        "--seed=1",
        "--files=200",
    ]
    done = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout.startswith("200 files")) == (0, True), done.stdout + done.stderr
