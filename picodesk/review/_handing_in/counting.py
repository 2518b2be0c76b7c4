"""The counts of the PRISMA diagram."""

from collections import Counter
from collections.abc import Collection, Mapping, Set
from dataclasses import replace

from picodesk import report
from picodesk.report import SourceKind
from picodesk.store import Source

from .._state.groups import replay
from .._state.ledger import Ledger
from .._state.stage import StageLedger
from .._state.standing import SCREENED, UNSCREENED, State
from .._state.studies import included_studies
from .._state.update import UPDATE, Update, update_of

_KINDS = {kind.value: kind for kind in SourceKind}
_CARRIED = "Records left unread in the previous version"


def flow(ledger: Ledger) -> report.Flow:
    """Of an updated review: the new searches, beside what the previous version included."""
    update = update_of(ledger)
    sources = update.sources if update else ledger.sources
    previous, carried = (update.previous, update.carried) if update else (frozenset(), frozenset())
    searches = [source for source in sources if _kind(source) is not SourceKind.OTHER]
    others = [source for source in sources if _kind(source) is SourceKind.OTHER]
    # What both routes found belongs to the searches, and its other records are duplicates.
    by_searches, by_any = _found(ledger, searches), _found(ledger, sources)
    whole = _route(ledger, sources, by_any, previous, carried)
    studies = included_studies(ledger)
    by_route = (
        _route(ledger, searches, by_searches, previous, frozenset()),
        _route(ledger, others, by_any - by_searches, previous, carried),
    )
    return replace(
        whole,
        studies=sum(reports.isdisjoint(previous) for reports in studies),
        previous=_previous_version(ledger, update, studies) if update else None,
        by_route=by_route if others or carried else None,
    )


def _kind(source: Source) -> SourceKind:
    return _KINDS.get(source.kind, SourceKind.OTHER)


def _found(ledger: Ledger, sources: Collection[Source]) -> set[int]:
    wanted = {source.id for source in sources}
    return ledger.heads(id_ for id_, outline in ledger.outlines.items() if outline.source_id in wanted)


def _searches(ledger: Ledger, sources: Collection[Source]) -> tuple[report.FlowSource, ...]:
    """The files of one search are one entry."""
    held = Counter(outline.source_id for outline in ledger.outlines.values())
    counts: Counter[report.FlowSource] = Counter()
    for s in sources:
        # A reference that was added by hand has the date of that, not of a search.
        searched = "" if s.is_by_hand else s.search_date
        search = report.FlowSource(s.name, 0, _kind(s), searched, s.platform, s.strategy, s.limits)
        counts[search] += held[s.id]
    return tuple(replace(search, count=count) for search, count in counts.items())


def _route(
    ledger: Ledger, sources: Collection[Source], found: Set[int], previous: Set[int], carried: Set[int]
) -> report.Flow:
    searches, screening = _searches(ledger, sources), (found - previous) | carried
    states = _by_state(ledger.abstracts, screening)
    texts = _by_state(ledger.full_texts, screening & ledger.full_texts.standings.keys())
    unread = report.FlowSource(_CARRIED, len(carried), SourceKind.OTHER, is_search=False)
    return report.Flow(
        sources=searches + (unread,) * bool(carried),
        duplicates=sum(search.count for search in searches) - len(found),
        seen_before=len(found & previous),
        bulk_exclusions=tuple(
            Counter(ledger.standings[id_].deciding[0].query for id_ in states[State.BULK]).items()
        ),
        unscreened=sum(len(states[state]) for state in UNSCREENED),
        screened=sum(len(states[state]) for state in SCREENED),
        excluded_by_reason=_by_reason(ledger.abstracts, states[State.EXCLUDE]),
        included=len(states[State.INCLUDE]),
        maybe=len(states[State.MAYBE]),
        conflicts=len(states[State.CONFLICT]),
        full_texts=report.FullTexts(
            not_retrieved=len(texts[State.NOT_RETRIEVED]),
            excluded_by_reason=_by_reason(ledger.full_texts, texts[State.EXCLUDE]),
            awaiting=len(texts[State.AWAITING]),
            ongoing=len(texts[State.ONGOING]),
            included=len(texts[State.INCLUDE]),
            conflicts=len(texts[State.CONFLICT]),
        ),
    )


def _by_state(stage: StageLedger, ids: Collection[int]) -> Mapping[State, list[int]]:
    found: dict[State, list[int]] = {state: [] for state in State}
    for id_ in sorted(ids):
        found[stage.standing(id_).state].append(id_)
    return found


def _by_reason(stage: StageLedger, ids: Collection[int]) -> tuple[tuple[str, int], ...]:
    """PRISMA counts each record once, so under its first reason, however that was capitalised."""
    spellings: dict[str, str] = {}
    reasons = (next(iter(stage.standings[id_].reasons), "") for id_ in ids)
    return tuple(Counter(spellings.setdefault(reason.casefold(), reason) for reason in reasons).most_common())


def _previous_version(ledger: Ledger, update: Update, studies: list[set[int]]) -> report.PreviousVersion:
    """`studies` are the included reports of each study, as they stand now."""
    earlier = [reports for reports in studies if reports & update.previous]
    now = len(earlier), sum(len(reports & update.previous) for reports in earlier)
    known = report.PreviousVersion(
        update.previous_studies,
        update.previous_reports,
        new_reports=sum(len(reports - update.previous) for reports in earlier),
        sources=_searches(ledger, [source for source in ledger.sources if source not in update.sources]),
    )
    if update.previous_studies is not None:
        return known
    then = _included_before_update(ledger, update)
    if then is None:
        return replace(known, reassessed=now if earlier else None)
    return replace(known, studies=then[0], reports=then[1], reassessed=now if now != then else None)


def _included_before_update(ledger: Ledger, update: Update) -> tuple[int, int] | None:
    """Studies and reports, as they were grouped and linked then. None if no full text had been assessed."""
    then = _before(ledger, ledger.events.of_kind(UPDATE)[-1].action_id)
    previous = {id_ for id_ in then.full_texts.standings if ledger.head(id_) in update.previous}
    if all(then.full_texts.standing(id_).state in UNSCREENED for id_ in previous):
        return None
    studies = [reports for each in included_studies(then) if (reports := each & previous)]
    return len(studies), sum(map(len, studies))


def _before(ledger: Ledger, action_id: int) -> Ledger:
    """As it stood then, for the records that have a full-text decision."""
    later = {action: ids for action, ids in ledger.actions.items() if action >= action_id}
    groups = replay((link for link in ledger.links if link.action_id not in later), ledger.outlines)
    ids = {groups.head(id_) for id_ in ledger.full_texts.decisions}
    abstracts, full_texts = (
        StageLedger(decisions=stage.decisions).with_decisions(later, ())
        for stage in (ledger.abstracts, ledger.full_texts)
    )
    abstracts = abstracts.restated(ids, groups, ledger.outlines)
    full_texts = full_texts.restated(ids, groups, ledger.outlines, abstracts)
    events = ledger.events.updated(later, ())
    return replace(ledger, groups=groups, events=events, abstracts=abstracts, full_texts=full_texts)
