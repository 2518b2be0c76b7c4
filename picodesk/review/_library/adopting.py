"""Takes over the screening that imported files carry: votes, notes, duplicate groups and studies."""

import uuid
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from picodesk.domain import Decision, Stage
from picodesk.store import NOTE, SKIP, WITHDRAWN, Annotation, Event, Link, Logged, Outline, Route

from .._screening.bulk import BULK_SEARCH, bulk_runs
from .._state.groups import replay
from .._state.ledger import Ledger
from .._state.review import Review
from .._state.studies import STUDY
from .._state.votes import as_vote

if TYPE_CHECKING:
    from picodesk.formats import Entry


class Adoption:
    def __init__(self, review: Review, entries: Mapping[int, "Entry"]) -> None:
        """`entries` are by their new ids."""
        self._review, self._ledger, self._entries = review, review.ledger, entries
        firsts = {}
        if any(entry.group_key for entry in entries.values()):
            present = self._ledger.outlines
            firsts = {key: id_ for id_, key in review.file.library.uuids().items() if id_ in present}
        # For each record of our own exports, the first record of its group: perhaps one that was here before.
        self.first_of = {
            id_: firsts.setdefault(e.group_key, id_) for id_, e in entries.items() if e.group_key
        }

    def joins(self) -> list[Link]:
        return [
            Link("join", id_, first, "Grouped in the file")
            for id_, first in self.first_of.items()
            if id_ != first
        ]

    def origin(self, ref_id: int) -> str:
        """The review that exported it, if any. Groups that were apart there stay apart."""
        return self._entries[ref_id].review_key if ref_id in self.first_of else ""

    def notes(self) -> list[Event]:
        """With the tags, the links between the reports of a study, and how bulk exclusions were run."""
        firsts = {self.first_of.get(id_, id_): id_ for id_ in reversed(list(self._entries))}
        events, past = [], _Past(self._ledger)
        for first, id_ in sorted(firsts.items(), key=lambda pair: pair[1]):
            entry = self._entries[id_]
            brought = Annotation(entry.note, entry.tags).events(id_)
            if entry.study_key:
                brought.append(self._review.event(STUDY, {"study": entry.study_key}, id_)._replace(author=""))
            events += [event for event in brought if not past.has_had(first, event)]
        return events + self._bulk_runs()

    def _bulk_runs(self) -> list[Event]:
        runs = {
            (vote.query, vote.time): {"query": vote.query, "expanded": vote.expanded, "spared": vote.spared}
            for entry in self._entries.values()
            for vote in entry.votes
            if vote.query is not None and (vote.expanded or vote.spared)
        }
        known = bulk_runs(self._ledger)
        return [
            self._review.event(BULK_SEARCH, data, shared=True)._replace(author="", time=time)
            for (query, time), data in runs.items()
            if (query, time) not in known
        ]

    def decisions(self, links: Sequence[Link]) -> list[Logged]:
        """Each record of an exported group repeats its votes, and the group here may hold them already."""
        ledger = self._ledger
        outlines = dict.fromkeys((*ledger.outlines, *self._entries), Outline(0, False, []))
        groups = replay((*ledger.links, *links), outlines)
        held: dict[int, dict[Decision, str]] = {}
        decisions: list[Logged] = []
        # An exported group was decided on its abstract, whichever of its records holds that.
        with_abstract = {e.group_key for e in self._entries.values() if e.group_key and e.reference.abstract}
        for id_, entry in self._entries.items():
            head = groups.head(id_)
            if entry.group_key and head not in held:
                held[head] = _votes_held(ledger, groups.members_of(id_))
            saw_abstract = bool(entry.reference.abstract) or entry.group_key in with_abstract
            decisions += _logged(id_, entry, held[head] if entry.group_key else {}, saw_abstract)
        return decisions


class _Past:
    """A review's own older export must not bring back a note, tag or link that it has since changed."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, logged = ledger, ledger.events.logged()
        self._studies = {event.data.get("study") for event in logged if event.kind == STUDY}
        self._said = defaultdict(list)
        for event in filter(lambda event: event.data, logged):
            self._said[ledger.head(event.ref_id), event.kind].append(event.data)

    def has_had(self, ref_id: int, event: Event) -> bool:
        said = self._said.get((self._ledger.head(ref_id), event.kind), [])
        if event.kind == STUDY:
            return bool(said) and event.data["study"] in self._studies
        if event.kind == NOTE:
            lines = {line for data in said for line in data["text"].split("\n")}
            return lines.issuperset(event.data["text"].split("\n"))
        return event.data in said


def _votes_held(ledger: Ledger, members: Sequence[int]) -> dict[Decision, str]:
    logged = (d for stage in Stage for id_ in members for d in ledger.at(stage).decisions.get(id_, ()))
    return {as_vote(d, settles=bool(d.settles)): d.uuid for d in logged if d.verdict not in (SKIP, WITHDRAWN)}


def _logged(ref_id: int, entry: "Entry", held: dict[Decision, str], saw_abstract: bool) -> Iterator[Logged]:
    """The entry's votes that are not yet `held`, which gains them."""
    overruled: dict[Stage, list[str]] = {stage: [] for stage in Stage}
    for vote in entry.votes or entry.decisions:
        if vote not in held:
            held[vote] = str(uuid.uuid4())
            yield Logged(
                uuid=held[vote],
                ref_id=ref_id,
                reviewer=vote.reviewer,
                time=vote.time,
                verdict=vote.verdict,
                reasons=vote.reasons,
                route=Route.IMPORT if vote.query is None else Route.BULK,
                query=vote.query or "",
                replaces=tuple(overruled[vote.stage]) if vote.settles else (),
                settles=vote.settles,
                saw_abstract=vote.stage is Stage.FULL_TEXT or saw_abstract,
                stage=vote.stage,
            )
        if not vote.settles:
            overruled[vote.stage].append(held[vote])
