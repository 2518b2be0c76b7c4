"""A random search for the ranker's settings, checked by leaving each group of collections out of it."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import geometric_mean

import numpy as np

from picodesk.domain import ELEMENT_NAMES, UserError
from picodesk.ranking import PRESETS, Preset

from ._collections import Collection
from ._simulation import Result, Simulator
from ._summaries import print_by_group
from ._terminal import say, tracked

# The ranges are the same for every block, so that they carry nothing over from the shipped default.
_SCALES = (0.1, 1.0)
_COSTS = (0.05, 2.0)
_INCLUDE_RATIOS = (1.0, 20.0)
_TYPICALITIES = (0.02, 0.5)
# One best candidate is mostly luck, so this share of the best are averaged.
_ELITE = 0.15


def _candidate(generator: np.random.Generator) -> Preset:
    def draw(bounds: tuple[float, float]) -> float:
        return float(np.exp(generator.uniform(*np.log(bounds))))

    default = PRESETS["default"]
    scales = {name: draw(_SCALES) for name in default.scales}
    scales |= dict.fromkeys(ELEMENT_NAMES.values(), draw(_SCALES)) | {"Text": 1.0}
    return replace(
        default,
        scales=scales,
        cost=draw(_COSTS),
        include_ratio=draw(_INCLUDE_RATIOS),
        typicality=draw(_TYPICALITIES),
    )


def _merit(result: Result) -> float:
    """WSS@95 hangs on one record, so the loss steadies it."""
    return result.mean("wss95") - result.mean("loss")


def _averaged(presets: Sequence[Preset]) -> Preset:
    return replace(
        presets[0],
        scales={name: geometric_mean(p.scales[name] for p in presets) for name in presets[0].scales},
        cost=geometric_mean(p.cost for p in presets),
        include_ratio=geometric_mean(p.include_ratio or 1 for p in presets),
        typicality=geometric_mean(p.typicality for p in presets),
    )


def print_held_out(simulation: Simulator, collections: Sequence[Collection], trials: int) -> None:
    groups = np.array([collection.group for collection in collections])
    if len(set(groups)) < 2:
        raise UserError("Each folder is left out in turn, so give files from at least two folders.")
    prepared = list(zip(collections, simulation.features(collections, "default"), strict=True))
    generator = np.random.default_rng(simulation.seed)
    candidates = [_candidate(generator) for _ in range(trials)]
    # One run a candidate, from a start that the check does not use.
    search = replace(simulation, runs=1, seed=simulation.seed + 1)
    merits = np.array(
        [
            [_merit(search.run(*pair, preset=candidate)) for pair in prepared]
            for candidate in tracked(candidates, "Searching", trials)
        ]
    )
    results = []
    for group in dict.fromkeys(groups.tolist()):
        best = np.argsort(-merits[:, groups != group].mean(axis=1))[: max(1, round(_ELITE * trials))]
        chosen = _averaged([candidates[index] for index in best])
        settings = {**chosen.scales, "C": chosen.cost, "include ratio": chosen.include_ratio}
        settings["typicality"] = chosen.typicality
        say(f"Without {group}: {', '.join(f'{name} {value:.2f}' for name, value in settings.items())}")
        results += [simulation.run(*pair, preset=chosen) for pair in prepared if pair[0].group == group]
    print_by_group({"Tuned on the other groups": results})
