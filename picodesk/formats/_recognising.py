"""Tell a file's format by its content."""

import re
from collections.abc import Mapping

from picodesk.domain import UserError

from ._common.limits import entities_refused
from ._parsing.archives import names_inside
from ._parsing.format import ArchiveFormat, Format
from ._parsing.sources import Source
from ._readers import ARCHIVE_FORMATS, FORMATS
from ._tables import delimited, web_page, workbook
from ._tables.table import Table

_MARKUP = re.compile(r"\s*+<[?!a-zA-Z]")


def is_one_archive(names: list[str]) -> bool:
    return any(format.fits(names) for format in ARCHIVE_FORMATS)


def recognise(source: Source, mapping: Mapping[str, str]) -> Format | ArchiveFormat | list[Table]:
    if workbook.recognises(source.data):
        names = names_inside(source) if source.data.startswith(b"PK") else []
        if archive := next((format for format in ARCHIVE_FORMATS if format.fits(names)), None):
            return archive
        if tables := workbook.tables(source, mapping):
            return tables
        raise UserError(
            f"{source.name} has no sheet with a table. Put a row of column names above the references."
        )
    _check_is_text(source)
    head = source.head
    if _MARKUP.match(head) and "<!ENTITY" in head:
        raise entities_refused(source.name)
    # Any field can quote another format, so the sign that comes first decides, and a table's header is one.
    signs = [(found.start(), format) for format in FORMATS if (found := format.sign.search(head))]
    if signs:
        start, format = min(signs, key=lambda sign: (sign[0], sign[1].is_general))
        if _MARKUP.match(head) or not delimited.has_known_header(head[:start]):
            return format
    if _MARKUP.match(head):
        if tables := web_page.tables(source, mapping):
            return tables
        raise UserError(
            f"{source.name} is a web page, or XML of a kind that PicoDesk does not know, or "
            "holds no records. Export the references as RIS."
        )
    if not head.lstrip().startswith(("{", "[")) and (tables := delimited.tables(source, mapping)):
        return tables
    raise UserError(
        f"{source.name} is in no format that PicoDesk knows. Export the references as RIS, PubMed format, "
        "EndNote XML, BibTeX, or a table with a row of column names."
    )


def _check_is_text(source: Source) -> None:
    if source.data.startswith(b"%PDF"):
        raise UserError(
            f"{source.name} is a PDF, not an export of references. Attach it to its reference instead "
            "(on the command line: picodesk attach)."
        )
    if source.data.startswith(b"SQLite format 3"):
        raise UserError(
            f"{source.name} is a program's database, not an export. Export its references as RIS."
        )
    if not source.head.strip():
        raise UserError(f"{source.name} is empty. Export the references again.")
    if source.head.count("\0") > len(source.head) / 20:
        raise UserError(
            f"{source.name} is a binary file, or is not in {source.encoding}. "
            "Export the search as RIS, in UTF-8."
        )
