"""The tags and exclusion reasons in use, as lists to look at."""

from collections import Counter
from collections.abc import Iterable

from picodesk.domain import Stage
from picodesk.store import TAG

from .._state.change import Change
from .._state.ledger import Ledger

TAGGED, FOR_REASON = "tag:", "reason:"


class Labels:
    """Which references each such view holds. A decision costs the same however many there are."""

    def __init__(self, ledger: Ledger, stage: Stage = Stage.ABSTRACT) -> None:
        self.ledger, self._stage = ledger, stage
        self.counts: Counter[str] = Counter()
        self._views: dict[int, tuple[str, ...]] = {}
        self._restate({*ledger.at(stage).standings, *ledger.heads(ledger.events.subjects(TAG))})

    def take_in(self, ledger: Ledger, change: Change) -> None:
        """After a change to the library or its groups, make a new one instead."""
        self.ledger = ledger
        self._restate(ledger.heads((*change.decided, *(event.ref_id for event in change.events))))

    def ids(self, view: str) -> set[int]:
        return {id_ for id_, views in self._views.items() if view in views}

    def _restate(self, heads: Iterable[int]) -> None:
        for head in heads:
            for view in self._views.pop(head, ()):
                self.counts[view] -= 1
                if not self.counts[view]:
                    del self.counts[view]
            if views := self._views_of(head):
                self._views[head] = views
                self.counts.update(views)

    def _views_of(self, head: int) -> tuple[str, ...]:
        ledger, screening = self.ledger, self.ledger.at(self._stage)
        if not screening.is_candidate(head):
            return ()
        tags = {TAGGED + event.data["name"] for event in ledger.events.about(ledger.members(head), TAG)}
        return (*tags, *(FOR_REASON + reason for reason in screening.standing(head).reasons))
