"""What an export says about a record's screening."""

import json
from typing import Any

from picodesk.domain import Record


def screening_json(record: Record) -> dict[str, Any]:
    """What every export says about a record's screening. `adopt_screening` reads it back."""
    return {
        "decision": record.verdict.value if record.verdict else None,
        "reasons": list(record.reasons),
        "note": record.note,
        "tags": list(record.tags),
        "reviewer": record.reviewer,
        "decided_at": record.decided_at,
        "conflict": [
            {
                "decision": d.verdict.value,
                "reviewer": d.reviewer,
                "reasons": list(d.reasons),
                "decided_at": d.time,
            }
            for d in record.conflict
        ],
    }


def our_keyword(record: Record) -> str:
    return f"PicoDesk: {'conflict' if record.conflict else record.verdict}" if record.verdict else ""


def our_note(record: Record) -> str:
    screening = {**screening_json(record), "duplicate_of": record.duplicate_of}
    said = {key: value for key, value in screening.items() if value}
    return f"PicoDesk screening: {json.dumps(said, ensure_ascii=False)}" if said else ""
