"""Which lists the sidebar offers at each stage, and what it calls them."""

from picodesk.domain import Stage
from picodesk.review import Review, State, View
from picodesk.review._screening import lists
from picodesk.review._screening.labels import FOR_REASON, TAGGED, Labels
from picodesk.review._state.update import update_of
from picodesk.studytype import DESIGN_NAMES, OFFERED_DESIGNS

from .._wording import STATES

SAVED = "saved:"
ONLY_IF_ANY = {View.SKIPPED, View.CONFLICTS, View.BULK, View.SAMPLE, lists.LEFT_UNREAD}
UNCOUNTED = (View.SECOND_LOOK, View.LITTLE_TEXT, SAVED)
TIPS: dict[str, str] = {
    View.SECOND_LOOK: "Your excludes that are most like your includes",
    View.LITTLE_TEXT: "Unread references with no abstract, and entries from trial registers",
    View.BULK: "Excluded by a search, without being read",
    lists.NEW_IN_UPDATE: "What the new search found that had not been screened before",
    lists.PREVIOUS_VERSION: "Decided before this update began",
    lists.LEFT_UNREAD: "Never screened in the previous version, and not found by the new search",
}
# Another tool's export can bring hundreds of each. The rest can be searched for.
_MOST_LABELS = 40
_VERDICTS = {
    Stage.ABSTRACT: (State.INCLUDE, State.MAYBE, State.EXCLUDE),
    Stage.FULL_TEXT: (State.INCLUDE, State.EXCLUDE, State.AWAITING, State.ONGOING, State.NOT_RETRIEVED),
}


def sections(review: Review, stage: Stage, labels: Labels | None, shown: str) -> dict[str, dict[str, str]]:
    """By heading, each list's name by its view. The one that is `shown` stays, though it has emptied."""
    ledger, is_first = review.ledger, stage is Stage.ABSTRACT
    update = update_of(ledger)
    states: dict[str, str] = {state: STATES[state][0] for state in _VERDICTS[stage]}
    states |= {View.SKIPPED: "Skipped", View.CONFLICTS: "Conflicts"}
    in_update = {lists.NEW_IN_UPDATE: "New", lists.PREVIOUS_VERSION: "Previous version"}
    if is_first:
        in_update[lists.LEFT_UNREAD] = "Left unread"
    shared = {
        "This update": in_update if update else {},
        "Tags": _labels(labels, TAGGED, shown),
        "Reasons": _labels(labels, FOR_REASON, shown),
    }
    saved = {SAVED + name: name for name in review.settings.saved_searches}
    if not is_first:
        return {
            "": {View.QUEUE: "To assess", **states, View.ALL: "All sought"},
            "PDFs": {lists.WITH_PDF: "PDF attached", lists.WITHOUT_PDF: "PDF to find"},
            **shared,
            "Saved searches": saved,
        }
    renewed = {source.id for source in update.sources} if update else set()
    files = (source for source in ledger.sources if not source.is_by_hand)
    sources = {f"source:{each.id}": each.name + " (new)" * (each.id in renewed) for each in files}
    if len(sources) < len(ledger.sources):
        sources[lists.BY_HAND] = "Added by hand"
    return {
        "": {
            View.QUEUE: "To screen",
            **states,
            View.BULK: "Excluded unread",
            View.DUPLICATES: "Duplicates",
            View.ALL: "All references",
        },
        **shared,
        "Before you stop": {
            View.SECOND_LOOK: "Excludes to recheck",
            View.LITTLE_TEXT: "Unread, with little text",
            View.SAMPLE: "Random sample",
        },
        "Saved searches": saved,
        "Sources": sources,
        "Likely design": {f"design:{key}": DESIGN_NAMES[key] for key in OFFERED_DESIGNS},
    }


def _labels(labels: Labels | None, prefix: str, shown: str) -> dict[str, str]:
    views = [view for view, _ in labels.counts.most_common() if view.startswith(prefix)] if labels else []
    listed = {*views[:_MOST_LABELS], *([shown] if shown.startswith(prefix) else [])}
    return {view: view.removeprefix(prefix) for view in sorted(listed, key=str.casefold)}
