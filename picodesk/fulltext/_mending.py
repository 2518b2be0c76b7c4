"""Turns a page's characters, as PDFium lists them, into running text."""

import re
import unicodedata
from collections.abc import Callable
from statistics import median

# PDFium puts this in place of a hyphen at the end of a line, and leaves out the line break.
LINE_END_HYPHEN = "\ufffe"
_TO_MEND = re.compile(
    r"(?P<hyphen>[\ufffe\xad])(?:\r\n)?"
    r"|(?P<ligature_gap>(?:(?<=f[fil])|(?<=[ﬀ-ﬄ])) (?=[a-z]))"
    r"|(?P<space>[\s\x00-\x1f]{2,}|[^\S ]|[\x00-\x1f])"
    r"|(?P<ligature>[ﬀ-ﬆ])"
    r"|[\u200b\ufeff]"
)
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_LAST_WORD = re.compile(r"[^\W_]*$")
_FIRST_WORD = re.compile(r"[^\W_]*")
_LONGEST_WORD = 40
# Halves of compounds that are common in health research, and seldom a syllable of a longer word.
_COMPOUND_STARTS = frozenset({"double", "single", "self", "placebo", "long", "short", "well", "open", "meta"})
_COMPOUND_ENDS = frozenset(
    {"up", "based", "controlled", "blind", "term", "free", "specific", "induced", "associated", "old", "risk"}
)
_SHORT_LINE = 0.7


def mend(raw: str, is_hidden: Callable[[int], bool]) -> tuple[str, list[int]]:
    """The text, and for each of its characters the index in `raw` that it came from.

    Lines are joined with a space and paragraphs with a line break. `is_hidden` says whether a
    space lies under the character before it, where some typesetters put one after each ligature.
    """
    words = {word.lower() for word in _WORD.findall(raw)}
    usual_line = median([len(line) for line in raw.split("\r\n") if len(line) > 20] or [0])
    parts: list[str] = []
    sources: list[int] = []
    done = 0
    for found in _TO_MEND.finditer(raw):
        start, end = found.span()
        if found["hyphen"]:
            mended = "-" * (found["hyphen"] == LINE_END_HYPHEN and _is_compound(raw, start, end, words))
        elif found["ligature_gap"]:
            mended = "" if is_hidden(start) else " "
        elif found["space"]:
            mended = "\n" if "\n" in found[0] and _ends_paragraph(raw, start, end, usual_line) else " "
        else:
            mended = unicodedata.normalize("NFKC", found["ligature"] or "")
        parts += raw[done:start], mended
        sources += range(done, start)
        sources += [start] * len(mended)
        done = end
    sources += range(done, len(raw))
    return "".join(parts) + raw[done:], sources


def _is_compound(raw: str, start: int, end: int, words: set[str]) -> bool:
    """Whether the hyphen belongs to the word ("double-blind") or only breaks it ("hyper-tension")."""
    last, first = _LAST_WORD.search(raw[max(start - _LONGEST_WORD, 0) : start]), _FIRST_WORD.match(raw, end)
    assert last and first
    before, after = last[0], first[0]
    if not (before.isalpha() and after.isalpha()) or before[-1].isupper() != after[0].isupper():
        return True
    before, after = before.lower(), after.lower()
    if before + after in words:
        return False
    return f"{before}-{after}" in words or before in _COMPOUND_STARTS or after in _COMPOUND_ENDS


def _ends_paragraph(raw: str, start: int, end: int, usual_line: float) -> bool:
    reach = int(usual_line * _SHORT_LINE)
    is_short = start < reach or "\n" in raw[start - reach : start]
    return is_short and not raw[end : end + 1].islower()
