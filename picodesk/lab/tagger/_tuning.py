"""Bayesian search of the training options."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from picodesk.domain import UserError
from picodesk.tagger import Lexicon

from ._corpus import Corpus
from ._recipe import Recipe
from ._training import Training


def search(
    corpus: Corpus,
    lexicon: Lexicon,
    recipe: Recipe,
    device: str,
    trials: int,
    run: Callable[[Training], None],
) -> list[tuple[float, dict[str, float]]]:
    """Each trial's development score and options, best first. The first trial has the defaults."""
    try:
        import optuna
    except ImportError as error:
        raise UserError("Tuning needs Optuna. In PicoDesk's folder, run: pip install '.[tuning]'") from error

    def objective(trial: optuna.Trial) -> float:
        tried = replace(
            recipe,
            dropout=trial.suggest_float("dropout", 0.1, 0.5),
            learning_rate=trial.suggest_float("learning-rate", 5e-4, 1e-2, log=True),
            weight_decay=trial.suggest_float("weight-decay", 1e-3, 0.3, log=True),
            clip=trial.suggest_float("clip", 0.2, 10, log=True),
        )
        with tempfile.TemporaryDirectory() as folder:
            training = Training(corpus, lexicon, tried, Path(folder), device)
            run(training)
        return max(training.scores)

    sampler = optuna.samplers.TPESampler(seed=recipe.seed, n_startup_trials=max(2, trials // 4))
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.enqueue_trial(
        {
            "dropout": recipe.dropout,
            "learning-rate": recipe.learning_rate,
            "weight-decay": recipe.weight_decay,
            "clip": recipe.clip,
        }
    )
    study.optimize(objective, n_trials=trials)
    return sorted(((trial.value, trial.params) for trial in study.trials), key=lambda pair: -pair[0])
