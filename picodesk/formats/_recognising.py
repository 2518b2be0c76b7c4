"""Tell a file's format by its content."""

import re
from collections.abc import Mapping

from picodesk.domain import UserError

from ._common.limits import entities_refused
from ._parsing.format import Format
from ._parsing.sources import Source
from ._readers import FORMATS
from ._tables import delimited, workbook
from ._tables.table import Table

_MARKUP = re.compile(r"\s*+<[?!a-zA-Z]")


def recognise(source: Source, mapping: Mapping[str, str]) -> Format | list[Table]:
    if workbook.recognises(source.data):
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
    signs = {found.start(): format for format in FORMATS if (found := format.sign.search(head))}
    if signs and not delimited.has_known_header(head[: min(signs)]):
        return signs[min(signs)]
    if _MARKUP.match(head):
        raise UserError(
            f"{source.name} is a web page, or XML that is neither PubMed's nor EndNote's, or holds no "
            "records. Export the references as RIS."
        )
    if not head.lstrip().startswith(("{", "[")) and (tables := delimited.tables(source, mapping)):
        return tables
    raise UserError(
        f"{source.name} is in no format that PicoDesk knows. Export the references as RIS, PubMed format, "
        "EndNote XML, BibTeX, or a table with a row of column names."
    )


def _check_is_text(source: Source) -> None:
    if source.data.startswith(b"%PDF"):
        raise UserError(f"{source.name} is a PDF, not an export of references. Export the search as RIS.")
    if not source.head.strip():
        raise UserError(f"{source.name} is empty. Export the references again.")
    if source.head.count("\0") > len(source.head) / 20:
        raise UserError(
            f"{source.name} is a binary file, or UTF-16 without a byte order mark. "
            "Export the search as RIS, in UTF-8."
        )
