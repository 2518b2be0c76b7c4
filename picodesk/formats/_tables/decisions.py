"""The columns of a table that are about screening and not about the reference."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from picodesk.domain import Verdict

from .._common import own_table
from .._common.column_names import is_label
from .._common.lists import split_exactly
from .._common.values import safe
from .._common.votes import CONFLICT, KEYS
from .._parsing.screening import Marks, adopt_screening, parse_full_text_verdict, parse_verdict

_UNDECIDED = frozenset(
    {"", "-", "-1", "-1.0", "na", "n/a", "nan", "none", "null", "undecided", "unscreened", CONFLICT}
)
_REMEDIES = {
    "decision": "Those records are left undecided. Write include, maybe or exclude, or 1 or 0.",
    "full_text": "Write include, exclude, awaiting classification, ongoing or not retrieved.",
}
_ASREVIEW_NOTE = re.compile(r"asreview_notes?|exported_notes_\d+")
_ASREVIEW_TAG = "asreview_tag_"
_BESIDE_OUR_DECISION = (
    "conflict",
    "votes",
    "excluded_unread",
    "unread_query",
    "full_text",
    "full_text_reason",
)
_OUR_COLUMNS = (
    *("decision", "reasons", "note", "tags", "reviewer", "decided_at", "files"),
    *(*_BESIDE_OUR_DECISION, *KEYS),
)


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
            for field in _BESIDE_OUR_DECISION:
                self._columns.pop(field, None)
        read = {name for field, names in (meanings or {}).items() if field not in chosen for name in names}
        self._labels = [
            name
            for name in columns
            if name in self._columns.values()
            or (name not in read and (is_label(name) or (ours and name in own_table.SCREENING_COLUMNS)))
        ]
        self._shared = read.intersection(self._labels)
        # By field: each line, and its cell.
        self._not_understood: dict[str, list[tuple[int, str]]] = {}
        self._damaged: list[int] = []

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
        for field, parse in (("decision", parse_verdict), ("full_text", parse_full_text_verdict)):
            cell = said.get(field, "").strip()
            if parse(cell) is None and cell.lower() not in _UNDECIDED:
                self._not_understood.setdefault(field, []).append((line, cell))
        lists = {field: split_exactly(said[field]) for field in ("reasons", "tags", "files") if field in said}
        votes = {field: _sides(said.get(field, "")) for field in own_table.VOTE_COLUMNS}
        self._damaged += [line for field, listed in votes.items() if said.get(field) and listed is None]
        is_unread = parse_verdict(said.get("excluded_unread", "")) is Verdict.INCLUDE
        return said | lists | votes | {"excluded_unread": is_unread}

    def warnings(self, name: str) -> list[str]:
        warnings = [
            f"{name}: {len(cells):,} of the cells in column '{self._columns[field]}' name no decision, "
            f"first '{cells[0][1][:40]}' on line {cells[0][0]}. {_REMEDIES[field]}"
            for field, cells in self._not_understood.items()
        ]
        if self._damaged:
            warnings.append(
                f"{name}: the reviewers' votes are damaged in {len(self._damaged):,} cells, first on line "
                f"{self._damaged[0]}. Only the decision of those records was read."
            )
        return warnings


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
