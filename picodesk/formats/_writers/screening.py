"""What an export says about a record's screening. `_parsing.screening` reads it back."""

import json
from typing import Any

from picodesk.domain import Record, Stage

from .._common.votes import CONFLICT, KEYS, deciding, vote_json


def _unread_query(record: Record) -> str | None:
    standing = deciding(record.votes, Stage.ABSTRACT)
    return standing[-1].query if standing else None


def full_text_standing(record: Record) -> str | None:
    return CONFLICT if record.full_text_conflict else record.full_text.value if record.full_text else None


def screening_json(record: Record) -> dict[str, Any]:
    query = _unread_query(record)
    return {
        "decision": record.verdict.value if record.verdict else None,
        "reasons": list(record.reasons),
        "note": record.note,
        "tags": list(record.tags),
        "reviewer": record.reviewer,
        "decided_at": record.decided_at,
        "conflict": list(map(vote_json, record.conflict)),
        "excluded_unread": query is not None,
        "unread_query": query or "",
        "full_text": full_text_standing(record),
        "full_text_reason": record.full_text_reason,
        "votes": list(map(vote_json, record.votes)),
        "files": list(record.files),
        **{key: getattr(record, key) for key in KEYS},
    }


def our_keywords(record: Record) -> list[str]:
    """What a reference manager shows of the standing, and can sort by."""
    words = {
        "PicoDesk": CONFLICT if record.conflict else record.verdict,
        "PicoDesk excluded": None if _unread_query(record) is None else "unread",
        "PicoDesk full text": full_text_standing(record),
    }
    return [f"{name}: {word}" for name, word in words.items() if word]


def our_note(record: Record) -> str:
    screening = {**screening_json(record), "duplicate_of": record.duplicate_of}
    said = {key: value for key, value in screening.items() if value}
    return f"PicoDesk screening: {json.dumps(said, ensure_ascii=False)}" if said else ""
