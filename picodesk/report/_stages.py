"""What the boxes of the PRISMA 2020 diagram say, and the row that each stands in."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

from ._flow import Flow, FullTexts, PreviousVersion, SourceKind
from ._wording import NO_REASON, one_line

KIND_NAMES = {
    SourceKind.DATABASE: "Databases",
    SourceKind.REGISTER: "Registers",
    SourceKind.OTHER: "Other methods",
}
# Past these a diagram no longer fits a page. The report's table has everything.
_MOST_ITEMS = 12
_LONGEST_NAME = 120


class Row(IntEnum):
    IDENTIFIED = 0
    TO_SCREEN = 1
    SCREENED = 2
    SOUGHT = 3
    ASSESSED = 4
    INCLUDED = 5
    TOTAL = 6

    @property
    def phase(self) -> str:
        if self is Row.IDENTIFIED:
            return "Identification"
        return "Screening" if self < Row.INCLUDED else "Included"


@dataclass(frozen=True, slots=True)
class Entry:
    """A count of None is a blank for the user to fill in. Depth 0 is a box's heading."""

    name: str
    count: int | None
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Stage:
    """A box on the way down, and the box of the records that leave there."""

    kept: list[Entry]
    left: list[Entry] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    stages: dict[Row, Stage]
    # The row of the main column that this one leads to; None for the main column itself.
    joins: Row | None = None


def columns(flow: Flow, blanks: bool) -> list[Column]:
    """From left to right. With `blanks`, a full-text stage that has not begun is left to be filled in."""
    blanks = blanks and not flow.full_texts.decided
    main, other = flow.by_route or (flow, None)
    via = f"Identification of {'new ' if flow.previous else ''}studies via"
    stages = _screening(main) | _full_texts(main, blanks) | _included(flow, blanks)
    found = [Column(f"{via} databases and registers", stages)]
    if flow.previous:
        found.insert(0, Column("Previous studies", _previous(flow.previous), Row.TOTAL))
    if other and other.sources:
        stages = {Row.IDENTIFIED: Stage(_found_otherwise(other), _not_sought(other))}
        found.append(Column(f"{via} other methods", stages | _full_texts(other, blanks), Row.INCLUDED))
    elif any(source.kind == SourceKind.OTHER for source in flow.sources):
        # What became of them is not known apart, so they join the rest before screening.
        joins = Row.TO_SCREEN if flow.unscreened else Row.SCREENED
        found.append(Column(f"{via} other methods", {Row.IDENTIFIED: Stage(_found_otherwise(flow))}, joins))
    return found


def diagram_in_words(flow: Flow) -> str:
    """For a screen reader."""
    sentences = []
    for column in columns(flow, blanks=False):
        entries = (entry for stage in column.stages.values() for entry in stage.kept + stage.left)
        sentences += [
            f"{column.heading}.",
            *(f"{e.name}: {'unknown' if e.count is None else e.count}." for e in entries),
        ]
    return " ".join(sentences)


def _previous(previous: PreviousVersion) -> dict[Row, Stage]:
    earlier = [
        Entry("Studies included in previous version of review", previous.studies),
        Entry("Reports of studies included in previous version of review", previous.reports),
    ]
    stages = {Row.IDENTIFIED: Stage(earlier)}
    if previous.reassessed:
        names = "Studies from its searches included after reassessment", "Reports of those studies"
        stages[Row.ASSESSED] = Stage(list(map(Entry, names, previous.reassessed)))
    return stages


def _screening(flow: Flow) -> dict[Row, Stage]:
    stages = {Row.IDENTIFIED: Stage(_found_by_searching(flow), _removed(flow))}
    if flow.unscreened:
        available = Entry("Records to screen", flow.screened + flow.unscreened)
        stages[Row.TO_SCREEN] = Stage([available], [Entry("Records not screened", flow.unscreened)])
    excluded = [Entry("Records excluded", flow.excluded), *_reasons(flow.excluded_by_reason)]
    return stages | {Row.SCREENED: Stage([Entry("Records screened", flow.screened)], excluded)}


def _sources(flow: Flow, kind: SourceKind) -> list[tuple[str, int]]:
    return [(source.name, source.count) for source in flow.sources if source.kind == kind]


def _identified(parts: list[Entry]) -> list[Entry]:
    return [Entry("Records identified", sum(part.count or 0 for part in parts if part.depth == 1)), *parts]


