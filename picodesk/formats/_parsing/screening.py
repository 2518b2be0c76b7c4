"""What a record says about its screening, and how our own exports say it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from picodesk.domain import Decision, FullTextVerdict, Reference, Stage, Verdict

from .._common.characters import safe
from .._common.column_names import column_key
from .._common.votes import KEYS, deciding
from .._contents import Entry

_VERDICTS = {
    word: verdict
    for verdict, words in {
        Verdict.INCLUDE: "include included in yes y true 1 1.0 relevant accept accepted eligible",
        Verdict.MAYBE: "maybe unsure unclear uncertain ?",
        Verdict.EXCLUDE: "exclude excluded out no n false 0 0.0 irrelevant reject rejected ineligible",
    }.items()
    for word in words.split()
}
_FULL_TEXT_VERDICTS = {column_key(verdict): verdict for verdict in FullTextVerdict} | {
    "awaiting": FullTextVerdict.AWAITING,
    **{word: FullTextVerdict(verdict) for word, verdict in _VERDICTS.items() if verdict is not Verdict.MAYBE},
}


@dataclass(slots=True)
class Marks:
    """What one record says about its screening."""

    votes: list[Decision] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)
    files: tuple[str, ...] = ()

    def entry(self, reference: Reference) -> Entry:
        return Entry(
            reference,
            tuple(deciding(self.votes, Stage.ABSTRACT)),
            "\n".join(self.notes),
            tuple(self.tags),
            self.labels,
            tuple(self.votes),
            files=self.files,
            **self.keys,
        )


def parse_verdict(text: str) -> Verdict | None:
    return _VERDICTS.get(text.strip().lower())


def parse_full_text_verdict(text: str) -> FullTextVerdict | None:
    return _FULL_TEXT_VERDICTS.get(text.strip().lower()) or _FULL_TEXT_VERDICTS.get(column_key(text))


def adopt_screening(screening: Mapping[str, Any], marks: Marks) -> None:
    """Reads what `_writers.screening` wrote, which may have been edited since."""
    listed = _votes(screening.get("votes"))
    first = _first_stage(screening, [vote for vote in listed if vote.stage is Stage.ABSTRACT])
    marks.votes += first
    marks.votes += _full_text(screening, [vote for vote in listed if vote.stage is Stage.FULL_TEXT], first)
    if (note := _text(screening.get("note"))).strip():
        marks.notes.append(note)
    marks.tags += texts(screening.get("tags"))
    marks.files += texts(screening.get("files"))
    marks.keys |= {key: value for key in KEYS if (value := _text(screening.get(key)).strip())}


def _first_stage(screening: Mapping[str, Any], votes: list[Decision]) -> list[Decision]:
    stated = _vote({**screening, "stage": Stage.ABSTRACT})
    if not votes:
        # A conflict is exported as Maybe. Any other verdict beside it was typed in since.
        if (sides := _votes(screening.get("conflict"))) and (not stated or stated.verdict is Verdict.MAYBE):
            return sides
        # Those who agree share the reviewer's cell.
        return [replace(stated, reviewer=name) for name in stated.reviewer.split("; ")] if stated else []
    if _differ(votes, Stage.ABSTRACT) and (not stated or stated.verdict is Verdict.MAYBE):
        return votes
    if not stated:
        return []
    if len(votes) == 1 and "reviewer" in screening and votes[0].verdict is stated.verdict:
        votes = [replace(votes[0], reviewer=stated.reviewer)]
    return _as_stated(votes, stated, has_reasons="reasons" in screening)


def _full_text(screening: Mapping[str, Any], votes: list[Decision], first: list[Decision]) -> list[Decision]:
    if verdict := parse_full_text_verdict(_text(screening.get("full_text"))):
        reasons = texts([_text(screening.get("full_text_reason")).strip()])
        stated = Decision(verdict, reasons=reasons, stage=Stage.FULL_TEXT)
        # The cell holds the main reason alone, so any that a vote gave is no edit.
        is_new = not {*reasons} <= {reason for vote in votes for reason in vote.reasons}
        return _as_stated(votes, stated, has_reasons=is_new) if votes else [stated]
    is_sought = any(vote.verdict is not Verdict.EXCLUDE for vote in deciding(first, Stage.ABSTRACT))
    was_cleared = screening.get("full_text") == "" and is_sought and not _differ(votes, Stage.FULL_TEXT)
    return [] if was_cleared else votes


def _differ(votes: list[Decision], stage: Stage) -> bool:
    return len({vote.verdict for vote in deciding(votes, stage)}) > 1


def _as_stated(votes: list[Decision], stated: Decision, *, has_reasons: bool) -> list[Decision]:
    """A verdict that was typed over replaces a lone vote, and settles several. Who typed it is unknown."""
    standing = deciding(votes, stated.stage)
    if any(vote.verdict is not stated.verdict for vote in standing):
        is_lone = len(votes) == 1
        # Reasons that were left beside the new verdict belong to the old one.
        old = {reason for vote in standing if vote.verdict is not stated.verdict for reason in vote.reasons}
        reasons = tuple(reason for reason in stated.reasons if reason not in old)
        typed = Decision(stated.verdict, reasons=reasons, stage=stated.stage, settles=not is_lone)
        return [replace(typed, reviewer=votes[0].reviewer)] if is_lone else [*votes, typed]
    if has_reasons and {*stated.reasons} != {reason for vote in standing for reason in vote.reasons}:
        edited = set(standing)
        return [replace(vote, reasons=stated.reasons) if vote in edited else vote for vote in votes]
    return votes


def _votes(listed: object) -> list[Decision]:
    sides = listed if isinstance(listed, list) else []
    return [vote for side in sides if isinstance(side, dict) and (vote := _vote(side))]


def _vote(said: Mapping[str, Any]) -> Decision | None:
    stage = Stage.FULL_TEXT if said.get("stage") == Stage.FULL_TEXT else Stage.ABSTRACT
    word = _text(said.get("decision"))
    verdict = parse_verdict(word) if stage is Stage.ABSTRACT else parse_full_text_verdict(word)
    if verdict is None:
        return None
    is_unread = verdict is Verdict.EXCLUDE and said.get("excluded_unread") is True
    spared = said.get("matches_spared")
    return Decision(
        verdict,
        _text(said.get("reviewer")).strip(),
        texts(said.get("reasons")),
        utc(_text(said.get("decided_at"))),
        stage,
        said.get("settles") is True,
        _text(said.get("unread_query")) if is_unread else None,
        _text(said.get("expanded_query")),
        spared if type(spared) is int and spared > 0 else 0,
    )


def _text(value: object) -> str:
    return safe(value) if isinstance(value, str) else ""


def utc(text: str) -> str:
    """A time that a spreadsheet has respelt, such as 01/02/2024, cannot be trusted and is dropped."""
    try:
        time = datetime.fromisoformat(text.strip())
        time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return ""
    return time.isoformat()


def texts(values: object) -> tuple[str, ...]:
    return tuple(filter(None, map(_text, values))) if isinstance(values, list) else ()
