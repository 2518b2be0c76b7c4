"""Simulated reviews made from one labelled collection: ordinary ones, and ones meant to break the rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from picodesk.domain import Criteria, Verdict
from picodesk.ranking import Features

from ._protocols import Script

_WRONGLY_EXCLUDED = 0.05
_UNLIKE_THE_REST = 0.1
_KNOWN_INCLUDES = 5


@dataclass(frozen=True)
class Material:
    features: Features
    labels: np.ndarray
    # The labels of the review's other stage, its criteria, and those of a review on another subject.
    other_labels: np.ndarray | None
    criteria: Criteria | None
    wrong_criteria: Criteria | None
    # The features again, with some of the includes' abstracts taken away.
    without_abstracts: Features | None


class Trial(NamedTuple):
    features: Features
    script: Script
    # The records whose recall counts, whatever the reviewer says of them.
    wanted: np.ndarray


def _trial(material: Material, labels: np.ndarray, **script: object) -> Trial:
    truth = [Verdict.INCLUDE if label else Verdict.EXCLUDE for label in labels]
    return Trial(material.features, replace(Script(truth), **script), labels)  # type: ignore[arg-type]


def _answering(material: Material, rows: Sequence[int] | np.ndarray, verdict: Verdict) -> Trial:
    trial = _trial(material, material.labels)
    truth = list(trial.script.truth)
    for row in rows:
        truth[row] = verdict
    return trial._replace(script=Script(truth))


def some_includes(
    labels: np.ndarray, chance: np.random.Generator, share: float = _UNLIKE_THE_REST
) -> np.ndarray:
    return chance.permutation(np.flatnonzero(labels))[: round(share * labels.sum())]


def _plain(material: Material, chance: np.random.Generator) -> Trial:
    return _trial(material, material.labels)


def _other_labels(material: Material, chance: np.random.Generator) -> Trial | None:
    return None if material.other_labels is None else _trial(material, material.other_labels)


def _with_criteria(material: Material, chance: np.random.Generator) -> Trial | None:
    """The criteria leave nothing to chance, so each run lacks a different tenth of the excludes."""
    absent = np.flatnonzero(~material.labels & (chance.random(len(material.labels)) < 0.1))
    criteria = material.criteria
    return _trial(material, material.labels, criteria=criteria, absent=absent) if criteria else None


def _thinned(material: Material, chance: np.random.Generator) -> Trial:
    """A smaller review of the same subject, in which other includes come last."""
    labels = material.labels
    is_there = ~labels & (chance.random(len(labels)) < chance.uniform(0.4, 1))
    share = max(np.exp(chance.uniform(np.log(0.2), 0)), min(1, 3 / labels.sum()))
    is_there[some_includes(labels, chance, share)] = True
    return _trial(material, labels & is_there, absent=np.flatnonzero(~is_there))


def _mistaken(material: Material, chance: np.random.Generator) -> Trial:
    slips = material.labels & (chance.random(len(material.labels)) < _WRONGLY_EXCLUDED)
    return _answering(material, np.flatnonzero(slips), Verdict.EXCLUDE)


def _likeness(material: Material, rows: np.ndarray, block: str) -> np.ndarray:
    values = material.features.blocks[block]
    return values @ values[rows].mean(axis=0)


def _maybes(material: Material, chance: np.random.Generator) -> Trial:
    """As many Maybes as includes, drawn from the fifth of the records that are most like the includes."""
    labels = material.labels
    near = np.argsort(-_likeness(material, np.flatnonzero(labels), "Text"))[: len(labels) // 5]
    return _answering(material, chance.permutation(near[~labels[near]])[: labels.sum()], Verdict.MAYBE)


def _no_abstracts(material: Material, chance: np.random.Generator) -> Trial | None:
    features = material.without_abstracts
    return None if features is None else _trial(material, material.labels)._replace(features=features)


def _subtopic(material: Material, chance: np.random.Generator) -> Trial:
    """A random exclude and its nearest neighbours become includes."""
    labels = material.labels.copy()
    near = np.argsort(-_likeness(material, chance.choice(np.flatnonzero(~labels), 1), "Subject"))
    labels[near[~labels[near]][: round(_UNLIKE_THE_REST * labels.sum())]] = True
    return _trial(material, labels)


def _known(material: Material, chance: np.random.Generator) -> Trial:
    """Reviewers know the most typical of their studies."""
    includes = np.flatnonzero(material.labels)
    typical = includes[np.argsort(-_likeness(material, includes, "Text")[includes])]
    known = chance.permutation(typical[: (len(typical) + 1) // 2])[:_KNOWN_INCLUDES]
    return _trial(material, material.labels, searched=known)


def _searches(material: Material, chance: np.random.Generator) -> Trial:
    """Early on, the reviewer decides the tenth of the records that a search around one include finds."""
    labels = material.labels
    hits = np.argsort(-_likeness(material, chance.choice(np.flatnonzero(labels), 1), "Text"))
    after = round(chance.uniform(0, 0.2) * len(labels))
    return _trial(material, labels, searched=hits[: len(labels) // 10], after=after)


def _second_import(material: Material, chance: np.random.Generator) -> Trial:
    count = len(material.labels)
    late = np.flatnonzero(chance.random(count) < 0.3)
    return _trial(material, material.labels, imported=late, after=round(chance.uniform(0.1, 0.5) * count))


def _update(material: Material, chance: np.random.Generator) -> Trial:
    is_old = chance.random(len(material.labels)) < 0.6
    trial = _trial(material, material.labels, previous=np.flatnonzero(is_old).tolist())
    return trial._replace(wanted=material.labels & ~is_old)


def _misleading(material: Material, chance: np.random.Generator) -> Trial | None:
    criteria = material.wrong_criteria
    return _trial(material, material.labels, criteria=criteria) if criteria else None


class Scenario(NamedTuple):
    make: Callable[[Material, np.random.Generator], Trial | None]
    # For each run of the first scenario.
    runs: float
    # The rule learns from the ordinary scenarios, and is only checked on the others.
    is_ordinary: bool = False


MAIN = "As labelled"
SCENARIOS = {
    MAIN: Scenario(_plain, 1, True),
    "The other stage's labels": Scenario(_other_labels, 0.1, True),
    "With the review's criteria": Scenario(_with_criteria, 0.1, True),
    "Thinned to fewer includes": Scenario(_thinned, 0.3, True),
    "5% of includes wrongly excluded": Scenario(_mistaken, 0.05),
    "As many Maybes as includes": Scenario(_maybes, 0.05),
    "10% of includes lose their abstract": Scenario(_no_abstracts, 0.05),
    "10% more includes, on another subtopic": Scenario(_subtopic, 0.05),
    "Five known includes": Scenario(_known, 0.05),
    "A tenth decided from a search": Scenario(_searches, 0.05),
    "A second import": Scenario(_second_import, 0.05),
    "An update": Scenario(_update, 0.05),
    "Another review's criteria": Scenario(_misleading, 0.05),
}
