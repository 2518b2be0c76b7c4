"""The default ranker with parts of it left out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from picodesk.domain import ELEMENT_NAMES
from picodesk.ranking import PRESETS, Preset

from ._collections import Collection
from ._simulation import Simulator
from ._summaries import print_by_group
from ._terminal import tracked

_LEFT_OUT: Mapping[str, Sequence[str]] = {
    "The default": (),
    "Without PICO": tuple(ELEMENT_NAMES.values()),
    "Title and abstract alone": ("Keywords", "Journal", "Authors", "Year"),
    "Without the subject": ("Subject",),
    "Without phrases": ("Phrases",),
    "Without style": ("Style",),
}


def _variants() -> dict[str, Preset]:
    default = PRESETS["default"]
    variants = {
        name: replace(default, scales={**default.scales, **dict.fromkeys(blocks, 0.0)})
        for name, blocks in _LEFT_OUT.items()
    }
    return variants | {
        "Without the typical title": replace(default, typicality=0.0),
        "Every decision weighing the same": replace(default, include_ratio=None),
    }


def print_ablation(simulation: Simulator, collections: Sequence[Collection]) -> None:
    prepared = list(zip(collections, simulation.features(collections, "default"), strict=True))
    print_by_group(
        {
            name: [simulation.run(*pair, preset=preset) for pair in tracked(prepared, name, len(prepared))]
            for name, preset in _variants().items()
        }
    )
