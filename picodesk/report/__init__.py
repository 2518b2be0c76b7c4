"""Counts and curves in; the PRISMA diagram, plots, a methods paragraph and the report out."""

from ._flow import Flow, FlowSource, SourceKind
from ._flow import FullTexts as FullTexts
from ._flow import PreviousVersion as PreviousVersion
from ._methods import methods_paragraph
from ._stages import diagram_in_words as diagram_in_words
from ._studies import Cell as Cell
from ._studies import Evidence as Evidence
from ._studies import EvidenceMap as EvidenceMap
from ._studies import EvidenceRow as EvidenceRow
from ._studies import LeftOut as LeftOut
from ._studies import evidence_map as evidence_map
from ._values import Agreement, Course, Methods, RandomSample, Summary
from ._values import Assessors as Assessors
from ._values import CalibratedRule as CalibratedRule
from ._values import Expansion as Expansion
from ._writing import diagram_png as diagram_png
from ._writing import write_diagram, write_plots, write_report

__all__ = [
    "Agreement",
    "Course",
    "Flow",
    "FlowSource",
    "Methods",
    "RandomSample",
    "SourceKind",
    "Summary",
    "methods_paragraph",
    "write_diagram",
    "write_plots",
    "write_report",
]
