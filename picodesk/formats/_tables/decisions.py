"""The columns of a table that are about screening and not about the reference."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from picodesk.domain import Verdict

from .._common import own_table
from .._common.characters import safe
from .._common.column_names import column_key, is_label
from .._common.lists import split_exactly
from .._common.votes import CONFLICT, KEYS
from .._parsing.screening import Marks, adopt_screening, parse_full_text_verdict, parse_verdict

_UNDECIDED = frozenset(
    {"", "-", "-1", "-1.0", "na", "n/a", "nan", "none", "null", "undecided", "unscreened", CONFLICT}
)
_REMEDIES = {
    "decision": "Those records are left undecided. Write include, maybe or exclude, or 1 or 0.",
    "full_text": "Write include, exclude, awaiting classification, ongoing or not retrieved.",
}
_TICKS = ("x", "✓", "✔")
_DECISION_NAMES = frozenset({"decision", "verdict", "finaldecision", "screeningdecision"})
_SCREENING_NAME = re.compile(r"keep|eligib|reject|screen|relevan|consensus|title|abstract|full.?text", re.I)
_NEGATIVE = re.compile(
    r"(?<![a-z])(?:excl|reject|irrelevant|ineligible|remove|drop|discard|omit"
    r"|no[nt][ _-]?(?:incl|relevant|eligible))",
    re.I,
)
_POSITIVE = re.compile(r"incl|accept|keep|relevant|eligible", re.I)
# "o" is not yet labelled, and "x" a conflict.
_ABSTRACKR = {"1": "include", "0": "maybe", "-1": "exclude", "x": "maybe", "o": "undecided"}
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
        first_cells: Mapping[str, list[str]],
        mapping: Mapping[str, str],
        meanings: Mapping[str, list[str]] | None = None,
    ) -> None:
        """`first_cells` has those of each column."""
        columns = list(first_cells)
        ours = own_table.is_ours(columns)
        self._known = (
            {name: name for name in _OUR_COLUMNS if name in columns} if ours else _known(first_cells)
        )
        chosen = {field: mapping[field] for field in ("decision", "reasons", "note") if field in mapping}
        self._columns = {field: column for field, column in (self._known | chosen).items() if column}
        if self._columns.get("decision") != self._known.get("decision"):
            for field in _BESIDE_OUR_DECISION:
                self._columns.pop(field, None)
        read = {name for field, names in (meanings or {}).items() if field not in chosen for name in names}
        verdicts = [name for name in columns if name not in read and _is_of_verdicts(name, first_cells[name])]
        self._labels = [
            name
            for name in columns
            if name in self._columns.values()
            or name in verdicts
            or (name not in read and (is_label(name) or (ours and name in own_table.SCREENING_COLUMNS)))
        ]
        self._shared = read.intersection(self._labels)
        self._unread = [] if ours or "decision" in self._columns or "decision" in mapping else verdicts
        self._reading = _reading(self._columns.get("decision", ""), columns)
        self._was_reworded = False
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
        if word := self._reading.get(said.get("decision", "").strip().lower()):
            said["decision"], self._was_reworded = word, True
        for field, parse in (("decision", parse_verdict), ("full_text", parse_full_text_verdict)):
            cell = said.get(field, "").strip()
            if parse(cell) is None and cell.lower() not in _UNDECIDED:
                self._not_understood.setdefault(field, []).append((line, cell))
        lists = {field: split_exactly(said[field]) for field in ("reasons", "tags", "files") if field in said}
        votes = {field: _sides(said.get(field, "")) for field in own_table.VOTE_COLUMNS}
        self._damaged += [
            line for field, listed in votes.items() if said.get(field, "").strip() and listed is None
        ]
        is_unread = parse_verdict(said.get("excluded_unread", "")) is Verdict.INCLUDE
        return said | lists | votes | {"excluded_unread": is_unread}

    def warnings(self, name: str) -> list[str]:
        warnings = [
            f"{name}: {len(cells):,} of the cells in column '{self._columns[field]}' name no decision, "
            f"first '{cells[0][1][:40]}' on line {cells[0][0]}. {_REMEDIES[field]}"
            for field, cells in self._not_understood.items()
        ]
        if self._was_reworded and self._reading is not _ABSTRACKR:
            yes, no = self._reading["yes"], self._reading["no"]
            warnings.append(
                f"{name}: in column '{self._columns['decision']}', Yes and 1 were read as {yes}, "
                f"and No and 0 as {no}."
            )
        if self._unread:
            listed = ", ".join(f"'{column}'" for column in self._unread[:5])
            warnings.append(
                f"{name} seems to hold decisions in {listed}, which were not read as such. "
                "To adopt them, say which column is the decision."
            )
        if self._damaged:
            warnings.append(
                f"{name}: the reviewers' votes are damaged in {len(self._damaged):,} cells, first on line "
                f"{self._damaged[0]}. Only the decision of those records was read."
            )
        return warnings


def holds_verdicts(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell.lower() not in _UNDECIDED]
    return bool(filled) and all(parse_verdict(cell) or cell.lower() in _TICKS for cell in filled)


def _is_of_verdicts(name: str, cells: Sequence[str]) -> bool:
    """Yes and No answer many a question, so then the name must be about screening."""
    return holds_verdicts(cells) and bool(
        is_label(name) or _SCREENING_NAME.search(name) or any("clude" in cell.lower() for cell in cells)
    )


def _reading(name: str, columns: Sequence[str]) -> Mapping[str, str]:
    """The verdicts for the answers whose meaning depends on the question that the column's name asks."""
    if name == "consensus" and "(internal) id" in columns:
        return _ABSTRACKR
    negative = _NEGATIVE.search(name)
    if not negative:
        return {}
    # "Include/exclude" asks the first.
    yes, no = ("include", "exclude") if _POSITIVE.search(name[: negative.start()]) else ("exclude", "include")
    return dict.fromkeys(("yes", "y", "true", "1", "1.0", *_TICKS), yes) | dict.fromkeys(
        ("no", "n", "false", "0", "0.0"), no
    )


def _known(first_cells: Mapping[str, list[str]]) -> dict[str, str]:
    if "(internal) id" in first_cells and "consensus" in first_cells:
        return {"decision": "consensus"}
    named = [name for name in first_cells if column_key(name) in _DECISION_NAMES]
    if len(named) == 1 and any(map(parse_verdict, first_cells[named[0]])):
        return _asreview(list(first_cells)) or {"decision": named[0]}
    return _asreview(list(first_cells))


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
