"""Which reports are one study. A linked report bears its study's key, in an event."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

from picodesk.store import Event

from .events import Events
from .groups import Groups
from .ledger import Ledger
from .standing import State

# {"study": key}, and "main": true if the reviewer chose this report to name the study.
STUDY = "study"
# About two reports that were suggested as one study.
DIFFERENT_STUDIES = "different studies"
# Opening any record asks for these, and no decision changes them.
_keys: WeakKeyDictionary[Events, tuple[Groups, dict[int, str]]] = WeakKeyDictionary()


class Linked(NamedTuple):
    key: str
    # The record shown for each report, sought or not, in import order.
    reports: tuple[int, ...]
    # The events that link them, oldest first.
    events: tuple[Event, ...]


def linked_reports(ledger: Ledger) -> dict[int, Linked]:
    """By report. One that bears two keys, as after a merge, makes their studies one."""
    events = {
        head: ledger.events.about(ledger.members(head), STUDY)
        for head in ledger.heads(ledger.events.subjects(STUDY))
    }
    bearers = defaultdict(list)
    for head, own in events.items():
        for event in own:
            bearers[event.data["study"]].append(head)
    found: dict[int, Linked] = {}
    while bearers:
        reports, waiting = set(), bearers.popitem()[1]
        while waiting:
            reports.add(head := waiting.pop())
            waiting += [other for event in events[head] for other in bearers.pop(event.data["study"], ())]
        linking = sorted((event for head in reports for event in events[head]), key=lambda event: event.id)
        found |= dict.fromkeys(reports, Linked(linking[0].data["study"], (*sorted(reports),), (*linking,)))
    return found


def study_keys(ledger: Ledger) -> Mapping[int, str]:
    """By each report that is linked to another."""
    groups, keys = _keys.get(ledger.events, (None, {}))
    if groups is not ledger.groups:
        keys = {head: each.key for head, each in linked_reports(ledger).items() if len(each.reports) > 1}
        _keys[ledger.events] = ledger.groups, keys
    return keys


def reports_by_study(ledger: Ledger) -> list[tuple[int, ...]]:
    """The sought reports of each study. One that is linked to no other is a study by itself."""
    linked, stage = linked_reports(ledger), ledger.full_texts
    studies = dict.fromkeys(linked[id_].reports if id_ in linked else (id_,) for id_ in stage.candidates)
    return [tuple(filter(stage.is_candidate, reports)) for reports in studies]


def included_studies(ledger: Ledger) -> list[set[int]]:
    """The included reports of each study that has any."""
    included = ledger.full_texts.in_state({State.INCLUDE})
    return [reports for each in reports_by_study(ledger) if (reports := included.intersection(each))]


def kept_apart(ledger: Ledger) -> set[frozenset[int]]:
    events = ledger.events.of_kind(DIFFERENT_STUDIES)
    return {frozenset(map(ledger.head, (event.ref_id, event.other_id))) for event in events}
