"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterable, Iterator

from .._common.characters import safe
from .._common.latex import without_latex
from .._common.limits import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG
from .._common.lists import split_on
from .._common.markup import unescaped
from .._common.values import Fields
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import unwrap

_SIGN = re.compile(r"^[ \t]{0,20}@[A-Za-z]{1,30} ?[{(][^\n=]{0,300}\s{0,99}[\w-]{1,40}\s{0,30}=", re.M)
_BLOCK_START = re.compile(r"\s*+@\w++\s*+[{(]")
# EndNote writes no key for a reference without a label.
_KEYLESS = re.compile(r"\A(\s*+@(?!string|comment|preamble)\w++\s*+\{)(?=\s*+[\w-]++\s*+=)", re.I)
_OPENING = re.compile(r"\s*+@(\w++)\s*+\{([^,\n]*)")
_FIELD_START = re.compile(r'\n[ \t]{0,20}([A-Za-z][\w-]{0,40}) {0,30}= {0,9}(?=[{"\d])')
_CLOSING = re.compile(r'[}"\d],?\s*\}\Z')
_TAGS = {
    "title": ("title", "chapter"),
    "abstract": ("abstract",),
    "authors": ("author",),
    "year": ("year", "date"),
    "journal": ("journal", "journaltitle", "booktitle", "series"),
    "volume": ("volume",),
    "issue": ("number", "issue"),
    "pages": ("pages", "art_number", "article-number"),
    "doi": ("doi",),
    "pmid": ("pmid", "pubmed_id", "pubmed-id"),
    "keywords": ("keywords", "keyword", "author_keywords", "keywords-plus", "mesh"),
    "publication_types": ("document_type", "type"),
    "language": ("language", "langid"),
    "url": ("url",),
    "issn": ("issn", "eissn", "isbn"),
    "identifiers": ("pmcid", "unique-id"),
}
_TYPE_NAMES = {
    "book": "Book",
    "incollection": "Book Chapter",
    "inbook": "Book Chapter",
    "inproceedings": "Conference Paper",
    "conference": "Conference Paper",
    "phdthesis": "Thesis",
    "mastersthesis": "Thesis",
    "techreport": "Report",
}
_VALUE_PART = re.compile(r'\\.|[{}"#]')

# A broken entry is reported with the import, so the console need not hear.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(_records(source), "bibtex", _interpret)


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    start = 1
    block: list[str] = []
    for number, line in enumerate(lines, 1):
        if _BLOCK_START.match(line):
            yield start, "".join(block)
            start, block = number, []
        block.append(line)
    yield start, "".join(block)


def _records(source: Source) -> Iterator[RawRecord | Skipped]:
    from bibtexparser import model
    from bibtexparser.splitter import Splitter

    strings: dict[str, str] = {}
    mended: list[int] = []
    for line, text in _blocks(source.lines()):
        if len(text) > MAX_RECORD_CHARACTERS:
            yield Skipped(line, RECORD_TOO_LONG)
            continue
        if text.lstrip().startswith("%") and not _SIGN.search(text):
            continue
        if _is_unbalanced(text) and (fields := _fields_by_line(text, strings)):
            mended.append(source.lines_before + line)
            yield RawRecord(line, fields)
            continue
        for parsed in Splitter(_KEYLESS.sub(r"\1,", text)).split().blocks:
            # A repeated key or field is an error to BibTeX, and none to a reviewer.
            block = parsed.ignore_error_block if isinstance(parsed, model.ParsingFailedBlock) else parsed
            at = line + (parsed.start_line or 0)
            if isinstance(block, model.String):
                strings[block.key.lower()] = _value(block.value, strings)[:1000]
            elif isinstance(block, model.Entry):
                fields = [(safe(f.key).lower(), _value(f.value, strings)) for f in block.fields]
                yield RawRecord(at, [("entry type", block.entry_type), ("citation key", block.key), *fields])
            elif block is None:
                yield Skipped(at, "the entry lacks a brace, a quote or a comma")
    if mended:
        source.warnings.append(
            f"{source.name} has a stray brace in {len(mended):,} of its entries, first on line {mended[0]}. "
            "They were read a field a line."
        )


def _is_unbalanced(text: str) -> bool:
    return text.count("{") - text.count("\\{") != text.count("}") - text.count("\\}")


def _fields_by_line(text: str, strings: dict[str, str]) -> Fields:
    """For an entry whose braces cannot be trusted. Nothing, unless it has a title and reaches its end."""
    head, *pieces = _FIELD_START.split(text.rstrip().removesuffix(","))
    opening = _OPENING.match(head)
    if not (opening and pieces and _CLOSING.search(pieces[-1][-20:])):
        return []
    pieces[-1] = pieces[-1][:-1]
    fields = [
        (name.lower(), _value(written.strip().removesuffix(","), strings))
        for name, written in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    whole = [("entry type", opening[1].lower()), ("citation key", opening[2].strip()), *fields]
    return whole if "title" in dict(fields) else []


def _value(written: str, strings: dict[str, str]) -> str:
    """Without its enclosing braces or quotes, and with @string names and # resolved."""
    parts: list[str] = []
    start, depth, quoted = 0, 0, False
    for mark in _VALUE_PART.finditer(written if "#" in written else ""):
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted and len(parts) < 100:
            parts.append(written[start : mark.start()].strip())
            start = mark.end()
    parts.append(written[start:].strip())
    enclosed = ("{}", '""')
    return "".join(
        p[1:-1] if p[:1] + p[-1:] in enclosed else strings.get(p.lower(), p) for p in parts
    ).strip()


def _interpret(fields: Fields) -> Values:
    values = by_tag(fields)
    meant = by_meaning(values, _TAGS)
    meant["authors"] = [name for text in meant["authors"] for name in _names(text) if name != "others"]
    meant["abstract"] = [unwrap("\n".join(split_on("\n", text))) for text in meant["abstract"]]
    meant["keywords"] = [
        term for text in meant["keywords"] for term in split_on(";" if ";" in text else "[,；]", text)
    ]
    if not meant["publication_types"]:
        meant["publication_types"] = [_TYPE_NAMES.get(kind, "") for kind in values.get("entry type", ())]
    meant["pmid"] += re.findall(r"^PMID: (\d+)", "\n".join(values.get("note", ())), re.M)
    verbatim = ("doi", "url")
    return {
        meaning: [
            re.sub(r"\\(?=\W|_)|[{}]", "", text) if meaning in verbatim else without_latex(text)
            for text in texts
        ]
        for meaning, texts in meant.items()
    }


def _names(text: str) -> list[str]:
    """An "and" inside braces is part of a group's name."""
    if ";" in unescaped(text) and " and " not in text and "\\;" not in text and not text.startswith("{"):
        return split_on(";", unescaped(text))
    names: list[list[str]] = []
    depth = 0
    for piece in " ".join(text.split()).split(" and "):
        if depth <= 0:
            names.append([])
        names[-1].append(piece)
        depth += piece.count("{") - piece.count("}")
    return [" and ".join(pieces) for pieces in names]


BIBTEX = Format(
    "bibtex", _SIGN, _read, r"\n@\w", opens=r"@[A-Za-z]{3,20} ?\{[^\n=]{0,300},\s{0,99}[\w-]{1,40} {0,30}="
)