def _found_by_searching(flow: Flow) -> list[Entry]:
    parts = []
    for kind in (SourceKind.DATABASE, SourceKind.REGISTER):
        sources = _sources(flow, kind)
        parts += [Entry(KIND_NAMES[kind], sum(n for _name, n in sources), 1), *_items(sources, "sources", 2)]
    return _identified(parts)


def _found_otherwise(flow: Flow) -> list[Entry]:
    return _identified(_items(_sources(flow, SourceKind.OTHER), "sources", 1))


def _removed(flow: Flow) -> list[Entry]:
    searches = [(query or "Search not recorded", count) for query, count in flow.bulk_exclusions]
    return [
        Entry("Records removed before screening", flow.removed),
        Entry("Duplicate records removed", flow.duplicates, 1),
        Entry("Records marked as ineligible by automation tools", flow.bulk_excluded, 1),
        *_items(searches, "searches", 2),
        Entry("Records removed for other reasons", flow.seen_before, 1),
        *_unless_zero([("Decided for the previous version", flow.seen_before)], 2),
    ]


def _not_sought(flow: Flow) -> list[Entry]:
    """The template has no such box, since it expects every record from other methods to be sought."""
    parts = [
        ("Duplicate records", flow.duplicates),
        ("Decided for the previous version", flow.seen_before),
        ("Marked as ineligible by automation tools", flow.bulk_excluded),
        ("Not screened", flow.unscreened),
        ("Excluded on title and abstract", flow.excluded),
    ]
    return [
        *_unless_zero([("Records not sought", flow.identified - flow.sought)], 0),
        *_unless_zero(parts, 1),
    ]


def _full_texts(flow: Flow, blanks: bool) -> dict[Row, Stage]:
    texts = flow.full_texts
    sought = [Entry("Reports sought for retrieval", flow.sought)]
    if flow.sought != flow.included and not texts.decided:
        parts = [("Included", flow.included), ("Maybe", flow.maybe), ("Unsettled conflicts", flow.conflicts)]
        sought += _unless_zero(parts, 1)
    missing = [Entry("Reports not retrieved", None if blanks else texts.not_retrieved)]
    assessed = [Entry("Reports assessed for eligibility", None if blanks else texts.assessed)]
    if blanks:
        left = [Entry("Reports excluded", None), *(Entry(f"Reason {n}", None, 1) for n in (1, 2, 3))]
    else:
        missing += _unless_zero([("Reports not yet assessed", flow.unassessed)], 0)
        left = _not_included(texts)
    return {Row.SOUGHT: Stage(sought, missing), Row.ASSESSED: Stage(assessed, left)}


def _not_included(texts: FullTexts) -> list[Entry]:
    others = [
        ("Reports awaiting classification", texts.awaiting),
        ("Reports of ongoing studies", texts.ongoing),
        ("Reports in unsettled conflict", texts.conflicts),
    ]
    reasons = _reasons(texts.excluded_by_reason) or _unless_zero([(NO_REASON, texts.excluded)], 1)
    return [Entry("Reports excluded", texts.excluded), *reasons, *_unless_zero(others, 0)]


def _included(flow: Flow, blanks: bool) -> dict[Row, Stage]:
    def box(studies: tuple[str, int | None], reports: tuple[str, int | None]) -> Stage:
        return Stage([Entry(name, None if blanks else count) for name, count in (studies, reports)])

    reports = flow.full_texts.included
    if not flow.previous:
        return {
            Row.INCLUDED: box(
                ("Studies included in review", flow.studies), ("Reports of included studies", reports)
            )
        }
    of_earlier = flow.previous.new_reports
    new = box(
        ("New studies included in review", flow.studies),
        ("Reports of new included studies", reports - of_earlier),
    )
    return {
        Row.INCLUDED: Stage(new.kept + _unless_zero([("New reports of previous studies", of_earlier)], 0)),
        Row.TOTAL: box(
            ("Total studies included in review", flow.all_studies),
            ("Reports of total included studies", flow.all_reports),
        ),
    }


def _reasons(counts: tuple[tuple[str, int], ...]) -> list[Entry]:
    """Nothing if no exclusion has a reason."""
    reasons = _items([(reason, count) for reason, count in counts if reason], "reasons", 1)
    unexplained = sum(count for reason, count in counts if not reason)
    return reasons and reasons + _unless_zero([(NO_REASON, unexplained)], 1)


def _unless_zero(counts: Iterable[tuple[str, int]], depth: int) -> list[Entry]:
    return [Entry(name, count, depth) for name, count in counts if count]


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
