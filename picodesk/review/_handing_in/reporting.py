"""A review's counts and course, for the status line and the report."""

from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from picodesk import report
from picodesk.domain import Progress, no_progress

from .._state.ledger import Ledger
from .._state.review import Review
from .._state.standing import ASSESSED, UNSCREENED, State
from .._state.studies import included_studies
from .._state.update import update_of
from .._stopping.advice import course_of_test
from .._stopping.steps import population, steps
from .._studies.citing import citation
from .._studies.evidence import evidence_table
from .._studies.listing import Study, studies
from .._studies.mapping import evidence_map
from .counting import flow
from .methods import methods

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
    """Of reports, but for the last. Those sought are not retrieved, assessed or undecided."""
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
        "studies_included": len(included_studies(ledger)),
    }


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


def summary(review: Review) -> report.Summary:
    listed = studies(review)
    table = evidence_table(review, listed)
    return replace(
        _without_studies(review),
        evidence=table.for_report(),
        evidence_map=evidence_map(table),
        left_out=_left_out(review.ledger, listed),
    )


def _without_studies(review: Review) -> report.Summary:
    settings = review.settings
    return report.Summary(
        review.path.stem,
        settings.question,
        flow(review.ledger),
        course(review),
        methods(review),
        settings.criteria,
    )


def _left_out(ledger: Ledger, listed: list[Study]) -> tuple[report.LeftOut, ...]:
    earlier = update.previous if (update := update_of(ledger)) else frozenset()
    return tuple(
        report.LeftOut(
            study.name,
            citation(each.reference),
            ledger.full_texts.standing(each.id).full_text_verdict,
            each.reason,
            study_included=study.state is State.INCLUDE,
            is_earlier=each.id in earlier,
            study_open=each.state is State.EXCLUDE and study.state not in (State.INCLUDE, State.EXCLUDE),
            quotations=each.quotations,
        )
        for study in listed
        for each in study.reports
        if each.state not in (State.INCLUDE, *UNSCREENED)
    )


def write_report(review: Review, path: Path, *, progress: Progress = no_progress) -> None:
    """The whole report as .html or .pdf; the PRISMA diagram alone as .png or .svg."""
    review.refuse_to_overwrite(path)
    if path.suffix.lower() in (".png", ".svg"):
        report.write_diagram(path, flow(review.ledger))
    else:
        report.write_report(path, summary(review))


def drawn_diagram(review: Review) -> tuple[bytes, str]:
    """As a PNG, and in words."""
    counts = flow(review.ledger)
    return report.diagram_png(counts), report.diagram_in_words(counts)


def write_plots(review: Review, path: Path, *, progress: Progress = no_progress) -> None:
    review.refuse_to_overwrite(path)
    report.write_plots(path, course(review))


def methods_paragraph(review: Review, *, progress: Progress = no_progress) -> str:
    return report.methods_paragraph(_without_studies(review))
