"""Sentences, tokens, lemmas and stop words, with character offsets."""

from ._compounds import lemma_extents, split_compounds
from ._lemmas import WORD, content_lemmas, fold, lemma
from ._search_words import DIGITS as DIGITS
from ._search_words import LETTERS as LETTERS
from ._search_words import POSSESSIVE as POSSESSIVE
from ._search_words import SEARCH_WORD as SEARCH_WORD
from ._search_words import spelling as spelling
from ._search_words import spellings as spellings
from ._sentences import Sentence, sentences
from ._stems import is_same_noun as is_same_noun
from ._stems import singular as singular
from ._stems import stem as stem
from ._stems import stem_start as stem_start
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
