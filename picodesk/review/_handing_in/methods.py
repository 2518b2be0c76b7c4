"""How the review was done, as its log shows it. In an update, that is how the new records were screened."""

from collections.abc import Collection, Iterable
from datetime import date

from picodesk import __version__, report
from picodesk.domain import Stage, Verdict
from picodesk.store import Logged, Route

from .._ranking.ranker import BATCH_SIZE
from .._screening.bulk import bulk_searches
from .._state.entries import in_effect
from .._state.review import Review
from .._state.stage import StageLedger
from .._state.standing import ASSESSED, SCREENED, UNSCREENED, State, was_read
from .._state.update import update_of
from .._stopping.advice import CALIBRATED
from .._stopping.finishing import latest_finish, standing_advice
from .._stopping.samples import Sample, samples
from .._tagging.tagging import TAGGER
from .._team.agreement import Agreement, agreements
from .._team.conflicts import differing_reasons


def methods(review: Review) -> report.Methods:
    ledger, latest = review.ledger, latest_finish(review)
    finish = latest if latest and not latest.has_lapsed else None
    advice = standing_advice(review)
    earlier = update.previous if (update := update_of(ledger)) else frozenset()
    screened = ledger.in_state(SCREENED) - earlier
    screeners = _who_decided(ledger.abstracts, screened)
    prioritised = sum(
        bool(s.first and s.first.ranked and not s.first.merged) for s in map(ledger.standing, screened)
    )
    pairs = [p for stage in Stage for p in agreements(ledger, stage, without=earlier) if not p.is_one_person]
    reported = tuple(map(_agreement, pairs))
    taggers = "; ".join(event.data["name"] for event in ledger.events.of_kind(TAGGER))
    return report.Methods(
        version=__version__,
        tagger=taggers and f"a BiLSTM-CRF tagger ({taggers})",
        ranker="an L2-regularised logistic regression"
        if prioritised or review.scores.mode == "model"
        else "",
        batch_sizes=tuple(event.data["size"] for event in ledger.events.of_kind(BATCH_SIZE)),
        recall_target=advice.recall_target,
        confidence=advice.confidence,
        p=advice.p if advice.in_windows else None,
        rule_met=advice.met,
        calibrated=report.CalibratedRule(advice.outlook.doubt, advice.outlook.left)
        if advice.rule == CALIBRATED
        else None,
        finished=finish and date.fromisoformat(finish.date),
        lapsed=date.fromisoformat(latest.date) if latest and latest.has_lapsed else None,
        reviewers=screeners.reviewers,
        imported=screeners.imported,
        imported_reviewers=screeners.imported_reviewers,
        prioritised=prioritised,
        skipped=advice.skipped,
        samples=tuple(_sample(sample, review.settings.confidence) for sample in samples(review)),
        agreement=next((pair for pair in reported if pair.stage is Stage.ABSTRACT), None),
        agreements=reported,
        screened_once=_read_once(screened, pairs, Stage.ABSTRACT),
        assessed_once=_read_once(ledger.full_texts.in_state(ASSESSED) - earlier, pairs, Stage.FULL_TEXT),
        differing_reasons=len(set(differing_reasons(ledger, Stage.FULL_TEXT)) - earlier),
        expansions=tuple(report.Expansion(*search) for search in bulk_searches(ledger, earlier)),
        assessors=_who_decided(
            ledger.full_texts, ledger.full_texts.in_state(set(State) - UNSCREENED) - earlier
        ),
    )


def _who_decided(stage: StageLedger, ids: Collection[int]) -> report.Assessors:
    read = [list(filter(was_read, in_effect(stage.history(id_)))) for id_ in ids]
    imported = [decisions for decisions in read if all(d.route == Route.IMPORT for d in decisions)]
    return report.Assessors(
        reviewers=_names(d for decisions in read for d in decisions if d.route != Route.IMPORT),
        imported=len(imported),
        imported_reviewers=_names(d for decisions in imported for d in decisions),
    )


def _names(decisions: Iterable[Logged]) -> tuple[str, ...]:
    return tuple(sorted({decision.reviewer for decision in decisions} - {""}))


def _sample(sample: Sample, confidence: float) -> report.RandomSample:
    drawn_from, size, screened, found, bound = sample.result
    return report.RandomSample(
        size, found, bound or 0, confidence, drawn_from, size - screened, sample.is_withdrawn
    )


def _read_once(ids: set[int], pairs: list[Agreement], stage: Stage) -> int:
    return len(ids.difference(*(pair.references for pair in pairs if pair.stage is stage)))


def _agreement(pair: Agreement) -> report.Agreement:
    return report.Agreement(
        *pair.two_by_two,
        pair.kappa,
        pair.excludes_overturned,
        pair.first,
        pair.second,
        pair.imported,
        pair.stage,
        sum(n for (one, two), n in pair.table.items() if one != two and Verdict.EXCLUDE not in (one, two)),
        pair.retrieved_by_one,
    )
