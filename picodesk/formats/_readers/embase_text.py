"""Embase.com's plain text: "RECORD 1", and each field's name in capitals with its text indented below."""

import re
from collections.abc import Iterator

from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import Values, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import labelled_records, noting_a_cut, unwrap
from .._tables.cells import RowInterpreter
from .._tables.columns import guess_meanings

_NUMBER_LINE = re.compile(r"RECORD \d{1,9}\s*")
_OPENS = r"RECORD \d{1,9} *\n{1,3}TITLE *\n"
_LABEL = re.compile(r"[A-Z][A-Z /()&-]{1,60}\s*")
# Its spreadsheets have the same fields, as columns.
_COLUMNS = (
    *("TITLE", "ORIGINAL (NON-ENGLISH) TITLE", "AUTHOR NAMES", "SOURCE", "SOURCE TITLE", "PUBLICATION YEAR"),
    *(
        "VOLUME",
        "ISSUE",
        "FIRST PAGE",
        "LAST PAGE",
        "PUBLICATION TYPE",
        "ISSN",
        "ABSTRACT",
        "AUTHOR KEYWORDS",
    ),
    *(
        "EMTREE DRUG INDEX TERMS",
        "EMTREE MEDICAL INDEX TERMS",
        "ARTICLE LANGUAGE",
        "MEDLINE PMID",
        "PUI",
        "DOI",
    ),
    "EMBASE LINK",
)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    as_a_row = RowInterpreter(_COLUMNS, guess_meanings(_COLUMNS), ours=False)

    def interpret(fields: Fields) -> Values:
        return as_a_row(
            [
                (label, text.replace("\n", "; ") if "TERMS" in label else unwrap(text))
                for label, text in fields
            ]
        )

    records = labelled_records(source.lines(), _NUMBER_LINE, _LABEL)
    return entries(noting_a_cut(source, records), "embase-text", interpret)


EMBASE_TEXT = Format(
    "embase-text", re.compile(f"^{_OPENS}", re.M), _read, r"\nRECORD \d", _OPENS, database="Embase"
)
