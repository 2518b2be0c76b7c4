"""Starting an update of a review."""

from collections.abc import Collection, Sequence
from datetime import date
from itertools import count
from pathlib import Path

from picodesk.domain import UserError
from picodesk.store import Source

from .._state.ledger import Ledger
from .._state.review import Review
from .._state.standing import UNSCREENED, State
from .._state.update import UPDATE, update_of
from .._stopping.finishing import FINISH

_DECIDED = set(State) - UNSCREENED


def why_not_update(ledger: Ledger) -> str:
    """Empty if an update can start."""
    decided = ledger.in_state(_DECIDED)
    if not decided:
        return (
            "An update builds on earlier decisions, and this review has none. "
            "Import the other tool's export and adopt its decisions first."
        )
    if (
        (update := update_of(ledger))
        and decided.isdisjoint(update.new)
        and (update.new or not update.sources)
    ):
        return (
            f"An update was started on {update.started}, and nothing of it has been screened yet. "
            "Whatever you import now is part of it."
        )
    return ""


def latest_sources(ledger: Ledger) -> tuple[Source, ...]:
    """Those that may be a new search which was imported before its update was started."""
    update = update_of(ledger)
    return (update.sources if update else ledger.sources)[1:]


def may_be_new_search(ledger: Ledger, sources: Sequence[Source]) -> bool:
    """Whether these were imported after screening was declared finished, with no update started since."""
    last = {
        kind: max((e.action_id for e in ledger.events.of_kind(kind)), default=0) for kind in (FINISH, UPDATE)
    }
    return all(source.action_id > last[FINISH] > last[UPDATE] for source in sources)


def summary(ledger: Ledger) -> str:
    """Empty until an update has a new search."""
    if not (update := update_of(ledger)) or not update.sources:
        return ""
    records = sum(source.records for source in update.sources)
    new = len(update.found - update.previous)
    return (
        f"Records found by this update's searches: {records:,}. Repeated among them: {update.duplicates:,}. "
        f"Screened in the previous version: {update.seen_again:,}. Not screened before: {new:,}."
    )


def start_update(
    review: Review,
    new_sources: Collection[int] = (),
    previous_studies: int | None = None,
    previous_reports: int | None = None,
    keep_copy: bool = False,
) -> Path | None:
    """Later imports, and `new_sources`, are the new search. Returns where the copy was kept, if one was."""
    reports = check_previous_counts(previous_studies, previous_reports)
    with review.long_action():
        if refusal := why_not_update(review.ledger):
            raise UserError(refusal)
        if not {source.id for source in latest_sources(review.ledger)}.issuperset(new_sources):
            raise UserError("That import belongs to the previous version, so it cannot be the new search.")
        copy = _unused_name(review.path) if keep_copy else None
        if copy:
            review.save_copy(copy)
        data = {
            "date": date.today().isoformat(),
            "sources": sorted(new_sources),
            "studies": previous_studies,
            "reports": reports,
        }
        review.commit("Start an update", events=[review.event(UPDATE, data)])
    return copy


def check_previous_counts(studies: int | None, reports: int | None) -> int | None:
    """Returns the reports: one for each study, unless their number is given."""
    if reports is not None and (studies is None or reports < studies):
        raise UserError("Give the number of studies as well, and no fewer reports than studies.")
    return studies if reports is None else reports


def _unused_name(path: Path) -> Path:
    stem = f"{path.stem} - before the update of {date.today().isoformat()}"
    names = (path.with_stem(stem if number == 1 else f"{stem} ({number})") for number in count(1))
    return next(name for name in names if not name.exists())
