"""Which references are the same publication."""

from ._differences import ComparedField as ComparedField
from ._differences import Side as Side
from ._differences import compare as compare
from ._groups import Matches, Suggestion, completeness, find_duplicates

__all__ = ["Matches", "Suggestion", "completeness", "find_duplicates"]
