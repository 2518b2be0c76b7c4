"""What the formats with one tagged field a line have in common."""

import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import chain, groupby, pairwise

from .._common.limits import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG
from .._common.values import Fields
from .._contents import Skipped
from .fields import RawRecord
from .sources import Source

_HEADING = re.compile(r"[A-Z][\w ()/&,-]{2,40}:")
_ABSTRACT_TAG = re.compile(r"AB|%X|Abstract|ABSTRACT|Summary-.*")
_WIDEST_WRAPPED_LINE = 100
_MOST_WORDS_IN_A_PHRASE = 15


class RecordBuilder:
    """Gathers the lines of one record after another."""

    def __init__(self) -> None:
        self.tags: set[str] = set()
        self.first_tag = ""
        self._line = 0
        self._length = 0
        self._fields: Fields = []
        self._continued: dict[int, list[str]] = {}

    def add(self, line: int, tag: str, value: str) -> None:
        if not self._fields:
            self._line, self.first_tag = line, tag
        self.tags.add(tag)
        if self._length <= MAX_RECORD_CHARACTERS:
            self._length += len(tag) + len(value)
            self._fields.append((sys.intern(tag), value.strip()))

    def continue_field(self, text: str) -> None:
        """Text outside any record is dropped."""
        if self._fields and self._length <= MAX_RECORD_CHARACTERS and (text := text.strip()):
            self._length += len(text)
            self._continued.setdefault(len(self._fields) - 1, []).append(text)

    def finish(self) -> Iterator[RawRecord | Skipped]:
        fields, length = self._fields, self._length
        for position, lines in self._continued.items():
            tag, value = fields[position]
            fields[position] = (tag, "\n".join([value, *lines]).lstrip())
        self.tags, self._fields, self._continued, self._length = set(), [], {}, 0
        if length > MAX_RECORD_CHARACTERS:
            yield Skipped(self._line, RECORD_TOO_LONG)
        elif fields:
            yield RawRecord(self._line, fields)


class Strays:
    """Text after a record's end that belongs to no record."""

    def __init__(self) -> None:
        self._first_line = 0
        self._length = 0

    def add(self, line: int, text: str) -> None:
        if text := text.strip():
            self._first_line = self._first_line or line
            self._length += len(text)

    def report(self, source: Source) -> None:
        if self._length > _WIDEST_WRAPPED_LINE:
            source.warnings.append(
                f"{source.name} has text outside its records, first on line "
                f"{source.lines_before + self._first_line}, which was not read."
            )


def noting_a_cut(source: Source, records: Iterable[RawRecord | Skipped]) -> Iterator[RawRecord | Skipped]:
    """For formats that mark no end: a file that stops inside a line, and in an unusual place, was cut."""
    closing_tags: set[str] = set()
    last: Fields = []
    for record in records:
        closing_tags.update(tag for tag, _ in last[-1:])
        last = record.fields if isinstance(record, RawRecord) else []
        yield record
    if last and source.ends_inside_a_line():
        tag, value = last[-1]
        is_prose = value.count(" ") > _MOST_WORDS_IN_A_PHRASE or _ABSTRACT_TAG.fullmatch(tag)
        in_a_sentence = is_prose and not value.endswith((*".?!)]。",))
        if in_a_sentence or (closing_tags and tag not in closing_tags):
            source.warn_of_a_cut("it stops in the middle of its last record")


def tagged_records(
    lines: Iterable[str], field: re.Pattern[str], begins_record: Callable[[str, set[str], bool], bool]
) -> Iterator[RawRecord | Skipped]:
    """`begins_record` is given a line's tag, the tags so far, and whether a blank line came before."""
    record = RecordBuilder()
    after_blank = False
    for number, line in enumerate(lines, 1):
        if found := field.match(line):
            if begins_record(found[1], record.tags, after_blank):
                yield from record.finish()
            record.add(number, found[1], line[found.end() :])
        elif (
            not after_blank
            or line[:1].isspace()
            or len(line) > _WIDEST_WRAPPED_LINE
            or line.rstrip()[-1:] == "."
        ):
            # What stands apart, short and unfinished, is a heading between records.
            record.continue_field(line)
        after_blank = not line.strip()
    yield from record.finish()


def labelled_records(
    lines: Iterable[str], number_line: re.Pattern[str], label: re.Pattern[str], known: Container[str]
) -> Iterator[RawRecord | Skipped]:
    """Each record follows a line with its number, and each field's text a line with its label.

    A wrapped line can look like a label, so one that is not `known` counts only above indented text.
    """
    record = RecordBuilder()
    has_begun = False
    filled = ((number, line) for number, line in enumerate(lines, 1) if line != "\n")
    for (number, line), (_, below) in pairwise(chain(filled, [(0, "")])):
        if number_line.fullmatch(line):
            has_begun = True
            yield from record.finish()
        elif has_begun and line.startswith("Link to the "):
            name, _, link = line.partition(": ")
            record.add(number, name.strip(": \n"), link)
        elif has_begun and label.fullmatch(line) and (below[:1].isspace() or line.strip() in known):
            record.add(number, line.strip(), "")
        else:
            record.continue_field(line)
    yield from record.finish()


def unwrap(text: str) -> str:
    """Join lines that were only wrapped, and keep the breaks between paragraphs."""
    if "\n" not in text:
        return text
    lines = text.split("\n")
    wrapped = max(map(len, lines)) <= _WIDEST_WRAPPED_LINE
    pieces = [lines[0]]
    for line in lines[1:]:
        closed = pieces[-1].endswith((".", "!", "?", ":", ")", "]"))
        opens = _HEADING.match(line) if wrapped else not line[:1].islower()
        pieces += ["\n" if closed and opens else " ", line]
    return "".join(pieces)


def one_a_line(values: Iterable[str]) -> list[str]:
    return [line for value in values for line in value.split("\n")]


def paragraphs(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """The runs of lines between blank ones, each with the number of its first."""
    for is_filled, run in groupby(enumerate(map(str.strip, lines), 1), key=lambda line: bool(line[1])):
        if is_filled:
            numbered = list(run)
            yield numbered[0][0], [text for _, text in numbered]
