"""Fits the calibrated rule to recorded reviews, and tries it on each review with what the others taught."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import digamma, gammaln

from picodesk.domain import CALIBRATED_FOR
from picodesk.ranking._calibration import DEEP_MISS_RARER, RANGE, Forecaster, Rule, distance
from picodesk.ranking._evidence import SIGNS

from ._scenarios import MAIN, SCENARIOS
from ._traces import Trace

# Above about 0.12 misses rise steeply, and where that starts differs with the reviews, so stay well below.
_THRESHOLDS = np.geomspace(0.002, 0.07, 72)
# A review's runs mostly fail together, so one more hard review among the left-out would use up the whole
# allowance. Only this share of it is spent on the reviews that choose the threshold.
_SPENT = 0.5


@dataclass(frozen=True)
class Table:
    """A row for each rerank of each run, and a last row for the run's end, at which every rule stops."""

    review: np.ndarray
    scenario: np.ndarray
    is_end: np.ndarray
    # Of the whole run.
    includes: np.ndarray
    # Shares of the records and of the includes.
    read: np.ndarray
    recall: np.ndarray
    # Includes alone; and the includes and Maybes still unread.
    found: np.ndarray
    left: np.ndarray
    signs: np.ndarray
    can_forecast: np.ndarray
    is_doubted: np.ndarray
    is_too_early: np.ndarray
    # A column for each of the targets.
    passes_strict_test: np.ndarray

    @classmethod
    def of(cls, review: str, traces: Sequence[Trace]) -> Self:
        rows = []
        for trace in traces:
            wanted, kept = np.cumsum(trace.wanted[trace.order]), trace.script.is_kept[trace.order].sum()
            for evidence in trace.evidence():
                count, can_forecast = evidence.screened, evidence.has_enough_to_forecast()
                rows.append((
                    *(review, trace.scenario, False, wanted[-1]),
                    *(count / len(wanted), wanted[count - 1] / wanted[-1], evidence.included.sum()),
                    kept - evidence.found,
                    evidence.signs() if can_forecast else np.zeros(len(SIGNS)),
                    *(can_forecast, bool(evidence.doubt()), bool(evidence.too_early_by())),
                    [evidence.strict_p(recall) < 1 - confidence for recall, confidence in CALIBRATED_FOR],
                ))  # fmt: skip
            ending = np.zeros(len(SIGNS)), False, False, False, [True] * len(CALIBRATED_FOR)
            rows.append((review, trace.scenario, True, wanted[-1], 1.0, 1.0, kept, 0, *ending))
        return cls(*map(np.array, zip(*rows, strict=True)))

    @classmethod
    def joined(cls, tables: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(t, column.name) for t in tables]) for column in fields(cls)))

    def where(self, chosen: np.ndarray) -> Self:
        return type(self)(*(getattr(self, column.name)[chosen] for column in fields(self)))

    @property
    def starts(self) -> np.ndarray:
        return np.flatnonzero(np.roll(self.is_end, 1))

    @property
    def runs(self) -> np.ndarray:
        return np.cumsum(np.roll(self.is_end, 1)) - 1

    def first(self, holds: np.ndarray) -> np.ndarray:
        """For each run, the first row at which this holds."""
        return np.minimum.reduceat(np.where(holds, np.arange(len(holds)), len(holds)), self.starts)

    def stops(self, risk: np.ndarray, threshold: float, target: int) -> np.ndarray:
        may_stop = self.can_forecast & ~self.is_doubted & ~self.is_too_early
        return self.first(self.passes_strict_test[:, target] | (may_stop & (risk < threshold)))


