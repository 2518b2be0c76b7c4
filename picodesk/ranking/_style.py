"""How a record is written. Tense, pronouns and numbers tell a report of results from a comment."""

import re

import numpy as np

from picodesk.domain import Reference
from picodesk.text import STOP_WORDS

from ._bags import Texts, centred, document_frequencies, tf_idf

_NUMBER = re.compile(r"\d+")
_TOKEN = re.compile(r"[^\W_]+|[%<=±]")
# Any number is read as 0, and the letters are those of "p < 0.05" and "n = 20".
_COLUMNS = {mark: column for column, mark in enumerate([*sorted(STOP_WORDS), *"0%<=±np"])}
_WIDTH = 80


def style_marks(reference: Reference) -> list[int]:
    text = _NUMBER.sub("0", f"{reference.title} {reference.abstract}".lower())
    return [_COLUMNS[token] for token in _TOKEN.findall(text) if token in _COLUMNS]


def styles(marks: Texts) -> np.ndarray:
    """TF-IDF of the library's commonest marks, less what all its records share."""
    counts = marks.word_counts(len(_COLUMNS))
    counts = counts[:, np.argsort(-document_frequencies(counts), kind="stable")[:_WIDTH]]
    return centred(tf_idf(counts).toarray())
