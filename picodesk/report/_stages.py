"""What the boxes of the PRISMA 2020 diagram say."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ._values import Flow, SourceKind
from ._wording import NO_REASON, one_line

KIND_NAMES = {
    SourceKind.DATABASE: "Databases",
    SourceKind.REGISTER: "Registers",
    SourceKind.OTHER: "Other sources",
}
# Past these a diagram no longer fits a page. The report's table has everything.
_MOST_ITEMS = 12
_LONGEST_NAME = 120


@dataclass(frozen=True, slots=True)
class Entry:
    """A count of None is a blank for the user to fill in. Depth 0 is a box's heading."""

    name: str
    count: int | None
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Stage:
    """A box on the way down, and the box of the records that leave there."""

    phase: str
    kept: list[Entry]
    left: list[Entry]


def heading(flow: Flow) -> str:
    other = any(source.kind == SourceKind.OTHER for source in flow.sources)
    routes = "databases, registers and other methods" if other else "databases and registers"
    return f"Identification of studies via {routes}"


def stages(flow: Flow, blanks: bool) -> list[Stage]:
    found = [Stage("Identification", _identified(flow), _removed(flow))]
    if flow.unscreened:
        available = Entry("Records to screen", flow.screened + flow.unscreened)
        found.append(Stage("Screening", [available], [Entry("Records not screened", flow.unscreened)]))
    found.append(Stage("Screening", [Entry("Records screened", flow.screened)], _excluded(flow)))
    found.append(Stage("Screening", _sought(flow), [Entry("Reports not retrieved", None)] if blanks else []))
    if blanks:
        reasons = [Entry(f"Reason {number}", None, 1) for number in (1, 2, 3)]
        assessed = Entry("Reports assessed for eligibility", None)
        found.append(Stage("Screening", [assessed], [Entry("Reports excluded", None), *reasons]))
        included = [Entry("Studies included in review", None), Entry("Reports of included studies", None)]
        found.append(Stage("Included", included, []))
    return found


def _identified(flow: Flow) -> list[Entry]:
    entries = [Entry("Records identified", flow.identified)]
    for kind, name in KIND_NAMES.items():
        sources = [(source.name, source.count) for source in flow.sources if source.kind == kind]
        if sources or kind != SourceKind.OTHER:
            entries.append(Entry(name, sum(count for _name, count in sources), 1))
            entries += _items(sources, "sources", 2)
    return entries


def _removed(flow: Flow) -> list[Entry]:
    entries = [
        Entry("Records removed before screening", flow.duplicates + flow.bulk_excluded),
        Entry("Duplicate records removed", flow.duplicates, 1),
    ]
    if flow.bulk_exclusions:
        entries.append(Entry("Removed unread, by a search", flow.bulk_excluded, 1))
        searches = [(query or "Search not recorded", count) for query, count in flow.bulk_exclusions]
        entries += _items(searches, "searches", 2)
    return entries


def _excluded(flow: Flow) -> list[Entry]:
    reasons = _items([(reason, count) for reason, count in flow.excluded_by_reason if reason], "reasons", 1)
    unexplained = sum(count for reason, count in flow.excluded_by_reason if not reason)
    if reasons and unexplained:
        reasons.append(Entry(NO_REASON, unexplained, 1))
    return [Entry("Records excluded", flow.excluded), *reasons]


def _sought(flow: Flow) -> list[Entry]:
    parts = (("Included", flow.included), ("Maybe", flow.maybe), ("Unsettled conflicts", flow.conflicts))
    details = [Entry(name, count, 1) for name, count in parts if count and flow.sought != flow.included]
    return [Entry("Reports sought for retrieval", flow.sought), *details]


def _items(counts: Iterable[tuple[str, int]], plural: str, depth: int) -> list[Entry]:
    """Largest first. Those of one name are added together, and so is the tail of a long list."""
    totals: Counter[str] = Counter()
    for name, count in counts:
        totals[one_line(name)] += count
    items = totals.most_common()
    if len(items) > _MOST_ITEMS:
        items, rest = items[: _MOST_ITEMS - 1], items[_MOST_ITEMS - 1 :]
        items.append((f"{len(rest)} other {plural}", sum(count for _name, count in rest)))
    return [Entry(_shortened(name), count, depth) for name, count in items]


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