def fit_forecaster(table: Table, start: Forecaster | None = None) -> Forecaster:
    """By maximum likelihood. Every run weighs the same, and so does every scenario of a review."""
    _, group = np.unique(np.char.add(table.review, table.scenario)[table.starts], return_inverse=True)
    weights = (1 / np.bincount(group)[group] / np.bincount(table.runs))[table.runs][table.can_forecast]
    signs, left = table.signs[table.can_forecast], table.left[table.can_forecast]
    # The signs are far from independent, and the optimiser is many times quicker once they are.
    basis = np.linalg.cholesky(np.linalg.inv(signs.T @ signs / len(signs) + 1e-6 * np.eye(len(SIGNS))))
    signs, weights = signs @ basis, weights / weights.sum()

    def loss(given: np.ndarray) -> tuple[float, np.ndarray]:
        size, log_mean = np.exp(given[-1]), signs @ given[:-1]
        log_total = np.logaddexp(given[-1], log_mean)
        likelihood = gammaln(left + size) - gammaln(size) + size * (given[-1] - log_total)
        likelihood += left * (log_mean - log_total)
        by_mean = left - (left + size) * np.exp(log_mean - log_total)
        by_size = size * (digamma(left + size) - digamma(size) + given[-1] - log_total) - by_mean
        return -weights @ likelihood, -np.append((weights * by_mean) @ signs, weights @ by_size)

    guess = np.zeros(len(SIGNS) + 1)
    if start:
        guess = np.append(np.linalg.solve(basis, start.weights), np.log(start.size))
    best = minimize(
        loss, guess, jac=True, method="L-BFGS-B", bounds=[(None, None)] * len(SIGNS) + [(-3, 4)]
    ).x
    return Forecaster((basis @ best[:-1]).round(4).tolist(), round(float(np.exp(best[-1])), 4))


def fit_rule(table: Table, forecaster: Forecaster, target: int) -> Rule:
    """The threshold rises for as long as the misses stay within bounds."""
    recall, confidence = CALIBRATED_FOR[target]
    risk = forecaster.risk(table.signs, table.found, recall)
    is_main, chosen = table.scenario[table.starts] == MAIN, _THRESHOLDS[0]
    for threshold in _THRESHOLDS:
        reached = table.recall[table.stops(risk, threshold, target)]
        misses = np.array([reached < recall, DEEP_MISS_RARER * (reached < 2 * recall - 1)])
        if max(misses[:, is_main].mean(axis=1).max() / _SPENT, misses.mean(axis=1).max()) > 1 - confidence:
            break
        chosen = threshold
    share, is_before = share_to_read(table, table.stops(risk, chosen, target))
    weights = np.linalg.lstsq(distance(table.signs, risk, chosen)[is_before], share[is_before])[0]
    return Rule(recall, confidence, round(float(chosen), 4), weights.round(4).tolist())


def share_to_read(table: Table, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """At each row, the share of the unread that is read before the stop; and the rows that forecast it."""
    stop = stops[table.runs]
    share = (table.read[stop] - table.read) / np.maximum(1 - table.read, 1e-9)
    return share, table.can_forecast & ~table.is_doubted & (np.arange(len(stop)) < stop)


def ordinary(table: Table) -> Table:
    return table.where(
        np.isin(table.scenario, [name for name, each in SCENARIOS.items() if each.is_ordinary])
    )


class Outcome(NamedTuple):
    """Of one run and one target."""

    review: str
    scenario: str
    includes: int
    saved: float
    recall: float
    strict_saved: float
    strict_recall: float
    # Whether the strict test stood in when the run stopped.
    fell_back: bool
    # Over the forecasts shown until the stop: whether each range held the truth, and the error of the
    # reading left as a share of all the records.
    covered: np.ndarray
    reading_errors: np.ndarray


def left_out(table: Table, review: str, start: Forecaster) -> list[list[Outcome]]:
    """For each target, the review's runs under a forecaster and a threshold that never saw any of them."""
    others, own = ordinary(table.where(table.review != review)), table.where(table.review == review)
    forecaster = fit_forecaster(others, start)
    low, high = (forecaster.quantile(own.signs, share) for share in RANGE)
    covered, outcomes = (low <= own.left) & (own.left <= high), []
    for target, (recall, _) in enumerate(CALIBRATED_FOR):
        rule, risk = fit_rule(others, forecaster, target), forecaster.risk(own.signs, own.found, recall)
        stops, strict = own.stops(risk, rule.threshold, target), own.first(own.passes_strict_test[:, target])
        share, is_before = share_to_read(own, stops)
        expected = (distance(own.signs, risk, rule.threshold) @ rule.reading_weights).clip(0, 1)
        errors = abs(expected - share) * (1 - own.read)
        outcomes.append([
            Outcome(
                *(review, own.scenario[stop], own.includes[stop]),
                *(1 - own.read[stop], own.recall[stop], 1 - own.read[late], own.recall[late]),
                own.is_doubted[max(first, stop - own.is_end[stop])],
                covered[first : stop + 1][own.can_forecast[first : stop + 1]],
                errors[first:stop][is_before[first:stop]],
            )
            for first, stop, late in zip(own.starts, stops, strict, strict=True)
        ])  # fmt: skip
    return outcomes
