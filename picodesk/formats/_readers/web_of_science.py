"""Web of Science's tagged plain text."""

import re
from collections.abc import Iterator

from .._common.lists import split_on
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import RecordBuilder, Strays, one_a_line, unwrap
from .._vendors.web_of_science import TAGS

_FIELD = re.compile(r"([A-Z][A-Z0-9])(?:\s|$|(?<=EF)(?=\ufeff?FN ))")
_SIGN = re.compile(r"^(?:FN .{0,100}\nVR \d|PT [A-Z] *\n+[A-Z][A-Z0-9] )", re.M)


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(_records(source), "wos-text", _interpret)


def _records(source: Source) -> Iterator[RawRecord | Skipped]:
    record = RecordBuilder()
    strays = Strays()
    # The last of FN and EF, which open and close the file.
    bracket = ""
    for number, line in enumerate(source.lines(), 1):
        found = _FIELD.match(line)
        if not found:
            record.continue_field(line)
            strays.add(number, line if bracket and not record.tags else "")
            continue
        if found[1] in ("FN", "EF"):
            bracket = found[1]
        if found[1] in ("PT", "ER", "EF"):
            yield from record.finish()
        if found[1] not in ("FN", "VR", "ER", "EF"):
            record.add(number, found[1], line[found.end() :])
    if record.tags or bracket == "FN":
        source.warn_of_a_cut(f"it has no closing {'ER' if record.tags else 'EF'} line")
    strays.report(source)
    yield from record.finish()


def _interpret(fields: Fields) -> Values:
    meant = by_meaning(by_tag(fields), TAGS)
    meant["abstract"] = [unwrap(text) for text in meant["abstract"]]
    for meaning in ("authors", "group_authors"):
        meant[meaning] = one_a_line(meant[meaning])
    for meaning in ("keywords", "publication_types"):
        meant[meaning] = [item for text in meant[meaning] for item in split_on(";", text)]
    return meant


WEB_OF_SCIENCE = Format(
    "wos-text",
    _SIGN,
    _read,
    r"\nPT ",
    opens=r"FN .{0,100}\nVR \d|PT [A-Z]\n[A-Z][A-Z0-9] ",
    closes=r"\nER\s",
    database="Web of Science",
)
