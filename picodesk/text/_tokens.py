"""Words, numbers and punctuation marks, as offsets into the text."""

import re

Extent = tuple[int, int]

# Combining accents and soft hyphens stay with their word.
_LETTERS = r"[^\W_]++(?:[\u0300-\u036f\u00ad][^\W_]*+)*+"
_TOKEN = re.compile(
    rf"{_LETTERS}(?:(?:[-‐‑]|(?<=\d)[.,·](?=\d)){_LETTERS})*"  # double-blind, 0.05, 1,200
    r"|['’][sS]\b"
    r"|\+/-"
    r"|[^\s\u200b-\u200f\ufe0f\ufeff]"
)


def tokens(text: str, start: int = 0, end: int | None = None) -> list[Extent]:
    """The (start, end) of each token of text[start:end], counted from the beginning of `text`."""
    return [found.span() for found in _TOKEN.finditer(text, start, len(text) if end is None else end)]
