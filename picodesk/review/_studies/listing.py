"""The studies of a review, each with its name, its reports and how it stands."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from picodesk.domain import Reference, find_registrations
from picodesk.text import fold

from .._state.attachments import attachments, quotations
from .._state.ledger import Ledger
from .._state.records import pages
from .._state.review import Review
from .._state.standing import State
from .._state.studies import linked_reports, reports_by_study
from .citing import citation, distinct, short_name

# A study stands as the first of these that any of its reports does.
_PRECEDENCE = (
    State.INCLUDE,
    State.CONFLICT,
    State.UNDECIDED,
    State.SKIPPED,
    State.AWAITING,
    State.ONGOING,
    State.EXCLUDE,
    State.NOT_RETRIEVED,
)
_SECONDARY = re.compile(r"protocol|conference|meeting|suppl|erratum|post.hoc|secondary analys", re.IGNORECASE)


class Report(NamedTuple):
    id: int
    reference: Reference
    # At full text.
    state: State
    reason: str
    # Each with its page.
    quotations: tuple[str, ...]

    @property
    def name(self) -> str:
        return short_name(self.reference)


class Study(NamedTuple):
    name: str
    # The main report first.
    reports: tuple[Report, ...]
    # Those linked to it whose abstracts have since been excluded.
    unsought: tuple[int, ...] = ()

    @property
    def id(self) -> int:
        return self.reports[0].id

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(report.id for report in self.reports)

    @property
    def state(self) -> State:
        return min((report.state for report in self.reports), key=_PRECEDENCE.index)

    @property
    def included_reports(self) -> tuple[Report, ...]:
        return tuple(report for report in self.reports if report.state is State.INCLUDE)


def read_reports(review: Review, ledger: Ledger, ids: Sequence[int]) -> dict[int, Report]:
    reports = {}
    for page in pages(ids, 500):
        for id_, reference in review.file.library.references(page).items():
            standing = ledger.full_texts.standing(id_)
            reason = next(iter(standing.reasons), "") if standing.state is State.EXCLUDE else ""
            reports[id_] = Report(id_, reference, standing.state, reason, _quoted(ledger, id_))
    return reports


def _quoted(ledger: Ledger, ref_id: int) -> tuple[str, ...]:
    """A page means nothing without its file, where a report has several."""
    kept = quotations(ledger, ref_id)
    files = {each.digest for each in kept} | {each.digest for each in attachments(ledger, ref_id)}
    places = [f"{each.file_name}, " * (len(files) > 1) + each.pages for each in kept]
    # Two reviewers may have kept the same passage.
    return (*dict.fromkeys(f"“{each.text}” ({place})" for each, place in zip(kept, places, strict=True)),)


def studies(review: Review) -> list[Study]:
    """Of every report sought, by name."""
    ledger = review.ledger
    reports = read_reports(review, ledger, ledger.full_texts.candidates)
    links = linked_reports(ledger)
    chosen = {
        ledger.head(event.ref_id): event.id
        for linked in {each.key: each for each in links.values()}.values()
        for event in linked.events
        if event.data.get("main")
    }

    def main_first(report: Report) -> tuple[object, ...]:
        return -chosen.get(report.id, 0), report.state is not State.INCLUDE, *_primacy(report.reference)

    def study_of(ids: Sequence[int]) -> Study:
        unsought = (id_ for id_ in links[ids[0]].reports if id_ not in reports) if ids[0] in links else ()
        return Study("", tuple(sorted((reports[id_] for id_ in ids), key=main_first)), tuple(unsought))

    found = list(map(study_of, reports_by_study(ledger)))
    # The included studies get the first letters, so that no "b" stands in the report without its "a".
    found.sort(key=lambda study: study.state is not State.INCLUDE)
    names = distinct([study.reports[0].name for study in found])
    named = (study._replace(name=name) for study, name in zip(found, names, strict=True))
    return sorted(named, key=lambda study: fold(study.name))


def with_words(listed: Sequence[Study], typed: str) -> list[Study]:
    """Those in whose name or citations every word occurs."""
    if not (words := fold(typed).split()):
        return list(listed)
    texts = (fold(" ".join((s.name, *(_findable(r) for r in s.reports)))) for s in listed)
    return [study for study, text in zip(listed, texts, strict=True) if all(word in text for word in words)]


def _findable(report: Report) -> str:
    reference = report.reference
    numbers = find_registrations(reference.abstract)
    return " ".join((f"#{report.id}", citation(reference), *reference.authors, *numbers))


def _primacy(reference: Reference) -> tuple[bool, bool, bool, int]:
    """Least for the earliest full paper."""
    about = (reference.title, reference.journal, reference.issue, *reference.publication_types)
    is_secondary = any(map(_SECONDARY.search, about))
    return bool(reference.registration), is_secondary, not reference.abstract, reference.year or 9999
