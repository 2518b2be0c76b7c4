"""The XML of the WHO's International Clinical Trials Registry Platform."""

import re
from collections.abc import Iterator

from .._common.column_names import column_key
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing import xml_records
from .._parsing.fields import Values, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._vendors.ictrp import trial_values

_SIGN = re.compile(
    r"<Trials_downloaded_from_ICTRP[\s>]|<Trial>\s{0,99}<(?:TrialID|Export_date|Internal_Number)>"
)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(xml_records.flat_records(source, "Trial"), "ictrp-xml", _interpret)


def _interpret(fields: Fields) -> Values:
    by_key = by_tag([(column_key(tag), text) for tag, text in fields])
    return trial_values(lambda key: "\n".join(by_key.get(key, ())))


ICTRP_XML = Format("ictrp-xml", _SIGN, _read, "</Trial>", database="WHO ICTRP")
