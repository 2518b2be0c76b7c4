"""What a report holds, whatever its format."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from picodesk.domain import Criteria
from picodesk.studytype import DESIGN_NAMES

from . import _count_sections as counts
from . import _study_sections as studies
from ._blocks import Block, Picture, Section, Table, TableColumn, Text, row_of
from ._diagram import draw_diagram
from ._methods import methods_paragraph
from ._plots import draw_plots
from ._stages import columns
from ._stopping import all_screened, rule_name, rule_was_applied
from ._values import Summary
from ._wording import counted, day, has, one_line, was

_STOPPING_PAPER = (
    "Callaghan MW, Müller-Hansen F. Statistical stopping criteria for automated screening in systematic "
    "reviews. Systematic Reviews 2020;9:273."
)


class Status(NamedTuple):
    text: str
    # Whether it is a warning.
    unsettled: bool


@dataclass(frozen=True, slots=True)
class Outline:
    title: str
    question: str
    statuses: list[Status]
    figures: list[tuple[str, int]]
    sections: list[Section]
    maker: str


def outline(summary: Summary) -> Outline:
    flow = summary.flow
    figures = [
        ("Identified", flow.identified),
        ("Screened", flow.screened),
        ("Not screened", flow.unscreened),
        ("To full text", flow.sought),
    ]
    statuses = [_screening_status(summary)]
    if flow.full_texts.decided:
        figures.append(("New studies" if flow.previous else "Studies included", flow.studies))
        statuses.append(_full_text_status(summary))
    else:
        figures.insert(2, ("Excluded", flow.excluded))
    title = one_line(summary.title) or "Untitled review"
    maker = f"PicoDesk {summary.methods.version}"
    return Outline(title, one_line(summary.question), statuses, figures, _sections(summary), maker)


def _sections(summary: Summary) -> list[Section]:
    flow, methods, evidence = summary.flow, summary.methods, summary.evidence
    diagram = Picture(
        partial(draw_diagram, flow, blanks=False), "PRISMA diagram. Its numbers are under Records."
    )
    paragraph: list[Block] = [Text(methods_paragraph(summary))]
    if rule_was_applied(flow, methods):
        paragraph.append(Text(_STOPPING_PAPER, "note"))
    sections = [
        Section("Methods", paragraph),
        *_criteria(summary.criteria),
        *([counts.agreement(methods.all_agreements)] if methods.all_agreements else []),
        Section("PRISMA flow diagram", [diagram], wide=len(columns(flow, blanks=False)) > 1),
    ]
    if searches := [source for source in flow.sources if source.is_search]:
        sections.append(counts.searches("Searches for the update" if flow.previous else "Searches", searches))
    if flow.previous and flow.previous.sources:
        sections.append(counts.searches("Sources of the previous version", flow.previous.sources))
    if methods.expansions:
        sections.append(counts.expansions(methods.expansions))
    sections += [_course(summary), counts.records(flow)]
    if evidence.rows:
        sections.append(studies.evidence_table(evidence, flow.all_studies))
        if summary.evidence_map.most_in_a_cell:
            sections.append(studies.map_of_studies(summary.evidence_map, evidence))
        sections.append(studies.included_studies(evidence))
    return sections + studies.left_out(summary.left_out)


def _criteria(criteria: Criteria) -> list[Section]:
    parts = {
        "Population": criteria.population,
        "Intervention": criteria.intervention,
        "Comparator": criteria.comparator,
        "Outcomes": criteria.outcome,
        "Study designs": "; ".join(DESIGN_NAMES.get(design, design) for design in criteria.designs),
        "Inclusion criteria": "\n".join(f"• {line}" for line in criteria.inclusion),
        "Exclusion criteria": "\n".join(f"• {line}" for line in criteria.exclusion),
    }
    rows = [row_of(name, text) for name, text in parts.items() if text.strip()]
    table = Table((TableColumn("Part"), TableColumn("As the review now states it", 3.4)), rows)
    return [Section("Eligibility criteria", [table])] if rows else []


def _course(summary: Summary) -> Section:
    plots = Picture(
        partial(draw_plots, summary.course),
        "The recall curve, records kept in each batch, the stopping test and the pace.",
    )
    note = "A record is kept if it goes on to full text: an include, a Maybe or an unsettled conflict."
    if summary.methods.imported:
        note += " Imported decisions stand in the order of their import, not of their reading."
    if summary.methods.calibrated:
        note += " The stopping test shown is the strict one."
    return Section("Course of screening", [plots, Text(note, "note")])


def _screening_status(summary: Summary) -> Status:
    flow, methods = summary.flow, summary.methods
    if not flow.screened:
        return Status(f"No {'new ' if flow.previous else ''}record has been screened.", True)
    if not flow.unscreened:
        unread = f" Another {flow.bulk_excluded:,} {was(flow.bulk_excluded)} removed unread."
        return Status(f"{all_screened(flow)}.{unread if flow.bulk_excluded else ''}", False)
    stage = "Screening is finished." if methods.finished else "Screening is not yet finished."
    if methods.lapsed and not methods.finished:
        stage = f"The review has changed since screening was declared finished on {day(methods.lapsed)}."
    if not rule_was_applied(flow, methods):
        return Status(f"{stage} No stopping rule could be applied.", True)
    met = "met" if methods.rule_met else "not met"
    return Status(f"{stage} The {rule_name(methods)} was {met}.", not methods.rule_met)


def _full_text_status(summary: Summary) -> Status:
    flow = summary.flow
    if waiting := flow.unassessed + flow.full_texts.conflicts:
        sought = counted(flow.sought, "report")
        return Status(f"Of {sought} sought, {waiting:,} {has(waiting)} no full-text verdict yet.", True)
    return Status("Every report sought has a full-text verdict.", False)
