"""The evidence table: a row for each included study, filled from its spans until a reviewer checks it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from picodesk import report
from picodesk.domain import Record, UserError
from picodesk.pico import pico_summary
from picodesk.report import Cell
from picodesk.store import Event
from picodesk.studytype import DESIGN_NAMES, OFFERED_DESIGNS, Classifier

from .._state.ledger import Ledger
from .._state.review import Review
from .._state.standing import State
from .._state.typed import storable
from .citing import citation
from .columns import FILLED, Column, columns
from .listing import Study, studies

# {"column": its key, "text": what a reviewer confirmed or wrote}, about any report of the study.
CELL = "evidence cell"
LONGEST_CELL = 10_000


class Row(NamedTuple):
    study: Study
    cells: Mapping[Column, Cell]
    # What the spans say, whatever a reviewer has made of it.
    from_spans: Mapping[Column, str]
    is_tagged: bool

    @property
    def unchecked(self) -> dict[Column, str]:
        return {column: cell.text for column, cell in self.cells.items() if not cell.checked}


class EvidenceTable(NamedTuple):
    columns: Sequence[Column] = FILLED
    rows: Sequence[Row] = ()

    def as_written(self, ledger: Ledger) -> "EvidenceTable":
        """With the reviewers' cells as they are in that ledger. Quick, since no report is read."""
        rows = [
            row._replace(cells=_cells(ledger, row.study, self.columns, row.from_spans)) for row in self.rows
        ]
        return self._replace(rows=rows)

    def unchecked_after(self, row: int, column: int) -> tuple[int, int] | None:
        """The place of the next such cell in reading order, going round from the last to the first."""
        places = [
            (down, across)
            for down, each in enumerate(self.rows)
            for across, cell in enumerate(each.cells.values())
            if not cell.checked
        ]
        return min(places, key=lambda place: (place <= (row, column), place), default=None)

    def for_report(self) -> report.Evidence:
        rows = (
            report.EvidenceRow(
                row.study.name,
                tuple(citation(each.reference) for each in row.study.included_reports),
                tuple(row.cells.values()),
                dict(enumerate(each.quotations for each in row.study.included_reports)),
            )
            for row in self.rows
        )
        return report.Evidence(tuple(column.name for column in self.columns), tuple(rows))


def evidence_table(
    review: Review, listed: Sequence[Study] | None = None, *, classify: bool = True
) -> EvidenceTable:
    """With `classify`, designs are worked out for the reports that the background jobs have not reached."""
    ledger, present = review.ledger, columns(review.ledger)
    included = [
        each for each in (studies(review) if listed is None else listed) if each.state is State.INCLUDE
    ]
    ids = [each.id for study in included for each in study.included_reports]
    records = {record.id: record for record in review.records(ids)}
    if classify and (missing := [record for record in records.values() if not record.study_types]):
        designs = Classifier.load().predict([record.reference for record in missing])
        records |= {r.id: replace(r, study_types=found) for r, found in zip(missing, designs, strict=True)}
    rows = []
    for study in included:
        own = [records[each.id] for each in study.included_reports if each.id in records]
        filled = [_from_spans(record) for record in own]
        # The main report speaks first, and the others fill what it leaves empty.
        from_spans = {column: next(filter(None, (each[column] for each in filled)), "") for column in FILLED}
        cells = _cells(ledger, study, present, from_spans)
        rows.append(Row(study, cells, from_spans, all(record.tagged for record in own)))
    return EvidenceTable(present, rows)


def _from_spans(record: Record) -> dict[Column, str]:
    summary = pico_summary(record)
    designs = [DESIGN_NAMES[design] for design in summary.designs if design in OFFERED_DESIGNS]
    size = [str(summary.sample_size)] if summary.sample_size else []
    parts = designs, size, summary.population, summary.interventions, summary.comparators, summary.outcomes
    return {column: "; ".join(part)[:LONGEST_CELL] for column, part in zip(FILLED, parts, strict=True)}


def _written(ledger: Ledger, study: Study) -> dict[str, list[Event]]:
    found: dict[str, list[Event]] = {}
    records = (id_ for head in (*study.ids, *study.unsought) for id_ in ledger.members(head))
    for event in ledger.events.about(records, CELL):
        found.setdefault(event.data["column"], []).append(event)
    return found


def _cells(
    ledger: Ledger, study: Study, present: Sequence[Column], from_spans: Mapping[Column, str]
) -> dict[Column, Cell]:
    written = _written(ledger, study)
    return {column: _cell(written.get(column.key, []), from_spans.get(column)) for column in present}


def _cell(events: Sequence[Event], from_spans: str | None) -> Cell:
    """Linking studies, or merging a colleague's work, can bring two texts together. Neither is dropped."""
    if texts := list(dict.fromkeys(event.data["text"] for event in events)):
        return Cell("\n".join(filter(None, texts)), checked=len(texts) == 1, differs=len(texts) > 1)
    return Cell(from_spans or "", checked=from_spans is None)


def untagged_reports(review: Review) -> int:
    """How many of those included have no spans yet."""
    included = review.ledger.full_texts.in_state({State.INCLUDE})
    return len(included - review.file.derived.done("spans")) if included else 0


def row_of(review: Review, ref_id: int) -> Row:
    """Of the study that this record reports."""
    review.check_ids([ref_id])
    own = [study for study in studies(review) if review.ledger.head(ref_id) in study.ids]
    for row in evidence_table(review, own).rows:
        return row
    raise UserError(f"Record {ref_id} is not a report of an included study. First include its full text.")


def write_cells(review: Review, study: Study, texts: Mapping[Column, str]) -> None:
    written, events = _written(review.ledger, study), []
    for column, typed in texts.items():
        if len(typed) > LONGEST_CELL:
            raise UserError(f"A cell can hold at most {LONGEST_CELL:,} characters. Shorten “{column.name}”.")
        data, earlier = {"column": column.key, "text": storable(typed)}, written.get(column.key, [])
        if [event.data for event in earlier] != [data]:
            events.append(review.event(CELL, data, study.id, replacing=earlier))
    if events:
        review.commit(f"Check {_which(list(texts))} of {study.name}", events=events)


def confirm_cells(review: Review, row: Row, chosen: Collection[Column]) -> None:
    """That is writing the text that they show, so that no later model can change it."""
    now = row._replace(cells=_cells(review.ledger, row.study, list(chosen), row.from_spans))
    write_cells(review, row.study, now.unchecked)


def reset_cells(review: Review, study: Study, chosen: Sequence[Column]) -> None:
    """Back to what the spans say, or to nothing in a column of the reviewers' own."""
    written = _written(review.ledger, study)
    if gone := [event for column in chosen for event in written.get(column.key, [])]:
        label = f"Reset {_which(chosen)} of {study.name}"
        review.commit(label, events=[review.event(CELL, {}, study.id, replacing=gone)])


def _which(chosen: Sequence[Column]) -> str:
    return f"“{chosen[0].name}”" if len(chosen) == 1 else f"{len(chosen)} cells"
