"""Writes a review's records out."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from picodesk.domain import Decision, PredictiveWord, Progress, Record, UserError, no_progress, replacing

from .._screening.bulk import bulk_runs
from .._state.ledger import Ledger
from .._state.records import pages
from .._state.review import Review
from .._state.standing import KEPT, UNSCREENED, State
from .._studies.evidence import evidence_table

# The most that Covidence imports from one file.
RECORDS_PER_FILE = 15_000
_LISTS = {
    "included": {State.INCLUDE},
    "maybe": {State.MAYBE, State.CONFLICT},
    "excluded": {State.EXCLUDE, State.BULK},
    "unscreened": UNSCREENED,
}


def export_records(
    review: Review, path: Path, ids: Sequence[int] | None = None, *, progress: Progress = no_progress
) -> int:
    """Without `ids`, every imported record in import order, duplicates too."""
    from picodesk.formats import write_records

    review.refuse_to_overwrite(path)
    chosen = list(review.ledger.outlines) if ids is None else ids
    records = review.records(chosen, with_original=True, progress=progress)
    return write_records(path, _with_bulk_runs(review.ledger, records))


def _with_bulk_runs(ledger: Ledger, records: Iterable[Record]) -> Iterator[Record]:
    """A search with its synonyms can fill pages, so only the first record that it removed carries it."""
    untold = bulk_runs(ledger)

    def told(vote: Decision) -> Decision:
        run = untold.pop((vote.query or "", vote.time), None)
        return replace(vote, expanded=run.data["expanded"], spared=run.data["spared"]) if run else vote

    for record in records:
        yield replace(record, votes=tuple(map(told, record.votes))) if untold else record


def for_full_text(review: Review) -> list[int]:
    return sorted(review.ledger.in_state(KEPT))


def included_reports(review: Review) -> list[int]:
    return sorted(review.ledger.full_texts.in_state({State.INCLUDE}))


def export_by_decision(review: Review, folder: Path, *, progress: Progress = no_progress) -> int:
    """One RIS file for each decision and one for the unscreened, with one record for each group."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Could not make the folder {folder}: {error.strerror}.") from error
    written = 0
    for name, states in _LISTS.items():
        # An empty list is written too, so that an earlier export's file is not left to mislead.
        parts = list(pages(sorted(review.ledger.in_state(states)), RECORDS_PER_FILE)) or [[]]
        for number, ids in enumerate(parts, 1):
            path = folder / (f"{name}.ris" if number == 1 else f"{name}-{number}.ris")
            written += export_records(review, path, ids, progress=progress)
        _remove_later_parts(folder, name, len(parts) + 1)
    return written


def _remove_later_parts(folder: Path, name: str, number: int) -> None:
    """Those of an earlier, longer export would repeat records, or give them an old decision."""
    while (path := folder / f"{name}-{number}.ris").exists():
        try:
            path.unlink()
        except OSError as error:
            raise UserError(f"Could not remove {path}, from an earlier export: {error.strerror}.") from error
        number += 1


def export_spans(
    review: Review, folder: Path, ids: Sequence[int] | None = None, *, progress: Progress = no_progress
) -> int:
    """The tagged references, as brat standoff files."""
    from picodesk.formats import write_brat

    records = review.records(review.ledger.groups.unique if ids is None else ids, progress=progress)
    return write_brat(folder, (record for record in records if record.tagged))


def export_evidence(review: Review, path: Path) -> int:
    """The evidence table, as CSV or a workbook in which every cell is text. Returns how many studies."""
    from picodesk.formats import write_table

    review.refuse_to_overwrite(path)
    headings, rows = evidence_table(review).for_report().as_text()
    write_table(path, headings, rows, "Evidence")
    return len(rows)


PREDICTIVE_COLUMNS = (
    "Element",
    "Word",
    "Precision in element",
    "Precision anywhere",
    "Included",
    "Excluded",
    "Included anywhere",
    "Excluded anywhere",
    "p (χ²)",
    "p (precision)",
)


def predictive_row(word: PredictiveWord) -> tuple[str | float, ...]:
    return (
        str(word.element),
        word.lemma,
        round(word.included / (word.included + word.excluded), 2),
        round(word.included_anywhere / (word.included_anywhere + word.excluded_anywhere), 2),
        word.included,
        word.excluded,
        word.included_anywhere,
        word.excluded_anywhere,
        word.p_chi_squared,
        word.p_predictive_value,
    )


def export_predictive_words(path: Path, words: Sequence[PredictiveWord]) -> None:
    # A lemma starts with a letter or a digit, so no cell can become a formula.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([PREDICTIVE_COLUMNS, *map(predictive_row, words)])
