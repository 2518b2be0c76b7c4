"""What the ranker gains from more than include and exclude: a review's criteria, and Maybes."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from picodesk.criteria import split_protocol
from picodesk.domain import Criteria, UserError, Verdict

from ._collections import Collection
from ._simulation import Result, Simulator
from ._summaries import mean_of, print_by_group, wss_and_loss
from ._terminal import print_table, tracked
from ._traces import read_criteria

_MAYBE_WEIGHTS = (0.0, 0.1, 0.3, 1.0)


def read_protocols(path: Path, collections: Sequence[Collection]) -> list[tuple[str, str]]:
    """Each collection's question and criteria, which may be empty."""
    if path.suffix.lower() == ".json":
        protocols = read_criteria(path)
        return [protocols.get(f"{each.group}/{each.name}", ("", "")) for each in collections]
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            titles = {row["topic"]: row["title"] for row in csv.DictReader(file)}
    except (OSError, ValueError, KeyError, csv.Error) as error:
        raise UserError(f"Cannot read {path}. Give a UTF-8 CSV with the columns topic and title.") from error
    if missing := [collection.name for collection in collections if not titles.get(collection.name)]:
        raise UserError(f"{path} has no title for {', '.join(missing)}. A topic is a file's bare name.")
    return [(titles[collection.name], "") for collection in collections]


def print_warm_start(
    simulation: Simulator, collections: Sequence[Collection], protocols: Sequence[tuple[str, str]]
) -> None:
    """Where any collection has full criteria, only those that have them are compared."""
    has_criteria = any(criteria for _, criteria in protocols)
    chosen = [(c, each) for c, each in zip(collections, protocols, strict=True) if each[has_criteria]]
    if not chosen:
        raise UserError("None of these files has a question or criteria in --topics.")
    starts: dict[str, list[Result]] = defaultdict(list)
    for collection, (question, criteria) in tracked(chosen, "Simulating", len(chosen)):
        (features,) = simulation.features([collection], "default")
        given = {"Random": Criteria(), "The review's title": Criteria(question=question)}
        if has_criteria:
            given["Full criteria"] = split_protocol(f"{question}\n{criteria}")
        for name, each in given.items():
            starts[name].append(simulation.run(collection, features, criteria=each))
    print_by_group(starts)
    print_table(
        ["Start", "WSS@95 (loss)", "Recall at 10%", "Records read to the first include"],
        [
            [
                name,
                wss_and_loss(results),
                f"{100 * mean_of(results, 'recall_at_10'):.1f}",
                f"{fmean(result.found().argmax(axis=1).mean() + 1 for result in results):.1f}",
            ]
            for name, results in starts.items()
        ],
    )


def print_maybes(simulation: Simulator, final: Sequence[Collection], passed: Sequence[Collection]) -> None:
    """The reviewer says Maybe to each record that `passed` on its abstract but was not finally included."""
    includes: dict[float, list[Result]] = {weight: [] for weight in _MAYBE_WEIGHTS}
    both: dict[float, list[Result]] = {weight: [] for weight in _MAYBE_WEIGHTS}
    prepared = zip(final, passed, simulation.features(final, "default"), strict=True)
    for collection, stage, features in tracked(prepared, "Simulating", len(final)):
        if stage.rows != collection.rows:
            raise UserError(f"Some records of {collection.path} have only one of the two labels. Fill both.")
        truth = [
            Verdict.INCLUDE if included else Verdict.MAYBE if doubted else Verdict.EXCLUDE
            for included, doubted in zip(collection.labels, stage.labels, strict=True)
        ]
        kept = replace(collection, labels=np.logical_or(collection.labels, stage.labels).tolist())
        for weight in _MAYBE_WEIGHTS:
            preset = replace(features.preset, maybe_weight=weight)
            result = simulation.run(collection, features, preset=preset, truth=truth)
            includes[weight].append(result)
            both[weight].append(Result.of(kept, result.orders))
    print_table(
        ["A Maybe counts as", "WSS@95 (loss), includes", "WSS@95 (loss), includes and Maybes"],
        [
            [f"{w:g} of an include" if w else "An exclude", wss_and_loss(includes[w]), wss_and_loss(both[w])]
            for w in _MAYBE_WEIGHTS
        ],
    )
