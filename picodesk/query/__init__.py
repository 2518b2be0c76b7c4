"""The search language: parsed to a tree, and matched against words."""

from picodesk.text import spellings, stem

from ._errors import QueryError
from ._fields import ANYWHERE as ANYWHERE
from ._fields import SPAN_FIELDS, WORD_FIELDS, fields_named
from ._hits import pdf_hits as pdf_hits
from ._hits import search_hits, term_hits
from ._parser import parse
from ._passages import Passage, facet_terms, span_passages, text_passages
from ._passages import registration_passages as registration_passages
from ._printing import printed as printed
from ._sample_size import sample_size
from ._terms import LIKELY
from ._tree import TRUNCATED, And, Node, Not, Or, Property, Range, Text, Word, Words, leaves
from ._words import as_typed as as_typed
from ._words import letters_in as letters_in
from ._words import matches, query_words
from ._writing import form_query, phrase_query

__all__ = [
    "LIKELY",
    "SPAN_FIELDS",
    "TRUNCATED",
    "WORD_FIELDS",
    "And",
    "Node",
    "Not",
    "Or",
    "Passage",
    "Property",
    "QueryError",
    "Range",
    "Text",
    "Word",
    "Words",
    "facet_terms",
    "fields_named",
    "form_query",
    "leaves",
    "matches",
    "parse",
    "phrase_query",
    "query_words",
    "sample_size",
    "search_hits",
    "span_passages",
    "spellings",
    "stem",
    "term_hits",
    "text_passages",
]
