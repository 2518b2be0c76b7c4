"""The columns of a table that are about screening and not about the reference."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from .._common import own_table
from .._common.column_names import is_label
from .._common.lists import split_exactly
from .._common.values import safe
from .._parsing.markers import Marks, adopt_screening, parse_verdict

_UNDECIDED = frozenset({"", "-", "-1", "-1.0", "na", "n/a", "nan", "none", "null", "undecided", "unscreened"})
_ASREVIEW_NOTE = re.compile(r"asreview_notes?|exported_notes_\d+")
_ASREVIEW_TAG = "asreview_tag_"
_OUR_COLUMNS = ("decision", "reasons", "note", "tags", "reviewer", "decided_at", "conflict")


class DecisionColumns:
    def __init__(
        self,
        columns: Sequence[str],
        mapping: Mapping[str, str],
        meanings: Mapping[str, list[str]] | None = None,
    ) -> None:
        ours = own_table.is_ours(columns)
        self._known = {name: name for name in _OUR_COLUMNS if name in columns} if ours else _asreview(columns)
        chosen = {field: mapping[field] for field in ("decision", "reasons", "note") if field in mapping}
        self._columns = {field: column for field, column in (self._known | chosen).items() if column}
        if self._columns.get("decision") != self._known.get("decision"):
            self._columns.pop("conflict", None)
        read = {name for field, names in (meanings or {}).items() if field not in chosen for name in names}
        self._labels = [
            name
            for name in columns
            if name in self._columns.values()
            or (name not in read and (is_label(name) or (ours and name in own_table.SCREENING_COLUMNS)))
        ]
        self._shared = read.intersection(self._labels)
        self._not_understood: list[tuple[int, str]] = []

    def guessed(self) -> dict[str, list[str]]:
        return {field: [column] for field, column in self._known.items()}

    def take(self, cells: dict[str, str], line: int) -> Marks:
        """Removes the screening columns from `cells`."""
        labels = {name: safe(cells.get(name, "")) for name in self._labels}
        for name in labels.keys() - self._shared:
            cells.pop(name, None)
        marks = Marks(labels=labels)
        if self._columns:
            adopt_screening(self._screening(labels, line), marks)
        marks.tags += [
            name.removeprefix(_ASREVIEW_TAG)
            for name, cell in labels.items()
            if name.startswith(_ASREVIEW_TAG) and parse_verdict(cell) == "include"
        ]
        return marks

    def _screening(self, labels: dict[str, str], line: int) -> dict[str, Any]:
        said = {field: labels[column] for field, column in self._columns.items()}
        decision = said.get("decision", "").strip()
        if parse_verdict(decision) is None and decision.lower() not in _UNDECIDED:
            self._not_understood.append((line, decision))
        return said | {
            "reasons": split_exactly(said.get("reasons", "")),
            "tags": split_exactly(said.get("tags", "")),
            "conflict": _sides(said.get("conflict", "")),
        }

    def warnings(self, name: str) -> list[str]:
        if not self._not_understood:
            return []
        line, value = self._not_understood[0]
        return [
            f"{name}: {len(self._not_understood):,} of the cells in column '{self._columns['decision']}' "
            f"name no decision, first '{value[:40]}' on line {line}. Those records are left undecided. "
            "Write include, maybe or exclude, or 1 or 0."
        ]


def _asreview(columns: Sequence[str]) -> dict[str, str]:
    by_name = {name.lower(): name for name in columns}
    decision = by_name.get("asreview_label") or by_name.get("included")
    if decision is None:
        return {}
    notes = [name for name in columns if _ASREVIEW_NOTE.fullmatch(name)]
    found = {
        "decision": decision,
        "note": notes[-1] if notes else None,
        "reviewer": by_name.get("asreview_user_name"),
    }
    return {field: column for field, column in found.items() if column}


def _sides(text: str) -> object:
    try:
        return json.loads(text) if text else None
    except (ValueError, RecursionError):
        return None
