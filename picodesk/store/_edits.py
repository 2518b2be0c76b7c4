"""Keeps each reference's stored fields in step with the logged edits that are in effect.

An edit's event holds the fields `before` and `after` it, so the imported values are never lost.
"""

import json
from typing import Any

from sqlite_utils import Database

from picodesk.domain import Reference

EDIT = "edit"
_COLUMNS = ("title", "year", "doi", "pmid")
_COMPARED = (*_COLUMNS, "abstract", "authors", "journal", "volume", "issue", "pages", "keywords")
# A RIS export gives these under the tags of a RIS original, so an edited record must not pass for one.
_KEPT_FROM_RIS = frozenset({"journal", "year", "volume", "issue", "pages", "url", "pmid"})
_RIS, _EDITED_RIS = "ris", "ris, edited"


def apply_edits(database: Database, action_id: int) -> None:
    """For the references that this action edited, now that it has been done or undone."""
    sql = "SELECT DISTINCT ref_id FROM events WHERE action_id = ? AND kind = ?"
    for (ref_id,) in database.execute(sql, (action_id, EDIT)).fetchall():
        imported: dict[str, Any] = {}
        edited: dict[str, Any] = {}
        for data, state in database.execute(
            "SELECT data, state FROM events JOIN actions ON actions.id = action_id "
            "WHERE kind = ? AND ref_id = ? ORDER BY events.id",
            (EDIT, ref_id),
        ).fetchall():
            edit = json.loads(data)
            imported = edit["before"] | imported
            edited |= edit["after"] if state == "done" else {}
        _store(database, ref_id, action_id, imported, imported | edited)


def _store(
    database: Database, ref_id: int, action_id: int, imported: dict[str, Any], wanted: dict[str, Any]
) -> None:
    from picodesk.duplicates import completeness

    tables = "refs JOIN ref_details ON ref_id = id"
    sql = f"SELECT {', '.join(_COLUMNS)}, abstract, details FROM {tables} WHERE id = ?"
    # There is no row once the reference's import has been removed.
    for *columns, details in database.execute(sql, (ref_id,)).fetchall():
        old = dict(zip((*_COLUMNS, "abstract"), columns, strict=True)) | json.loads(details)
        new = old | wanted
        if new["original_format"] in (_RIS, _EDITED_RIS):
            differs = any(imported[name] != new[name] for name in _KEPT_FROM_RIS & wanted.keys())
            new["original_format"] = _EDITED_RIS if differs else _RIS
        # Never less than it was, or a correction could hide the record behind one of its duplicates.
        fullness = max(
            completeness(Reference(**{name: fields[name] for name in _COMPARED}))
            for fields in (old | imported, new)
        )
        has_new_text = (old["title"], old["abstract"]) != (new["title"], new["abstract"])
        values, abstract = [new.pop(name) for name in _COLUMNS], new.pop("abstract")
        database.execute(
            f"UPDATE refs SET {' = ?, '.join(_COLUMNS)} = ?, has_abstract = ?, completeness = ?, "
            "edited_by_action = max(edited_by_action + 1, ?) WHERE id = ?",
            (*values, bool(abstract), json.dumps(fullness), action_id, ref_id),
        )
        database.execute(
            "UPDATE ref_details SET abstract = ?, details = ? WHERE ref_id = ?",
            (abstract, json.dumps(new, ensure_ascii=False), ref_id),
        )
        parts = "'text', 'designs', 'spans'" if has_new_text else "'text', 'designs'"
        database.execute(f"DELETE FROM index_entries WHERE part IN ({parts}) AND ref_id = ?", (ref_id,))
        for table in ("designs", "taggings") if has_new_text else ("designs",):
            database.execute(f"DELETE FROM {table} WHERE ref_id = ?", (ref_id,))
