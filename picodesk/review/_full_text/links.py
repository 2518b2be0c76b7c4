"""Where a reference manager's export says its attached PDFs are."""

import re
from pathlib import Path
from urllib.parse import unquote

from picodesk.domain import Reference
from picodesk.formats import file_links

_ENDNOTE = "internal-pdf://"
_FILE_ADDRESS = re.compile(r"file:(?://(?:localhost)?(?=/)|//(?=[A-Za-z]:))?", re.IGNORECASE)
_OTHER_ADDRESS = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:")
_DRIVE = re.compile(r"^/(?=[A-Za-z]:)")


def pdf_links(reference: Reference) -> list[str]:
    # Most records have none, and this tells so quickly.
    if not any(".pdf" in value.lower() for _, value in reference.original):
        return []
    return list(filter(_is_local_pdf_link, file_links(reference)))


def _is_local_pdf_link(link: str) -> bool:
    """Web addresses and network shares are never followed: the application stays offline."""
    path = _path_of(link)
    return (
        path.lower().endswith(".pdf")
        and not _OTHER_ADDRESS.match(path)
        and not unquote(path).startswith("//")
    )


def locate(link: str, export: Path) -> Path | None:
    """The file that a local link means, if it is there."""
    written, folder = _path_of(link), export.parent
    folders = [folder]
    if link.lower().startswith(_ENDNOTE):
        # EndNote's links start from the PDF folder of its library, and do not say where that is.
        folders += [
            folder / "PDF",
            *sorted(folder.glob("*.Data/PDF")),
            *sorted(folder.glob("*.enlp/*.Data/PDF")),
        ]
    for path in (start / name for name in (written, unquote(written)) for start in folders):
        try:
            if path.is_file():
                return path
        except (OSError, ValueError):
            continue
    return None


def link_name(link: str) -> str:
    return unquote(_path_of(link)).rpartition("/")[2]


def _path_of(link: str) -> str:
    link = link.strip().replace("\\", "/")
    if link.lower().startswith(_ENDNOTE):
        return link[len(_ENDNOTE) :]
    if address := _FILE_ADDRESS.match(link):
        return _DRIVE.sub("", link[address.end() :])
    return link
