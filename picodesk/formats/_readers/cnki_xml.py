"""The XML that CNKI writes for its E-Study and E-Learning programs (.eln)."""

import re
from collections.abc import Iterator

from .._contents import Entry, Skipped
from .._parsing import xml_records
from .._parsing.fields import entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._vendors import cnki


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(xml_records.flat_records(source, "DATA"), "cnki-xml", cnki.interpret)


CNKI_XML = Format("cnki-xml", re.compile(r"<DATA>\s{0,99}<DataType>"), _read, "</DATA>", database="CNKI")
