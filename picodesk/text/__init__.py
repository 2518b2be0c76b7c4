"""Sentences, tokens, lemmas and stop words, with character offsets."""

from ._compounds import lemma_extents, split_compounds
from ._lemmas import WORD, content_lemmas, fold, lemma
from ._sentences import Sentence, sentences
from ._stop_words import STOP_WORDS
from ._tokens import Extent, tokens

__all__ = [
    "STOP_WORDS",
    "WORD",
    "Extent",
    "Sentence",
    "content_lemmas",
    "fold",
    "lemma",
    "lemma_extents",
    "sentences",
    "split_compounds",
    "tokens",
]
