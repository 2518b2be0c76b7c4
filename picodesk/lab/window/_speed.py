"""Runs the window's probe as a program, and gathers its timings and the memory of all its processes."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from picodesk.domain import UserError
from picodesk.review import Review

from .._library import write_library

_DUPLICATES = 0.1
_SAMPLE_SECONDS = 0.25
# Run as the main module, it would load the whole window in every worker too.
_PROBE = "import sys; from picodesk.lab.window._probe import main; main(*sys.argv[1:])"


def _watch_memory(process: subprocess.Popen, totals: list[float]) -> None:
    """Resident sizes are summed, so a library that processes share is counted for each."""
    while process.poll() is None:
        with suppress(psutil.Error):
            window = psutil.Process(process.pid)
            totals.append(sum(each.memory_info().rss for each in [window, *window.children(recursive=True)]))
        time.sleep(_SAMPLE_SECONDS)


def _run(folder: Path, timings: dict[str, list[float]], *arguments: Path | str) -> None:
    command = [sys.executable, "-c", _PROBE, *map(str, arguments)]
    start = closing = time.perf_counter()
    environment = os.environ | {"PICODESK_HOME": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        threading.Thread(target=_watch_memory, args=(process, timings["memory"]), daemon=True).start()
        for name, seconds in map(json.loads, process.stdout or ()):
            closing = time.perf_counter() if name == "closing" else closing
            timings[name].append(time.perf_counter() - start if name == "usable" else seconds)
    if process.returncode:
        raise UserError("The window did not get to the end. Its own message is above.")
    timings["exit"].append(time.perf_counter() - closing)


def _median(values: list[float]) -> float:
    return float(np.median(values or [np.nan]))


def measure(files: list[Path], size: int, is_brief: bool = False) -> dict[str, float]:
    timings: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        library, review = folder / "library.ris", folder / "review.picodesk"
        write_library(library, files, size, duplicates=_DUPLICATES)
        Review.create(review).close()
        _run(folder, timings, review, library, "brief" if is_brief else "whole")
        _run(folder, timings, review)
    keys = np.array(timings["key"] or [np.nan]) * 1000
    return {
        "Launch to the first abstract painted (s)": timings["usable"][0],
        "Key to the next abstract painted while tagging, median (ms)": float(np.median(keys)),
        "The same, 95th percentile (ms)": float(np.percentile(keys, 95)),
        "Keys timed while tagging": len(timings["key"]),
        "Longest stall of the event loop (ms)": max(timings["stall"], default=0) * 1000,
        "Peak memory, all processes (MB)": max(timings["memory"]) / 1e6,
        "Import and de-duplicate, to the first abstract (s)": timings["import"][0],
        "Then to a complete word index (s)": _median(timings["index"]),
        "Then to the first learned order (s)": timings["first ranking"][0],
        "Rerank to the new order on screen, median (s)": _median(timings["rerank"]),
        "Export everything as CSV (s)": _median(timings["export"]),
        "Close in mid-work to exit (s)": max(timings["exit"]),
    }
