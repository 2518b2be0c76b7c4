"""BibTeX and BibLaTeX."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from .._common.limits import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG
from .._common.lists import split_on
from .._common.values import Fields, safe
from .._contents import Entry, Skipped
from .._parsing.fields import RawRecord, Values, by_meaning, by_tag, entries
from .._parsing.format import Format
from .._parsing.sources import Source
from .._parsing.tagged import unwrap

_SIGN = re.compile(r"^[ \t]{0,20}@[A-Za-z]{1,30} ?[{(][^\n=]{0,300}\s{0,99}[\w-]{1,40}\s{0,30}=", re.M)
_BLOCK_START = re.compile(r"\s*+@\w++\s*+[{(]")
# EndNote writes no key for a reference without a label.
_KEYLESS = re.compile(r"\A(\s*+@(?!string|comment|preamble)\w++\s*+\{)(?=\s*+[\w-]++\s*+=)", re.I)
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
    "techreport": "Report",
}
# Vendors leave %, & and $ unescaped, so a whole value is no valid LaTeX: only its commands are converted.
_LATEX = re.compile(
    r"""\\(?:[`'^"~=.]|[cuvHkrdb](?![a-zA-Z]))\s?(?:\{\\?[a-zA-Z]\}|\\[ij]\b ?|[a-zA-Z])"""
    r"|\$(?=[\\^_<>])[^$]{1,80}\$|\\[a-zA-Z]{1,30} ?|\\[^a-zA-Z]|[{}]|---?|``|''|(?<=[\w.])~(?=\w)"
)
_PLAIN = {"{": "", "}": "", "--": "–", "---": "—", "``": "“", "''": "”", "~": " ", "\\\\": " "}
_SYMBOLS = {"textless": "<", "textgreater": ">", "textbackslash": "\\", "textbar": "|", "textunderscore": "_"}
_STYLE = re.compile(
    r"text(?:it|bf|sc|rm|tt|sf|su(?:per|b)script)|emph|math\w+|it|bf|em|rm|sc|url|mbox|ensuremath"
)
_VALUE_PART = re.compile(r'\\.|[{}"#]')

# A broken entry is reported with the import, and an unknown command is kept: the console need not hear.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


def _read(source: Source) -> Iterator[Entry | Skipped]:
    return entries(_records(source.lines()), "bibtex", _interpret)


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    start = 1
    block: list[str] = []
    for number, line in enumerate(lines, 1):
        if _BLOCK_START.match(line):
            yield start, "".join(block)
            start, block = number, []
        block.append(line)
    yield start, "".join(block)


def _records(lines: Iterable[str]) -> Iterator[RawRecord | Skipped]:
    from bibtexparser import model
    from bibtexparser.splitter import Splitter

    strings: dict[str, str] = {}
    for line, text in _blocks(lines):
        if len(text) > MAX_RECORD_CHARACTERS:
            yield Skipped(line, RECORD_TOO_LONG)
            continue
        if text.lstrip().startswith("%") and not _SIGN.search(text):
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
        term for text in meant["keywords"] for term in split_on(";" if ";" in text else ",", text)
    ]
    if not meant["publication_types"]:
        meant["publication_types"] = [_TYPE_NAMES.get(kind, "") for kind in values.get("entry type", ())]
    meant["pmid"] += re.findall(r"^PMID: (\d+)", "\n".join(values.get("note", ())), re.M)
    verbatim = ("doi", "url")
    return {
        meaning: [
            re.sub(r"\\(?=\W|_)|[{}]", "", text) if meaning in verbatim else _plain(text) for text in texts
        ]
        for meaning, texts in meant.items()
    }


def _names(text: str) -> list[str]:
    """An "and" inside braces is part of a group's name."""
    names: list[list[str]] = []
    depth = 0
    for piece in " ".join(text.split()).split(" and "):
        if depth <= 0:
            names.append([])
        names[-1].append(piece)
        depth += piece.count("{") - piece.count("}")
    return [" and ".join(pieces) for pieces in names]


def _plain(text: str) -> str:
    return _LATEX.sub(lambda found: _converted(found[0]), text)


@lru_cache(maxsize=5_000)
def _converted(latex: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    name = latex[1:].strip()
    if latex in _PLAIN:
        return _PLAIN[latex]
    if name in _SYMBOLS:
        return _SYMBOLS[name] + latex[len(name) + 1 :]
    if _STYLE.fullmatch(name):
        return ""
    try:
        text = LatexNodes2Text().latex_to_text(latex)
    except Exception:  # pylatexenc raises assorted errors for a command that lacks its arguments
        text = ""
    # A command that means nothing here stays as it was written.
    return unicodedata.normalize("NFC", text) if text or not name.isalpha() else latex


BIBTEX = Format("bibtex", _SIGN, _read, b"\n@")
