"""Frozen values, and the few things that every layer shares."""

from ._decisions import Decision, Verdict
from ._decisions import FullTextVerdict as FullTextVerdict
from ._decisions import Stage as Stage
from ._errors import Cancelled, Progress, UserError, no_progress
from ._files import RESOURCES, replacing, user_folder
from ._ranking import CALIBRATED_FOR as CALIBRATED_FOR
from ._ranking import Criteria, Explanation, PredictiveWord, WeightedTerm
from ._ranking import Left as Left
from ._ranking import Outlook as Outlook
from ._references import Record, Reference
from ._registrations import REGISTER_ENTRY as REGISTER_ENTRY
from ._registrations import find_registrations as find_registrations
from ._spans import ELEMENT_NAMES, FINE_TYPES, Element, Span, TextField
from ._wildcards import expand_wildcards as expand_wildcards

__all__ = [
    "ELEMENT_NAMES",
    "FINE_TYPES",
    "RESOURCES",
    "Cancelled",
    "Criteria",
    "Decision",
    "Element",
    "Explanation",
    "PredictiveWord",
    "Progress",
    "Record",
    "Reference",
    "Span",
    "TextField",
    "UserError",
    "Verdict",
    "WeightedTerm",
    "no_progress",
    "replacing",
    "user_folder",
]
