"""A review's counts, course and methods, for the status line and the report."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from itertools import accumulate
from pathlib import Path

from picodesk import __version__, report
from picodesk.domain import Progress, no_progress
from picodesk.store import Logged, Route

from .._ranking.ranker import BATCH_SIZE
from .._state.entries import in_effect
from .._state.ledger import Ledger
from .._state.review import Review
from .._state.standing import ASSESSED, SCREENED, UNSCREENED, State, was_read
from .._stopping.advice import advise, course_of_test, population, steps
from .._stopping.finishing import latest_finish
from .._stopping.samples import Sample, samples
from .._tagging.tagging import TAGGER
from .._team.agreement import Agreement, agreements

_PACE_POINTS = 200


def status(review: Review) -> dict[str, int]:
    """Records include duplicates, and the verdict counts do not. The last three are parts of those counts."""
    ledger = review.ledger
    return {
        "records": len(ledger.outlines),
        "duplicates": ledger.duplicates,
        "tagged": len(review.file.derived.done("spans") & ledger.outlines.keys()),
        "included": ledger.counts[State.INCLUDE],
        "maybe": ledger.count({State.MAYBE, State.CONFLICT}),
        "excluded": ledger.count({State.EXCLUDE, State.BULK}),
        "undecided": ledger.count(UNSCREENED),
        "conflicts": ledger.counts[State.CONFLICT],
        "bulk_excluded": ledger.counts[State.BULK],
        "skipped": ledger.counts[State.SKIPPED],
    }


def full_text_status(ledger: Ledger) -> dict[str, int]:
    """Of reports. Those sought are not retrieved, assessed, in conflict or undecided."""
    stage = ledger.full_texts
    return {
        "sought": len(stage.candidates),
        "not_retrieved": stage.counts[State.NOT_RETRIEVED],
        "assessed": stage.count(ASSESSED),
        "included": stage.counts[State.INCLUDE],
        "excluded": stage.counts[State.EXCLUDE],
        "awaiting_classification": stage.counts[State.AWAITING],
        "ongoing": stage.counts[State.ONGOING],
        "conflicts": stage.counts[State.CONFLICT],
        "undecided": stage.count(UNSCREENED),
    }


def flow(ledger: Ledger) -> report.Flow:
    sources: Counter[tuple[str, str, str]] = Counter()
    held = Counter(outline.source_id for outline in ledger.outlines.values())
    for source in ledger.sources:
        sources[source.name, source.kind, source.search_date] += held[source.id]
    kinds = {kind.value: kind for kind in report.SourceKind}
    bulk = Counter(ledger.standings[id_].deciding[0].query for id_ in sorted(ledger.in_state({State.BULK})))
    # PRISMA counts each record once, so under its first reason.
    reasons = Counter(
        next(iter(ledger.standings[id_].reasons), "") for id_ in ledger.in_state({State.EXCLUDE})
    )
    return report.Flow(
        sources=tuple(
            report.FlowSource(name, count, kinds.get(kind, report.SourceKind.OTHER), searched)
            for (name, kind, searched), count in sources.items()
        ),
        duplicates=ledger.duplicates,
        bulk_exclusions=tuple(bulk.items()),
        unscreened=ledger.count(UNSCREENED),
        screened=ledger.count(SCREENED),
        excluded_by_reason=tuple(reasons.most_common()),
        included=ledger.counts[State.INCLUDE],
        maybe=ledger.counts[State.MAYBE],
        conflicts=ledger.counts[State.CONFLICT],
    )


def course(review: Review) -> report.Course:
    taken = steps(review.ledger)
    pace = list(enumerate(accumulate(step.seconds / 60 for step in taken), 1))
    return report.Course(
        population=population(review.ledger),
        found=tuple(step.kept for step in taken),
        batch_size=review.settings.batch_size,
        stopping=tuple(course_of_test(review)),
        pace=tuple(pace[:: -max(1, len(pace) // _PACE_POINTS)][::-1]),
        confidence=review.settings.confidence,
        timed=sum(step.seconds > 0 for step in taken),
    )


def _methods(review: Review) -> report.Methods:
    ledger, latest = review.ledger, latest_finish(review)
    finish = latest if latest and not latest.has_lapsed else None
    advice = advise(review, finish.recall_target, finish.confidence) if finish else advise(review)
    batch_sizes = tuple(event.data["size"] for event in ledger.events.of_kind(BATCH_SIZE))
    taggers = "; ".join(event.data["name"] for event in ledger.events.of_kind(TAGGER))
    read = {id_: list(filter(was_read, in_effect(ledger.history(id_)))) for id_ in ledger.in_state(SCREENED)}
    imported = [ds for ds in read.values() if all(d.route == Route.IMPORT for d in ds)]
    prioritised = sum(
        bool(s.first and s.first.ranked and not s.first.merged) for s in map(ledger.standing, read)
    )
    agreement = next((pair for pair in agreements(ledger) if not pair.is_one_person), None)
    return report.Methods(
        version=__version__,
        tagger=taggers and f"a BiLSTM-CRF tagger ({taggers})",
        ranker="an L2-regularised logistic regression"
        if prioritised or review.scores.mode == "model"
        else "",
        batch_sizes=batch_sizes,
        recall_target=advice.recall_target,
        confidence=advice.confidence,
        p=advice.p if advice.in_windows else None,
        rule_met=advice.met,
        finished=finish and date.fromisoformat(finish.date),
        lapsed=date.fromisoformat(latest.date) if latest and latest.has_lapsed else None,
        reviewers=_names(d for ds in read.values() for d in ds if d.route != Route.IMPORT),
        imported=len(imported),
        imported_reviewers=_names(d for ds in imported for d in ds),
        prioritised=prioritised,
        skipped=advice.skipped,
        samples=tuple(_sample(sample, review.settings.confidence) for sample in samples(review)),
        agreement=_agreement(agreement) if agreement else None,
    )


def _names(decisions: Iterable[Logged]) -> tuple[str, ...]:
    return tuple(sorted({decision.reviewer for decision in decisions} - {""}))


def _sample(sample: Sample, confidence: float) -> report.RandomSample:
    drawn_from, size, screened, found, bound = sample.result
    return report.RandomSample(
        size, found, bound or 0, confidence, drawn_from, size - screened, sample.is_withdrawn
    )


def _agreement(pair: Agreement) -> report.Agreement:
    return report.Agreement(
        *pair.two_by_two, pair.kappa, pair.excludes_overturned, pair.first, pair.second, pair.imported
    )


def summary(review: Review) -> report.Summary:
    question = review.settings.question
    return report.Summary(review.path.stem, question, flow(review.ledger), course(review), _methods(review))


def write_report(review: Review, path: Path, *, progress: Progress = no_progress) -> None:
    """The whole report as .html or .pdf; the PRISMA diagram alone as .png or .svg."""
    review.refuse_to_overwrite(path)
    if path.suffix.lower() in (".png", ".svg"):
        report.write_diagram(path, flow(review.ledger))
    else:
        report.write_report(path, summary(review))


def write_plots(review: Review, path: Path, *, progress: Progress = no_progress) -> None:
    review.refuse_to_overwrite(path)
    report.write_plots(path, course(review))


def methods_paragraph(review: Review, *, progress: Progress = no_progress) -> str:
    return report.methods_paragraph(summary(review))
