"""A reference as the texts of a form, and back."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from picodesk.domain import Reference, UserError

from .._state.typed import storable

FIELDS = {
    "title": "Title",
    "authors": "Authors",
    "journal": "Journal",
    "year": "Year",
    "volume": "Volume",
    "issue": "Issue",
    "pages": "Pages",
    "doi": "DOI",
    "pmid": "PMID",
    "url": "Web page",
    "keywords": "Keywords",
    "abstract": "Abstract",
}


def texts_of(reference: Reference) -> dict[str, str]:
    values = {name: getattr(reference, name) for name in FIELDS}
    return {name: "; ".join(v) if isinstance(v, tuple) else str(v or "") for name, v in values.items()}


def with_texts(
    reference: Reference, texts: Mapping[str, str], imported: Reference | None = None
) -> Reference:
    """A text that reads as its field does now, or did when `imported`, stands for exactly that value."""
    values: dict[str, Any] = {}
    known = [(each, texts_of(each)) for each in (reference, imported) if each]
    for name, text in texts.items():
        same = [getattr(each, name) for each, shown in known if shown[name] == text]
        values[name] = same[0] if same else _read(name, storable(text, f"The {FIELDS[name].lower()}"))
    return replace(reference, **values)


def _read(name: str, text: str) -> object:
    from picodesk.formats import find_doi, find_pmid, split_authors

    line = " ".join(text.split())
    match name:
        case "abstract":
            return text
        case "authors":
            names = text.replace("\n", ";").split(";") if re.search("[;\n]", text) else split_authors(line)
            return tuple(filter(None, (" ".join(each.split()) for each in names)))
        case "keywords":
            return tuple(filter(None, map(str.strip, re.split("[;\n]", text))))
        case "year" | "doi" | "pmid" if not line:
            return None
        case "year":
            return int(
                _required(re.fullmatch("[12][0-9]{3}", line) and line, "A year has four digits", "2019")
            )
        case "doi":
            return _required(find_doi([line]), "A DOI starts with 10", "10.1136/bmj.n71")
        case "pmid":
            number = re.sub(r"(?i)^pmid:? ?", "", line)
            return _required(find_pmid([number], [line]), "A PMID is a whole number", "33782057")
    return line


def _required(value: str | None, rule: str, example: str) -> str:
    if not value:
        raise UserError(f"{rule}, as in {example}. Correct it, or leave it empty.")
    return value
