"""Writes searches for those who click or fill in boxes."""

import re
from collections.abc import Mapping

from picodesk.text import SEARCH_WORD

from ._lexer import QUOTES
from ._limits import MAX_PHRASE_WORDS
from ._words import LEADING_STAR, WILDCARD

_QUOTE = re.compile(f"[{QUOTES}]")
# A quoted phrase is kept whole, whatever it holds.
_ALTERNATIVE = re.compile(rf"(?:[{QUOTES}][^{QUOTES}]*[{QUOTES}]|(?!(?<!\S)(?:OR|or)(?!\S))[^,;])+|OR|or")
_LONGEST_TEXT = 5000


def phrase_query(field: str, text: str) -> str:
    """A search for this text in one field, whatever characters it holds. Empty if it has no word."""
    words = list(SEARCH_WORD.finditer(text[:_LONGEST_TEXT]))[:MAX_PHRASE_WORDS]
    if not words:
        return ""
    plain = re.sub(r"[*?#$]", " ", text[words[0].start() : words[-1].end()])
    return f"{field}:{quoted(plain)}"


def form_query(boxes: Mapping[str, str]) -> str:
    """Every box must match; commas, semicolons or OR inside a box separate alternatives."""
    parts = []
    for field, text in boxes.items():
        typed = [term for term in _ALTERNATIVE.findall(text) if term not in ("OR", "or")]
        terms = [quoted(_without_loose_wildcards(term)) for term in typed if SEARCH_WORD.search(term)]
        if terms:
            parts.append(f"{field}:({' OR '.join(terms)})" if len(terms) > 1 else f"{field}:{terms[0]}")
    return " ".join(parts)


def _without_loose_wildcards(text: str) -> str:
    return re.sub(rf"(?!{LEADING_STAR})(?<![\w*?#$])(?:{WILDCARD.pattern})+", " ", text)


def quoted(text: str) -> str:
    text = " ".join(_QUOTE.sub(" ", text).split())
    is_operator = re.fullmatch(r"(?i)and|or|not|near|next|adj\d*", text)
    return text if re.fullmatch(r"(?:\*(?=\w{3}))?\w[\w-]*\*?", text) and not is_operator else f'"{text}"'
