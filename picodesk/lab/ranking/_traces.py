"""Simulated reviews, recorded once with the scores of every rerank, to fit a rule to and try it on."""

import json
import math
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from picodesk.criteria import split_protocol
from picodesk.domain import Criteria, UserError, Verdict, replacing
from picodesk.ranking import Evidence, Features, rank

from ._caches import cache_file, cached_features, cached_tags
from ._collections import Collection
from ._protocols import Script, moments
from ._scenarios import SCENARIOS, Material, Trial, some_includes
from ._simulation import Simulator

# No rule that is offered stops later than the strict test does at these settings.
_LATEST_RULE = (0.95, 0.95)


class Trace(NamedTuple):
    scenario: str
    script: Script
    wanted: np.ndarray
    has_abstract: np.ndarray
    # Every row in play, the read ones first and in their order.
    order: np.ndarray
    in_order: np.ndarray
    # At each rerank: how many had been read, and for every row of `order` its log-odds and its own say.
    counts: np.ndarray
    odds: np.ndarray
    own_say: np.ndarray

    def evidence(self) -> Iterator[Evidence]:
        kept, has_abstract = self.script.is_kept[self.order], self.has_abstract[self.order]
        included = self.script.is_included[self.order]
        for count, odds, own_say in zip(self.counts, self.odds, self.own_say, strict=True):
            decided = kept[:count], included[:count], self.in_order[:count], own_say[:count].astype(float)
            yield Evidence(*decided, expit(odds.astype(float)), has_abstract)


def read_criteria(path: Path) -> dict[str, tuple[str, str]]:
    """Each question and its criteria, by FOLDER/NAME."""
    try:
        entries = json.loads(path.read_bytes()).items()
        return {key: (entry["question"] or "", entry["criteria"] or "") for key, entry in entries}
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(
            f'Cannot read {path}. Give JSON such as {{"FOLDER/NAME": {{"question": "…", "criteria": "…"}}}}.'
        ) from error


def material_of(
    simulation: Simulator,
    collection: Collection,
    other: Collection | None,
    protocols: Mapping[str, tuple[str, str]],
) -> Material:
    def criteria(key: str | None) -> Criteria | None:
        return split_protocol("\n".join(protocols[key])) if key and key in protocols else None

    labels, chance = np.array(collection.labels), np.random.default_rng(len(collection.labels))
    elsewhere = [key for key in protocols if not key.startswith(f"{collection.group}/")]
    has_other = other and other.rows == collection.rows and other.labels != collection.labels
    return Material(
        features=simulation.features([collection], "default")[0],
        labels=labels,
        other_labels=np.array(other.labels) if other and has_other else None,
        criteria=criteria(f"{collection.group}/{collection.name}"),
        wrong_criteria=criteria(chance.choice(elsewhere) if elsewhere else None),
        without_abstracts=_without_abstracts(
            simulation, collection, set(some_includes(labels, chance).tolist())
        ),
    )


def _without_abstracts(simulation: Simulator, collection: Collection, rows: set[int]) -> Features:
    references = [replace(r, abstract="") if at in rows else r for at, r in enumerate(collection.references)]
    features, tags = cached_features(references, "default"), cached_tags(collection, simulation.tagger)
    features.add_spans(
        (row, reference, [span for span in tags[row] if reference.text(span.field)])
        for row, reference in enumerate(references)
    )
    return features


def traces(simulation: Simulator, collection: Collection, material: Material) -> list[Trace]:
    """The first scenario's runs are those of `picodesk simulate`."""
    planned = [
        (name, seed)
        for name, scenario in SCENARIOS.items()
        for seed in simulation.seeds(collection)[: math.ceil(round(scenario.runs * simulation.runs, 6))]
    ]
    return [trace for trace in simulation.map(partial(_trace, material), planned) if trace]


def _trace(material: Material, planned: tuple[str, int]) -> Trace | None:
    name, seed = planned
    trial = SCENARIOS[name].make(material, np.random.default_rng([seed, len(name)]))
    if not trial or not trial.wanted.any():
        return None
    path = cache_file("trace.npz", [_fingerprint(trial), seed])
    head = name, trial.script, trial.wanted, trial.features.has_abstract
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), np.load(path) as saved:
        return Trace(*head, *saved.values())
    recorded = _record(trial, seed)
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, *recorded)
    return Trace(*head, *recorded)


def _fingerprint(trial: Trial) -> list[object]:
    """The script, and scores that change whenever the features, the tagger or the model do."""
    truth = trial.script.truth
    some = {row: truth[row] for row in range(0, len(truth), 20)} | {0: Verdict.EXCLUDE, 1: Verdict.INCLUDE}
    scores = rank(trial.features, some, criteria=trial.script.criteria).scores
    return [
        scores.round(4).tolist(),
        *(np.array(part, dtype=str).tolist() for part in astuple(trial.script)[2:]),
        truth,
    ]


def _record(trial: Trial, seed: int) -> Sequence[np.ndarray]:
    counts, recorded, in_order = [], [], np.zeros(0, dtype=bool)
    for read, unread, evidence in moments(trial.features, trial.script, seed):
        if evidence:
            by_row = np.zeros((2, len(trial.features)), dtype=np.float16)
            by_row[0, [*read, *unread.tolist()]], by_row[1, read] = logit(evidence.scores), evidence.own_say
            counts.append(len(read))
            recorded.append(by_row)
            in_order = evidence.in_order
            if evidence.strict_p(_LATEST_RULE[0]) < 1 - _LATEST_RULE[1]:
                break
    order = np.array([*read, *unread])
    odds, own_say = np.reshape(recorded, (-1, 2, len(trial.features)))[:, :, order].swapaxes(0, 1)
    return order, in_order, np.array(counts, dtype=int), odds, own_say
