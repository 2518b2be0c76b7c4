"""From labelled collections to a checked calibration of the stopping rule."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from picodesk.domain import CALIBRATED_FOR, UserError
from picodesk.ranking._calibration import Calibration

from ._caches import tagger_digests
from ._calibrating import Table, fit_forecaster, fit_rule, left_out, ordinary
from ._calibration_tables import print_outcomes
from ._collections import Collection, read_collections
from ._simulation import Simulator
from ._terminal import say, tracked
from ._traces import material_of, traces

_FEWEST_COLLECTIONS = 3


def calibrate(
    simulation: Simulator,
    collections: Sequence[Collection],
    other_label: Sequence[str],
    protocols: Mapping[str, tuple[str, str]],
    out: Path,
) -> None:
    names = [f"{collection.group}/{collection.name}" for collection in collections]
    if len(set(names)) < max(len(names), _FEWEST_COLLECTIONS):
        raise UserError(
            f"Each review is left out in turn, so give at least {_FEWEST_COLLECTIONS}, each once."
        )
    tables = []
    for at, (name, collection) in enumerate(zip(names, collections, strict=True), 1):
        say(f"Simulating {name} ({at} of {len(names)})")
        other = None
        # Many collections have only one kind of label.
        with suppress(UserError):
            (other,) = read_collections([collection.path], other_label)
        material = material_of(simulation, collection, other, protocols)
        tables.append(Table.of(name, traces(simulation, collection, material)))
    if sum(table.can_forecast.any() for table in tables) < _FEWEST_COLLECTIONS:
        raise UserError("These reviews are too small to learn from. Give some with hundreds of records.")
    table = Table.joined(tables)
    forecaster = fit_forecaster(ordinary(table))
    checks = [left_out(table, name, forecaster) for name in tracked(names, "Leaving each out", len(names))]
    for target, settings in enumerate(CALIBRATED_FOR):
        print_outcomes([run for check in checks for run in check[target]], *settings)
    rules = [fit_rule(ordinary(table), forecaster, target) for target in range(len(CALIBRATED_FOR))]
    made_with = {"tagger": tagger_digests(simulation.tagger), "runs": simulation.runs, "collections": names}
    Calibration(forecaster, rules, made_with).save(out)
    say(f"Wrote {out}")
