"""The report's tables of counts: the records, the searches and the reviewers' agreement."""

from collections.abc import Sequence

from picodesk.domain import Stage

from ._blocks import Block, Field, Section, Table, TableColumn, TableRow, Text, row_of
from ._flow import Flow, FlowSource, SourceKind
from ._stages import KIND_NAMES
from ._values import Agreement, Expansion
from ._wording import NO_REASON, counted, listed, matching, was

# A name, a number if it is known, and a depth.
_Count = tuple[str, int | None, int]
_KIND_OF_ONE = {SourceKind.DATABASE: "Database", SourceKind.REGISTER: "Register", SourceKind.OTHER: "Other"}
_PRISMA_S = "Listed for PRISMA-S: Rethlefsen ML et al., Systematic Reviews 2021;10:39."
_EXPANSION = (
    "Searches were expanded with spellings, with synonyms, brand names and narrower terms from MeSH 2024 and "
    "Drugs@FDA, with abbreviations defined in the records, and with any synonyms that the reviewers added. "
    "Only added terms that occurred in the records are listed. An abbreviation counted only in records where "
    "it had that meaning."
)


def records(flow: Flow) -> Section:
    counts = _identification(flow) + _screening(flow) + _full_texts(flow) + _inclusion(flow)
    rows = [
        row_of(name, "Not recorded" if count is None else f"{count:,}", depth=depth, total=not depth)
        for name, count, depth in counts
    ]
    return Section("Records", [Table((TableColumn("Stage", 5), TableColumn("Number", 1, "right")), rows)])


def _identification(flow: Flow) -> list[_Count]:
    counts: list[_Count] = [("Identified", flow.identified, 0)]
    for kind, name in KIND_NAMES.items():
        if sources := [source for source in flow.sources if source.kind == kind]:
            counts.append((name, sum(source.count for source in sources), 1))
            counts += [(_dated(source), source.count, 2) for source in sources]
    counts += [("Removed before screening", flow.removed, 0), ("Duplicates", flow.duplicates, 1)]
    if flow.previous:
        counts.append(("Decided for the previous version", flow.seen_before, 1))
    return counts + [(f"Unread, {matching(query)}", count, 1) for query, count in flow.bulk_exclusions]


def _dated(source: FlowSource) -> str:
    return f"{source.name}, searched {source.searched}" if source.searched else source.name


def _screening(flow: Flow) -> list[_Count]:
    return [
        ("Not screened", flow.unscreened, 0),
        ("Screened", flow.screened, 0),
        ("Excluded", flow.excluded, 1),
        *((reason or NO_REASON, count, 2) for reason, count in flow.excluded_by_reason),
        ("Included", flow.included, 1),
        ("Maybe", flow.maybe, 1),
        ("Unsettled conflicts", flow.conflicts, 1),
    ]


def _full_texts(flow: Flow) -> list[_Count]:
    texts = flow.full_texts
    counts: list[_Count] = [("Reports sought for retrieval", flow.sought, 0)]
    counts.append(("Not yet assessed", flow.unassessed, 1))
    if texts.decided:
        counts += [
            ("Not retrieved", texts.not_retrieved, 1),
            ("Reports assessed for eligibility", texts.assessed, 0),
            ("Excluded", texts.excluded, 1),
            *((reason or NO_REASON, count, 2) for reason, count in texts.excluded_by_reason),
            ("Awaiting classification", texts.awaiting, 1),
            ("Ongoing", texts.ongoing, 1),
            ("Unsettled conflicts", texts.conflicts, 1),
            ("Included", texts.included, 1),
        ]
    return counts


def _inclusion(flow: Flow) -> list[_Count]:
    if flow.previous:
        return [
            ("Studies included", flow.all_studies, 0),
            ("From the previous version", flow.previous.standing[0], 1),
            ("New", flow.studies, 1),
            ("Reports of included studies", flow.all_reports, 0),
            ("From the previous version", flow.previous.standing[1], 1),
            ("New", flow.full_texts.included, 1),
        ]
    return [("Studies included", flow.studies, 0)] if flow.full_texts.decided else []


def searches(heading: str, sources: Sequence[FlowSource]) -> Section:
    columns = (
        TableColumn("Source", 3),
        TableColumn("Kind", 1.3),
        TableColumn("Platform", 2),
        TableColumn("Date searched", 1.8),
        TableColumn("Records", 1.2, "right"),
    )
    blocks: list[Block] = [Table(columns, [_search(source) for source in sources])]
    for source in sources:
        details: list[Block] = [Text(source.strategy, "verbatim")] if source.strategy.strip() else []
        details += [Text(f"Limits: {source.limits}")] if source.limits.strip() else []
        blocks += [Text(_dated(source), "subheading"), *details] if details else []
    missing = [_dated(source) for source in sources if not source.strategy.strip()]
    if len(missing) == len(sources):
        blocks.append(Text("No search strategy was recorded.", "note"))
    elif missing:
        blocks.append(Text(f"No search strategy was recorded for {listed(missing)}.", "note"))
    return Section(heading, [*blocks, Text(_PRISMA_S, "note")])


def _search(source: FlowSource) -> TableRow:
    texts = (source.name, _KIND_OF_ONE[source.kind], source.platform, source.searched, f"{source.count:,}")
    return TableRow(tuple(Field(text or "Not recorded", muted=not text) for text in texts))


def expansions(found: tuple[Expansion, ...]) -> Section:
    blocks: list[Block] = []
    for each in found:
        removed = f"{counted(each.count, 'record')} {was(each.count)} removed unread"
        sentences = [f"{removed}, {matching(each.query)}."]
        if each.spared:
            spared = counted(each.spared, "other match", "other matches")
            sentences.append(f"{spared} {was(each.spared)} left in by this run.")
        if each.expanded:
            sentences.append("The search was run with synonyms as:")
        blocks.append(Text(" ".join(sentences)))
        blocks += [Text(each.expanded, "verbatim")] if each.expanded else []
    blocks += [Text(_EXPANSION, "note")] if any(each.expanded for each in found) else []
    return Section("Searches that removed records", blocks)


def agreement(pairs: tuple[Agreement, ...]) -> Section:
    blocks: list[Block] = []
    for pair in pairs:
        first, second = pair.first or "First reviewer", pair.second or "Second reviewer"
        columns = (
            TableColumn("", 1),
            TableColumn(f"{second} kept", 1, "right"),
            TableColumn(f"{second} excluded", 1, "right"),
        )
        rows = [
            row_of(f"{first} kept", f"{pair.both_included:,}", f"{pair.only_first_included:,}"),
            row_of(f"{first} excluded", f"{pair.only_second_included:,}", f"{pair.both_excluded:,}"),
        ]
        if pair.stage is Stage.FULL_TEXT:
            stage, note = (
                "Full texts",
                "On the reports that both assessed. Any verdict but Exclude counts as kept.",
            )
        else:
            stage, note = "Titles and abstracts", "On the records that both screened. Maybe counts as kept."
        if differing := pair.kept_differently:
            note += f" Of those that both kept, {differing:,} had different verdicts."
        blocks += [Text(stage, "subheading"), Table(columns, rows), Text(note, "note")]
    return Section("Agreement between reviewers", blocks)
