"""Results as tables, JSON, orders and plots."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from picodesk.domain import replacing

from ._simulation import Result
from ._terminal import print_table

# Each measure's heading, and how it is scaled and rounded in a table.
_COLUMNS = {
    "wss95": ("WSS@95", 100, 1),
    "loss": ("Loss", 1, 3),
    "average_precision": ("AP", 1, 3),
    "recall_at_10": ("Recall at 10%", 100, 1),
    "recall_at_20": ("Recall at 20%", 100, 1),
    "recall_at_50": ("Recall at 50%", 100, 1),
}
_STOPPING_COLUMNS = {
    "stopped_at": ("Stopped at", 1, 0),
    "work_saved": ("Work saved", 100, 1),
    "recall_at_stop": ("Recall", 100, 1),
    "target_met": ("Target met", 100, 1),
}
_RULES = {"Strict test": "", "Calibrated rule": "calibrated_"}


def by_group(results: Iterable[Result]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.collection.group, []).append(result)
    return groups


def mean_of(results: Iterable[Result], name: str) -> float:
    return fmean(result.mean(name) for result in results)


def wss_and_loss(results: Sequence[Result]) -> str:
    return f"{100 * mean_of(results, 'wss95'):.1f} ({mean_of(results, 'loss'):.3f})"


def print_by_group(variants: Mapping[str, Sequence[Result]]) -> None:
    groups = {name: by_group(results) for name, results in variants.items()}
    print_table(
        ["WSS@95 (loss)", *next(iter(groups.values()))],
        [[name, *map(wss_and_loss, members.values())] for name, members in groups.items()],
    )


def print_results(results: Sequence[Result]) -> None:
    groups = by_group(results)
    if len(groups) > 1:
        groups["all"] = list(results)
    tables = {"": _COLUMNS} | {
        f"{rule}:\n\n": {prefix + name: style for name, style in _STOPPING_COLUMNS.items()}
        for rule, prefix in _RULES.items()
    }
    for title, columns in tables.items():
        if columns.keys() <= results[0].measures[0].keys():
            print(title, end="")
            rows = [
                [r.collection.name, len(r.collection.labels), sum(r.collection.labels)]
                + [_with_spread(r, name, *style) for name, (_, *style) in columns.items()]
                for r in results
            ] + [
                [f"Mean of {group} ({len(members)})", "", ""]
                + [f"{by * mean_of(members, name):.{places}f}" for name, (_, by, places) in columns.items()]
                for group, members in groups.items()
                if len(members) > 1
            ]
            print_table(["Collection", "Records", "Includes", *(c[0] for c in columns.values())], rows)


def _with_spread(result: Result, name: str, scale: int, places: int) -> str:
    mean = f"{scale * result.mean(name):.{places}f}"
    return mean if name.endswith("target_met") else f"{mean} ± {scale * result.deviation(name):.{places}f}"


def as_json(results: Sequence[Result]) -> dict[str, Any]:
    names = results[0].measures[0]
    return {
        "collections": [
            {
                "collection": str(result.collection.path),
                "records": len(result.collection.labels),
                "includes": sum(result.collection.labels),
                "mean": {name: result.mean(name) for name in names},
                "sd": {name: result.deviation(name) for name in names},
                "runs": result.measures,
            }
            for result in results
        ],
        "mean": {name: mean_of(results, name) for name in names},
    }


def write_orders(results: Sequence[Result], names: Sequence[str], path: Path) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        for name, result in zip(names, results, strict=True):
            for run, order in enumerate(result.orders):
                rows = [result.collection.rows[position] for position in order]
                stops = {"stops": result.stops[run]} if result.stops else {}
                print(json.dumps({"collection": name, "run": run, "order": rows, **stops}), file=file)


def plot_recall(results: Sequence[Result], path: Path) -> None:
    """A panel for each collection: the mean curve, in a band that holds nine runs in ten."""
    from matplotlib.figure import Figure

    across = min(len(results), 4)
    down = -(-len(results) // across)
    figure = Figure(figsize=(1 + 3 * across, 0.6 + 2.6 * down), layout="constrained")
    for place, result in enumerate(results, 1):
        totals = np.pad(result.found().cumsum(axis=1), ((0, 0), (1, 0)))
        recall = 100 * totals / totals[:, -1:]
        screened = np.linspace(0, 100, recall.shape[1])
        axes = figure.add_subplot(down, across, place, xlim=(0, 100), ylim=(0, 102))
        axes.fill_between(screened, *np.percentile(recall, [5, 95], axis=0), alpha=0.25, linewidth=0)
        axes.plot(screened, recall.mean(axis=0), label="Ranked")
        axes.plot([0, 100], [0, 100], "--", color="grey", linewidth=1, label="Random")
        axes.set_title(result.collection.name, parse_math=False)
    figure.axes[0].legend(loc="lower right", frameon=False)
    figure.supxlabel("Records screened (%)")
    figure.supylabel("Recall (%)")
    with replacing(path) as draft:
        figure.savefig(draft)
