"""What a report holds, whatever its format."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ._diagram import draw_diagram
from ._methods import all_screened, methods_paragraph, rule_was_applied
from ._plots import draw_plots
from ._stages import KIND_NAMES
from ._values import Agreement, Flow, Summary
from ._wording import NO_REASON, day, matching, one_line, was

_STOPPING_PAPER = (
    "Callaghan MW, Müller-Hansen F. Statistical stopping criteria for automated screening in systematic "
    "reviews. Systematic Reviews 2020;9:273."
)


@dataclass(frozen=True, slots=True)
class Picture:
    # Takes "svg" or "png".
    draw: Callable[[str], bytes]
    description: str


@dataclass(frozen=True, slots=True)
class TableRow:
    """Depth 0 is a total, and each deeper row is a part of the one above it."""

    name: str
    counts: tuple[int, ...]
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Table:
    headings: tuple[str, ...]
    rows: list[TableRow]


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    content: str | Picture | Table
    note: str = ""


@dataclass(frozen=True, slots=True)
class Outline:
    title: str
    question: str
    status: str
    # Whether the status is a warning.
    unsettled: bool
    figures: list[tuple[str, int]]
    sections: list[Section]
    maker: str


def outline(summary: Summary) -> Outline:
    flow, methods = summary.flow, summary.methods
    diagram = partial(draw_diagram, flow, blanks=False)
    plots = partial(draw_plots, summary.course)
    citation = _STOPPING_PAPER if rule_was_applied(flow, methods) else ""
    sections = [
        Section("PRISMA flow diagram", Picture(diagram, "PRISMA diagram. Its numbers are under Records.")),
        Section("Methods", methods_paragraph(summary), citation),
        Section(
            "Course of screening",
            Picture(plots, "The recall curve, records kept in each batch, the stopping test and the pace."),
            "A record is kept if it goes on to full text: an include, a Maybe or an unsettled conflict.",
        ),
        Section("Records", _records(flow)),
    ]
    if methods.agreement:
        note = "On the records that both reviewers screened. Maybe counts as kept."
        sections.append(Section("Agreement between reviewers", _agreement(methods.agreement), note))
    figures = [
        ("Identified", flow.identified),
        ("Screened", flow.screened),
        ("Excluded", flow.excluded),
        ("To full text", flow.sought),
        ("Not screened", flow.unscreened),
    ]
    title = one_line(summary.title) or "Untitled review"
    status, unsettled = _status(summary)
    maker = f"PicoDesk {methods.version}"
    return Outline(title, one_line(summary.question), status, unsettled, figures, sections, maker)


def _status(summary: Summary) -> tuple[str, bool]:
    flow, methods = summary.flow, summary.methods
    if not flow.screened:
        return "No record has been screened.", True
    if not flow.unscreened:
        unread = f" Another {flow.bulk_excluded:,} {was(flow.bulk_excluded)} removed unread."
        return f"{all_screened(flow)}.{unread if flow.bulk_excluded else ''}", False
    stage = "Screening is finished." if methods.finished else "Screening is not yet finished."
    if methods.lapsed and not methods.finished:
        stage = f"The review has changed since screening was declared finished on {day(methods.lapsed)}."
    if not rule_was_applied(flow, methods):
        return f"{stage} No stopping rule could be applied.", True
    return f"{stage} The stopping rule was {'met' if methods.rule_met else 'not met'}.", not methods.rule_met


def _records(flow: Flow) -> Table:
    rows = [("Identified", flow.identified, 0)]
    for kind, name in KIND_NAMES.items():
        if sources := [source for source in flow.sources if source.kind == kind]:
            rows.append((name, sum(source.count for source in sources), 1))
            rows += [
                (f"{s.name}, searched {s.searched}" if s.searched else s.name, s.count, 2) for s in sources
            ]
    rows.append(("Removed before screening", flow.duplicates + flow.bulk_excluded, 0))
    rows.append(("Duplicates", flow.duplicates, 1))
    rows += [(f"Unread, {matching(query)}", count, 1) for query, count in flow.bulk_exclusions]
    rows += [
        ("Not screened", flow.unscreened, 0),
        ("Screened", flow.screened, 0),
        ("Excluded", flow.excluded, 1),
    ]
    rows += [(reason or NO_REASON, count, 2) for reason, count in flow.excluded_by_reason]
    rows += [
        ("Included", flow.included, 1),
        ("Maybe", flow.maybe, 1),
        ("Unsettled conflicts", flow.conflicts, 1),
    ]
    return Table(("Stage", "Records"), [TableRow(one_line(name), (n,), depth) for name, n, depth in rows])


def _agreement(agreement: Agreement) -> Table:
    rows = [
        TableRow("Kept", (agreement.both_included, agreement.only_first_included), 1),
        TableRow("Excluded", (agreement.only_second_included, agreement.both_excluded), 1),
    ]
    return Table(("First reviewer", "Second kept", "Second excluded"), rows)
