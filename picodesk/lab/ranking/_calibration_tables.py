"""How the calibrated rule did on the reviews left out of its calibration."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from ._calibrating import Outcome
from ._scenarios import MAIN, SCENARIOS
from ._terminal import print_table

# With fewer includes than this, one missed is more than 5%.
_FEW_INCLUDES = 19


def _groups(outcomes: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    groups = {name: [run for run in outcomes if run.scenario == name] for name in SCENARIOS}
    groups = {
        MAIN: groups[MAIN],
        f"… with under {_FEW_INCLUDES} includes": [r for r in groups[MAIN] if r.includes < _FEW_INCLUDES],
        f"… with {_FEW_INCLUDES} or more": [r for r in groups[MAIN] if r.includes >= _FEW_INCLUDES],
    } | groups
    return {name: runs for name, runs in groups.items() if runs}


def _percent(values: Sequence[float]) -> str:
    return f"{100 * fmean(values):.1f}" if values else "–"


def print_outcomes(outcomes: Sequence[Outcome], recall: float, confidence: float) -> None:
    deep = 2 * recall - 1 - 1e-9
    print(f"Recall {recall:.0%} at confidence {confidence:.0%}. All but the runs are percentages.\n")
    header = ["Reviews", "Runs", "Saved", "Target met", f"Under {deep:.0%}", "Least recall", "Fell back"]
    print_table(
        [*header, "Range held", "Strict: saved", "Strict: met"],
        [
            [
                *(name, len(runs), _percent([run.saved for run in runs])),
                _percent([run.recall >= recall for run in runs]),
                _percent([run.recall < deep for run in runs]),
                _percent([min(run.recall for run in runs)]),
                _percent([run.fell_back for run in runs]),
                _percent([run.covered.mean() for run in runs if len(run.covered)]),
                _percent([run.strict_saved for run in runs]),
                _percent([run.strict_recall >= recall for run in runs]),
            ]
            for name, runs in _groups(outcomes).items()
        ],
    )
    main = [run for run in outcomes if run.scenario == MAIN]
    missed = [str(run.review) for run in main if run.recall < recall]
    worst = min(main, key=lambda run: run.recall)
    print(f"{MAIN}, the target was missed in: {dict(Counter(missed)) or 'no run'}.")
    print(f"The worst run: {worst.review}, with {worst.recall:.1%} recall after {1 - worst.saved:.0%} read.")
    if len(errors := np.concatenate([run.reading_errors for run in main])):
        middle, most = 100 * np.quantile(errors, [0.5, 0.9])
        print(f"Reading left: out by {middle:.1f}% of the records (median), and {most:.1f}% (90th).\n")
