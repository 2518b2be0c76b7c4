"""What is worth marking on a page: the tagger's spans, and the phrases of the review's criteria."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from picodesk.domain import Criteria, Span
from picodesk.query import Words, query_words
from picodesk.text import STOP_WORDS

from .._tagging.tagging import TaggerChoice

# Several times what the densest journal prints on a page.
_MOST_TAGGED_CHARACTERS = 40_000
_MOST_PHRASES = 200
_WORD_OR_BREAK = re.compile(r"[^\W\d_][\w'’-]*|\S")
# Criteria are full of these, and so is every article.
_FILLER = re.compile(
    r"stud(?:y|ies)|(?:patient|participant)s?|people|(?:in|ex)clud(?:e|ed|ing)|compared|versus|vs"
    r"|us(?:e|ed|ing)|report(?:ed|ing)|another|least|one"
)


class PageTagger:
    """Lives in a worker."""

    def __init__(self, choice: TaggerChoice) -> None:
        from picodesk.tagger import Tagger

        self._tagger = Tagger.load(choice.folder, choice.device, threads=1)

    def spans(self, text: str) -> tuple[Span, ...]:
        return self._tagger.tag([("", text[:_MOST_TAGGED_CHARACTERS])])[0]


@lru_cache(maxsize=2)
def criteria_phrases(criteria: Criteria) -> tuple[list[Words], list[Words]]:
    """Those that speak for including a study, and those that speak against."""
    elements = (criteria.population, criteria.intervention, criteria.comparator, criteria.outcome)
    wanted = _phrases(filter(None, (*elements, *criteria.inclusion))) or _phrases([criteria.question])
    return wanted, [phrase for phrase in _phrases(criteria.exclusion) if phrase not in wanted]


def _phrases(texts: Iterable[str]) -> list[Words]:
    found = (query_words(phrase) for text in texts for phrase in _runs_of_words(text))
    return list(dict.fromkeys(filter(None, found)))[:_MOST_PHRASES]


def _runs_of_words(text: str) -> Iterator[str]:
    """An article seldom repeats a long run word for word, so that is cut into pairs."""
    for says_something, run in groupby(_WORD_OR_BREAK.findall(text.lower()), _says_something):
        if says_something:
            words = list(run)
            yield from map(" ".join, pairwise(words)) if len(words) > 1 else words


def _says_something(word: str) -> bool:
    return len(word) > 1 and word not in STOP_WORDS and not _FILLER.fullmatch(word)
