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
from .._vendors.embase import LABELS, LISTS

_NUMBER_LINE = re.compile(r"RECORD \d{1,9}\s*")
_OPENS = r"RECORD \d{1,9} *\n{1,3}(?:TITLE|AUTHOR NAMES) *\n"
_LABEL = re.compile(r"(?:AiP|[A-Z])[A-Z /()&-]{1,60}\s*")


def _read(source: Source) -> Iterator[Entry | Skipped]:
    # Its spreadsheets have the same fields, as columns.
    as_a_row = RowInterpreter(LABELS, guess_meanings(LABELS), ours=False)

    def interpret(fields: Fields) -> Values:
        return as_a_row(
            [(label, text.replace("\n", "; ") if label in LISTS else unwrap(text)) for label, text in fields]
        )

    records = labelled_records(source.lines(), _NUMBER_LINE, _LABEL, frozenset(LABELS))
    return entries(noting_a_cut(source, records), "embase-text", interpret)


EMBASE_TEXT = Format(
    "embase-text", re.compile(f"^{_OPENS}", re.M), _read, r"\nRECORD \d", _OPENS, database="Embase"
)
