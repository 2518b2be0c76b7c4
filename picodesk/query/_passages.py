"""What the index holds of a reference: passages that no phrase may cross, and terms for the facets."""

import re
from collections.abc import Sequence

from picodesk.domain import Reference, Span, find_registrations
from picodesk.text import STOP_WORDS, spellings, stem

from ._fields import span_field

# A field, and the spelling of each word.
Passage = tuple[str, list[str]]

_NOT_A_TOPIC = ("sample-size", "age", "sex")
# Every population is one of these.
_ANYONE = frozenset(map(stem, ["patient", "subject", "participant", "people", "person", "individual"]))
_MAY_HOLD_A_NUMBER = re.compile(r"\d{5}|\d{4}/\d\d|(?:NTR|PER-|RBR-) ?\d", re.IGNORECASE)
_MOST_TERM_WORDS = 6
_LONGEST_TERM = 80


def _covered(reference: Reference, span: Span) -> str:
    return reference.text(span.field)[span.start : span.end]


def text_passages(reference: Reference) -> list[Passage]:
    texts = {
        "title": (reference.title,),
        "abstract": (reference.abstract,),
        "journal": (reference.journal,),
        "language": (reference.language,),
        "type": reference.publication_types,
        "keyword": reference.keywords,
        "author": reference.authors,
    }
    return [(field, spellings(text)) for field, values in texts.items() for text in values]


def registration_passages(reference: Reference) -> list[Passage]:
    """The trial numbers that it is registered under or cites."""
    places = [reference.title, reference.abstract, reference.url, reference.journal, *reference.authors[:1]]
    places += [value for _, value in reference.identifiers]
    # Looking for every register's prefix is slow, and each number has a run of digits.
    cited = find_registrations(" ".join(place for place in places if _MAY_HOLD_A_NUMBER.search(place)))
    return [("registration", spellings(number)) for number in {reference.registration, *cited} - {""}]


def span_passages(reference: Reference, spans: Sequence[Span]) -> list[Passage]:
    distinct = dict.fromkeys((span_field(span), _covered(reference, span)) for span in spans)
    return [(field, spellings(text)) for field, text in distinct]


def facet_terms(reference: Reference, spans: Sequence[Span]) -> dict[str, str]:
    """The short things that the spans name: from "FIELD:stem stem" to the words as written."""
    typed = {span.element for span in spans if span.type and span.type not in _NOT_A_TOPIC}
    terms: dict[str, str] = {}
    for span in spans:
        if span.type is None and span.element in typed:
            continue
        text = " ".join(_covered(reference, span).lower().split()).strip(" .,;:")
        words = spellings(text)
        is_short = len(words) <= _MOST_TERM_WORDS and len(text) <= _LONGEST_TERM
        if is_short and span.type not in _NOT_A_TOPIC and any(map(_says_something, words)):
            terms.setdefault(f"{span_field(span)}:{' '.join(map(stem, words))}", text)
    return terms


def _says_something(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and word not in STOP_WORDS and stem(word) not in _ANYONE
