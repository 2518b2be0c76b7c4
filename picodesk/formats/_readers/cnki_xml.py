"""The XML that CNKI writes for its E-Study and E-Learning programs (.eln, .es5)."""

import re
from collections.abc import Iterator

from .._contents import Entry, Skipped
from .._parsing import xml_records
from .._parsing.fields import entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._vendors import cnki

_SIGN = re.compile(r"<CNKINOTE[\s>]|<DATA>\s{0,99}<DataType>")
# The programs differ in what they call a record, so it is known by its first field.
_RECORD = re.compile(r"<(\w{1,40})(?:\s[^<>]{0,200})?>\s{0,99}<(?:DataType|Title)>", re.I)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    name = found[1] if (found := _RECORD.search(source.head)) else "DATA"
    return entries(xml_records.flat_records(source, name), "cnki-xml", cnki.interpret)


CNKI_XML = Format("cnki-xml", _SIGN, _read, "(?i)<DataType>", database="CNKI", counts_exactly=True)
