"""Times the review's verbs on a library of a given size."""

import multiprocessing
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from picodesk import review as verbs
from picodesk._processes import exit_with_parent
from picodesk.domain import Verdict
from picodesk.review import Review, View
from picodesk.store import Route, back_up

from .._library import write_library
from .._memory import peak_memory

_DECISIONS = 100


def measure(files: Sequence[Path], count: int) -> dict[str, str]:
    """A tenth of the references are duplicates."""
    context = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as name,
        ProcessPoolExecutor(1, context, exit_with_parent, max_tasks_per_child=1) as fresh,
    ):
        folder = Path(name)
        fresh.submit(write_library, folder / "library.ris", files, count, duplicates=0.1).result()
        return fresh.submit(_steps, folder).result()


def _steps(folder: Path) -> dict[str, str]:
    os.environ["PICODESK_HOME"] = str(folder / "home")
    path, results = folder / "review.picodesk", {}

    @contextmanager
    def timed(step: str, times: int = 1) -> Iterator[None]:
        before = time.perf_counter(), time.process_time()
        yield
        wall, cpu = time.perf_counter() - before[0], time.process_time() - before[1]
        results[step] = f"{1000 * wall / times:,.1f} ms ({1000 * cpu / times:,.1f} CPU)"

    with timed("Import and find duplicates"), Review.create(path) as review:
        verbs.import_files(review, [folder / "library.ris"])
    for when in ("none decided", "nearly all decided"):
        with timed(f"Open and list the queue, {when}"):
            review = Review(path)
            queue = verbs.listing(review, View.QUEUE).ids
        with review:
            with timed(f"Decide and read the next record, {when}", _DECISIONS):
                for turn in range(_DECISIONS):
                    verbs.decide(review, [queue[turn]], Verdict.EXCLUDE, Route.QUEUE)
                    review.record(queue[turn + 1])
            verbs.decide(review, queue[_DECISIONS : -_DECISIONS - 1], Verdict.EXCLUDE, Route.QUEUE)
    with timed("Back up"):
        back_up(path)
    with Review(path) as review:
        for suffix in (".csv", ".ris"):
            with timed(f"Export as {suffix}"):
                verbs.export_records(review, folder / f"export{suffix}")
    return results | {"Peak memory": peak_memory(), "Review file": f"{path.stat().st_size / 1e6:,.0f} MB"}
