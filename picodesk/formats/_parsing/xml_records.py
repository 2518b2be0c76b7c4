"""Records out of an XML file, each parsed alone.

A fault then costs one record, memory stays small, and the parser never sees a DTD, so that it can neither
fetch nor expand anything.
"""

import html.entities
import re
import sys
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from .._common.characters import safe
from .._common.limits import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG, entities_refused
from .._contents import Skipped
from .fields import Fields, RawRecord
from .sources import Source

_CHUNK = 1 << 20
_LONGEST_TAG = 100
_DEEPEST_PATH = 12
_INLINE = frozenset({"br", "i", "b", "sup", "sub"})
_ROOT = re.compile(r"<([A-Za-z][\w.-]{0,99})[\s>]")
# Undeclared prefixes (MathML's is declared outside the record), HTML's entities, bare ampersands and the
# references to control characters that EndNote writes.
_ILL_FORMED = re.compile(
    r"(?<=<)(?P<slash>/?)\w{1,9}:|\s(?!xml)\w{1,9}:[\w-]{1,40}=\"[^\"<>]{0,999}\""
    r"|&#(?:x0*(?:[0-8bcef]|1[0-9a-f])|0*(?:[0-8]|1[124-9]|2\d|3[01]));"
    r"|(?P<ampersand>&)(?!(?:lt|gt|amp|quot|apos|#\d{1,9}|#x[0-9a-f]{1,9});)(?:(?P<entity>\w{1,30};))?"
    r"|(?P<less><)(?=[\s\d=.])",
    re.I,
)


def records(source: Source, names: str) -> Iterator[tuple[int, Element] | Skipped]:
    """Each element whose name fits the pattern `names`, with its line."""
    root = _ROOT.search(source.head)
    for line, text in _record_texts(source, names):
        if len(text) > MAX_RECORD_CHARACTERS:
            yield Skipped(line, RECORD_TOO_LONG)
            continue
        try:
            yield line, _parse(text)
        except ParseError as error:
            yield Skipped(line, f"the record's XML is broken or cut short ({str(error).partition(':')[0]})")
    if root and not re.fullmatch(names, root[1]) and f"</{root[1]}" not in source.tail():
        source.warn_of_a_cut(f"its closing </{root[1]}> is missing")


def flat_records(
    source: Source, name: str, fields_of: Callable[[Element], Fields] | None = None
) -> Iterator[RawRecord | Skipped]:
    """For records that are a list of fields: their children, unless `fields_of` says otherwise."""
    for found in records(source, name):
        if isinstance(found, Skipped):
            yield found
        else:
            line, element = found
            yield RawRecord(line, fields_of(element) if fields_of else flatten(element, _INLINE, ()))


def _parse(text: str) -> Element:
    try:
        return fromstring(text)
    except ParseError:
        return fromstring(_ILL_FORMED.sub(_well_formed, safe(text)))


def _well_formed(fault: re.Match[str]) -> str:
    if fault["ampersand"]:
        entity = fault["entity"] or ""
        return html.escape(html.entities.html5.get(entity, f"&{entity}"))
    return "&lt;" if fault["less"] else " " if fault["slash"] is None else fault["slash"]


def _record_texts(source: Source, names: str) -> Iterator[tuple[int, str]]:
    boundary = re.compile(rf"<(?:{names})(?=[\s>])|(</(?:{names})\s{{0,9}}>)|(<!ENTITY)")
    stream = source.text()
    pieces: list[str] = []
    line, start_line, rest = 1, 0, ""
    while text := rest + (chunk := stream.read(_CHUNK)):
        # A tag that the chunk cuts in two waits for the next.
        cut = text.rfind("<", max(0, len(text) - _LONGEST_TAG)) if chunk else -1
        text, rest = (text, "") if cut < 0 else (text[:cut], text[cut:])
        position = 0
        for found in boundary.finditer(text):
            if found[2]:
                raise entities_refused(source.name)
            end = found.end() if found[1] else found.start()
            if start_line:
                yield start_line, "".join([*pieces, text[position:end]])
            line += text.count("\n", position, end)
            pieces, position, start_line = [], end, 0 if found[1] else line
        if start_line and len(pieces) * _CHUNK <= 2 * MAX_RECORD_CHARACTERS:
            pieces.append(text[position:])
        line += text.count("\n", position)
    if start_line:
        yield start_line, "".join(pieces)


def text_of(element: Element) -> str:
    if not len(element):
        return (element.text or "").strip()
    for raised in element.iter("sup"):
        # As markup, for the one place that decides how an exponent is written.
        if raised.text and not raised.text.startswith("<sup>"):
            raised.text = f"<sup>{raised.text}</sup>"
    return "".join(element.itertext()).strip()


def flatten(element: Element, inline: frozenset[str], naming: tuple[str, ...], path: str = "") -> Fields:
    """Every text below the element, by path. A `naming` attribute joins the path, as in ArticleId[doi]."""
    fields: Fields = []
    for child in element:
        name = path + child.tag
        if child.attrib:
            name += next((f"[{child.attrib[key]}]" for key in naming if key in child.attrib), "")
        if len(child) and child[0].tag not in inline and not (child.text or "").strip() and _has_room(name):
            fields += flatten(child, inline, naming, name + "/")
        elif text := text_of(child):
            fields.append((sys.intern(safe(name[:200])), text))
    return fields


def _has_room(path: str) -> bool:
    return path.count("/") < _DEEPEST_PATH
