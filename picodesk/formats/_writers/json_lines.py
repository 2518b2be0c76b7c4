"""JSON Lines out: one record a line."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from picodesk.domain import Record

from .screening import full_text_standing, screening_json

_DETAILS = ("volume", "issue", "pages", "publication_types", "language", "url")
# JSON allows these raw, but some readers split lines at the first three, and UTF-8 cannot hold the rest.
_NEEDS_ESCAPE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


def record_json(record: Record) -> dict[str, Any]:
    reference = record.reference
    return {
        "id": record.id,
        "title": reference.title,
        "abstract": reference.abstract,
        "authors": list(reference.authors),
        "year": reference.year,
        "journal": reference.journal,
        "doi": reference.doi,
        "pmid": reference.pmid,
        "keywords": list(reference.keywords),
        "duplicate_of": record.duplicate_of,
        "decision": record.verdict.value if record.verdict else None,
        "reasons": list(record.reasons),
        "note": record.note,
        "score": record.score,
        "study_types": dict(record.study_types),
        "registration": reference.registration or None,
        "files": list(record.files),
        "full_text": full_text_standing(record),
        "spans": [
            {"field": s.field, "start": s.start, "end": s.end, "element": s.element.value, "type": s.type}
            for s in record.spans
        ],
    }


def write(path: Path, records: Iterable[Record]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for record in records:
            whole = record_json(record) | screening_json(record) | {"source": record.source}
            for key in (*_DETAILS, "identifiers", "original_format", "original"):
                whole[key] = getattr(record.reference, key)
            line = json.dumps(whole, ensure_ascii=False)
            file.write(_NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n")
