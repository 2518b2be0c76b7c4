"""The links to attached files that reference managers leave in their exports."""

import re

from picodesk.domain import Reference

from ._common.column_names import column_key
from ._common.lists import split_on

_ONE_A_LINE = frozenset({"L1", "L4", "%>", "urls/pdf-urls/url"})
_BIBTEX_FILE = re.compile(r"(?:[^;\\]|\\.?)++", re.S)
_BIBTEX_PART = re.compile(r":((?:[^:\\]|\\.?)*+)", re.S)


def file_links(reference: Reference) -> tuple[str, ...]:
    """Each as the export wrote it: a path, which may be relative, or a URL of any scheme."""
    links: list[str] = []
    for tag, value in reference.original:
        if tag in _ONE_A_LINE:
            links += split_on("\n", value)
        elif tag == "file" and reference.original_format == "bibtex":
            # Mendeley's way to write a backslash.
            links += map(_bibtex_path, _BIBTEX_FILE.findall(value.replace("$\\backslash$", "\\")))
        elif column_key(tag) == "fileattachments":
            links += split_on("; ", value)
    return tuple(dict.fromkeys(filter(None, links)))


def _bibtex_path(written: str) -> str:
    """Zotero, JabRef and Mendeley write description:path:type, and Better BibTeX the path alone."""
    written = written.strip()
    parts = _BIBTEX_PART.findall(f":{written}")
    path = ":".join(parts[1:-1]) if len(parts) > 2 else written
    return re.sub(r"\{\\([_&%#])\}|\\([\\:;_&%#{}$])", lambda escape: escape[1] or escape[2], path).strip()
