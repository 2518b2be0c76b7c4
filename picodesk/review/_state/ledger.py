"""The state of a review at one moment, derived from its log.

A ledger never changes, so any thread may read one. `advanced` makes the next from the actions logged since,
whichever process logged them.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter

from picodesk.domain import Stage
from picodesk.store import Action, Link, Logged, Outline, ReviewFile, Source

from .collecting import without_collecting
from .events import Events
from .groups import Groups, replay
from .stage import StageLedger
from .standing import Standing, State

_by_id = attrgetter("id")


@dataclass(frozen=True, eq=False)
class Ledger:
    revision: int = 0
    # The actions in effect, each with the references that it decided.
    actions: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    sources: tuple[Source, ...] = ()
    outlines: Mapping[int, Outline] = field(default_factory=dict)
    edits: Mapping[int, int] = field(default_factory=dict)
    links: tuple[Link, ...] = ()
    groups: Groups = field(default_factory=Groups)
    events: Events = field(default_factory=Events)
    abstracts: StageLedger = field(default_factory=StageLedger)
    full_texts: StageLedger = field(default_factory=lambda: StageLedger(earlier=StageLedger()))

    def at(self, stage: Stage) -> StageLedger:
        return self.abstracts if stage == Stage.ABSTRACT else self.full_texts

    def head(self, ref_id: int) -> int:
        return self.groups.head(ref_id)

    def heads(self, ids: Iterable[int]) -> set[int]:
        head_of = self.groups.head_of
        return {head_of.get(id_, id_) for id_ in ids} & self.outlines.keys()

    def members(self, ref_id: int) -> tuple[int, ...]:
        return self.groups.members_of(ref_id)

    def copies(self, ref_id: int) -> list[int]:
        """The group's other records that are still in the review."""
        return [id_ for id_ in self.members(ref_id) if id_ != ref_id and id_ in self.outlines]

    @property
    def duplicates(self) -> int:
        return len(self.outlines) - len(self.groups.unique)

    # Most of a review is about its first stage, so these are short for `abstracts`' own.

    @property
    def decisions(self) -> Mapping[int, tuple[Logged, ...]]:
        return self.abstracts.decisions

    @property
    def standings(self) -> Mapping[int, Standing]:
        return self.abstracts.standings

    @property
    def counts(self) -> Counter[State]:
        return self.abstracts.counts

    def standing(self, ref_id: int) -> Standing:
        return self.abstracts.standing(ref_id)

    def history(self, ref_id: int) -> list[Logged]:
        return self.abstracts.history(ref_id)

    def in_state(self, states: Collection[State]) -> set[int]:
        return self.abstracts.in_state(states)

    def count(self, states: Iterable[State]) -> int:
        return self.abstracts.count(states)

    @without_collecting()
    def advanced(self, file: ReviewFile, only: int | None = None) -> "Ledger":
        """With `only`, take in just that action: a key press must not wait to load another's import."""
        changed = file.log.changed_since(self.revision)
        taken = [action for action in changed if only in (None, action.id)]
        if not taken:
            # A sync service may have written an older version over the file.
            return Ledger().advanced(file) if file.log.revision() < self.revision else self
        ledger = self._with_log(file, taken)
        if len(taken) == len(changed):
            ledger = replace(ledger._with_library(file), revision=changed[-1].revision)
        touched = {id_ for held in (self, ledger) for a in taken for id_ in held.actions.get(a.id, ())}
        if ledger.links is not self.links or ledger.outlines is not self.outlines:
            ledger = replace(ledger, groups=replay(ledger.links, ledger.outlines))
            touched |= self._changed_records(ledger)
        return ledger._restated(touched.union(map(ledger.head, touched)))

    def _changed_records(self, later: "Ledger") -> set[int]:
        """Those whose group or abstract has changed, and the decided ones that have come or gone."""
        regrouped = self.groups.members.items() ^ later.groups.members.items()
        changed = {id_ for _, members in regrouped for id_ in members}
        if later.outlines is not self.outlines:
            changed |= {id_ for id_, _ in self.edits.items() ^ later.edits.items()}
            decided = later.decisions.keys() | later.full_texts.decisions.keys()
            changed |= (self.outlines.keys() ^ later.outlines.keys()) & decided
        return changed

    def _with_log(self, file: ReviewFile, taken: list[Action]) -> "Ledger":
        begun = [a.id for a in taken if a.state == "done" and a.id not in self.actions]
        actions = dict(self.actions)
        ended = {a.id: actions.pop(a.id) for a in taken if a.state != "done" and a.id in actions}
        decided: dict[int, list[int]] = {action_id: [] for action_id in begun}
        added: dict[str, list[Logged]] = {stage: [] for stage in Stage}
        for decision in file.log.decisions(begun):
            added[decision.stage].append(decision)
            decided.setdefault(decision.action_id, []).append(decision.ref_id)
        actions.update(zip(decided, map(tuple, decided.values()), strict=True))
        links, new_links = self.links, file.log.links(begun)
        if new_links or (ended and any(link.action_id in ended for link in links)):
            links = tuple(sorted([k for k in links if k.action_id not in ended] + new_links, key=_by_id))
        return replace(
            self,
            actions=actions,
            links=links,
            events=self.events.updated(ended, file.log.events(begun)),
            abstracts=self.abstracts.with_decisions(ended, added[Stage.ABSTRACT]),
            full_texts=self.full_texts.with_decisions(ended, added[Stage.FULL_TEXT]),
        )

    def _with_library(self, file: ReviewFile) -> "Ledger":
        sources = tuple(source for source in file.library.sources() if source.action_id in self.actions)
        edits, outlines = file.library.edits(), self.outlines
        present, known = {source.id for source in sources}, {source.id for source in self.sources}
        if present != known or edits != self.edits:
            kept = {id_: outline for id_, outline in outlines.items() if outline.source_id in present}
            added = [id_ for source in sorted(present - known) for id_ in file.library.ids_of_source(source)]
            loaded = file.library.outlines([id_ for id_ in edits if id_ in kept] + added)
            outlines = kept | dict(sorted(loaded.items()))
        return replace(self, sources=sources, outlines=outlines, edits=edits)

    def _restated(self, ids: Collection[int]) -> "Ledger":
        abstracts = self.abstracts.restated(ids, self.groups, self.outlines)
        assessed = ids if self.full_texts.decisions else ()
        full_texts = self.full_texts.restated(assessed, self.groups, self.outlines, abstracts)
        return replace(self, abstracts=abstracts, full_texts=full_texts)
