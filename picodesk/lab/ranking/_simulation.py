"""Many simulated reviews, spread over the cores."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from picodesk._processes import exit_with_parent
from picodesk.domain import CALIBRATED_FOR, ELEMENT_NAMES, Criteria, UserError, Verdict
from picodesk.ranking import PRESETS, Features, Preset

from ._caches import cached_features, cached_tags
from ._collections import Collection
from ._measures import measure, measure_stop, strict_stop
from ._protocols import PROTOCOLS, Script
from ._terminal import tracked

_NO_CRITERIA = Criteria()


@dataclass(frozen=True, slots=True)
class Result:
    collection: Collection
    # For each run, positions in the collection in the order screened, and what was measured.
    orders: Sequence[Sequence[int]]
    measures: Sequence[dict[str, float]]
    # For each run under the feedback protocol, how many records each stopping rule has read.
    stops: Sequence[dict[str, int]] = ()

    @classmethod
    def of(cls, collection: Collection, orders: Sequence[Sequence[int]]) -> "Result":
        labels = np.array(collection.labels)
        return cls(collection, orders, [measure(labels[order]) for order in orders])

    def found(self) -> np.ndarray:
        """A row for each run."""
        return np.array(self.collection.labels)[np.array(self.orders)]

    def values(self, name: str) -> np.ndarray:
        return np.array([run[name] for run in self.measures])

    def mean(self, name: str) -> float:
        return float(self.values(name).mean())

    def deviation(self, name: str) -> float:
        return float(self.values(name).std(ddof=1)) if len(self.measures) > 1 else 0.0


@dataclass(frozen=True, slots=True)
class Simulator:
    runs: int
    seed: int
    tagger: Path | None
    map: Callable[..., Iterator[Any]]

    def features(self, collections: Sequence[Collection], preset: str) -> list[Features]:
        built = self.map(partial(cached_features, preset=preset), [c.references for c in collections])
        prepared = []
        for index, features in enumerate(list(tracked(built, "Building features", len(collections)))):
            if PRESETS[preset].scales.keys() & ELEMENT_NAMES.values():
                references, tags = collections[index].references, cached_tags(collections[index], self.tagger)
                features.add_spans(zip(range(len(tags)), references, tags, strict=True))
            prepared.append(replace(features, preset=PRESETS[preset]))
        return prepared

    def seeds(self, collection: Collection) -> list[int]:
        """The same for every preset, so that comparisons are paired, but not for every collection."""
        entropy = np.random.SeedSequence([self.seed, len(collection.labels)])
        return entropy.generate_state(self.runs).tolist()

    def run(
        self,
        collection: Collection,
        features: Features,
        protocol: str = "feedback",
        *,
        preset: Preset | None = None,
        criteria: Criteria = _NO_CRITERIA,
        truth: Sequence[Verdict] | None = None,
        stopping: tuple[float, float] | None = None,
    ) -> Result:
        """`truth` is what the simulated reviewer answers, where that is not just the collection's labels.

        `stopping` is a recall target and a confidence, at which both stopping rules are measured.
        """
        if protocol == "two-fold" and min(map(collection.labels.count, (True, False))) < 2:
            raise UserError(
                f"{collection.path} cannot be split in two: that needs two includes and two excludes. "
                "Use the feedback protocol."
            )
        truth = truth or [Verdict.INCLUDE if label else Verdict.EXCLUDE for label in collection.labels]
        features = replace(features, preset=preset or features.preset)
        # As in the window, the strict test stands in wherever the calibrated rule has not been checked.
        rule = stopping if stopping in CALIBRATED_FOR and features.preset == PRESETS["default"] else None
        one_run = partial(PROTOCOLS[protocol], features, Script(truth, criteria), rule)
        runs = list(self.map(one_run, self.seeds(collection)))
        result, stops = Result.of(collection, [run.order for run in runs]), []
        if not stopping:
            return result
        for run, measures, found in zip(runs, result.measures, result.found(), strict=True):
            strict = strict_stop(found, *stopping)
            stops.append({"strict": strict, "calibrated": min(strict, run.calibrated_stop or strict)})
            measures.update(measure_stop(found, strict, stopping[0]))
            calibrated = measure_stop(found, stops[-1]["calibrated"], stopping[0])
            measures.update({f"calibrated_{name}": value for name, value in calibrated.items()})
        return replace(result, stops=stops)


@contextmanager
def simulator(runs: int, seed: int, jobs: int | None, tagger: Path | None) -> Iterator[Simulator]:
    jobs = jobs or os.cpu_count() or 1
    if jobs == 1:
        with threadpool_limits(1, "blas"):
            yield Simulator(runs, seed, tagger, map)
        return
    pool = ProcessPoolExecutor(min(jobs, 32), multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield Simulator(runs, seed, tagger, pool.map)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    exit_with_parent()
    threadpool_limits(1)
