"""Finds where a search, or a list of terms, matches a text."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from picodesk.domain import Reference, Span, TextField
from picodesk.text import SEARCH_WORD, spelling, stem

from ._fields import span_field
from ._tree import Node, Text, Word, Words, sought
from ._words import matches

Stretch = tuple[int, int]


def search_hits(
    tree: Node, reference: Reference, spans: Sequence[Span], field: TextField, ref_id: int = 0
) -> list[Stretch]:
    """In code points, in order; they may overlap. `O:pain` marks "pain" only inside an outcome."""
    text, terms = reference.text(field), sought(tree)
    whole = _Passage(text, 0, len(text) if terms else 0)
    wanted = whole.may_hold(terms, ref_id)
    hits = {hit for leaf in wanted if field in leaf.fields for hit in whole.hits(leaf)}
    for span in spans:
        if span.field == field and (here := [leaf for leaf in wanted if span_field(span) in leaf.fields]):
            passage = _Passage(text, span.start, span.end)
            hits.update(hit for leaf in here for hit in passage.hits(leaf))
    return sorted(hits)


def pdf_hits(tree: Node, text: str, ref_id: int = 0, field: str = "fulltext") -> list[Stretch]:
    """Where the words that a search seeks in one field are in the text of a page."""
    terms = [leaf for leaf in sought(tree) if field in leaf.fields]
    page = _Passage(text, 0, len(text) if terms else 0)
    return sorted({hit for leaf in page.may_hold(terms, ref_id) for hit in page.hits(leaf)})


def term_hits(phrases: Sequence[Words], text: str) -> list[Stretch]:
    """Where the reviewer's terms are. Each phrase is `query_words(term)`."""
    if not phrases:
        return []
    passage = _Passage(text, 0, len(text))
    return sorted({passage.stretch(at, phrase) for phrase in phrases for at in passage.starts(phrase)})


class _Passage:
    def __init__(self, text: str, start: int, end: int) -> None:
        self._text = text
        self._words = list(SEARCH_WORD.finditer(text, start, end))
        self._by_spelling: dict[str, list[int]] = {}
        for at, word in enumerate(self._words):
            self._by_spelling.setdefault(spelling(word[1]), []).append(at)
        self._by_stem: dict[str, set[int]] = {}
        for spelled, places in self._by_spelling.items():
            self._by_stem.setdefault(stem(spelled), set()).update(places)
        self._known: dict[Word, set[int]] = {}

    def may_hold(self, terms: Sequence[Text], ref_id: int) -> list[Text]:
        """With synonyms a search has hundreds of terms, and few are in any one text."""
        return [
            leaf
            for leaf in terms
            if (leaf.only is None or ref_id in leaf.only) and self._places(leaf.phrases[0][0])
        ]

    def _places(self, word: Word) -> set[int]:
        if word.ending is None:
            return self._by_stem.get(word.text, set())
        if word not in self._known:
            fitting = (places for spelled, places in self._by_spelling.items() if matches(word, spelled))
            self._known[word] = set().union(*fitting)
        return self._known[word]

    def starts(self, phrase: Words) -> list[int]:
        starts = sorted(self._places(phrase[0])) if phrase else []
        for offset, word in enumerate(phrase[1:], 1):
            starts = [at for at in starts if at + offset in self._places(word)]
        return starts

    def stretch(self, at: int, phrase: Words) -> Stretch:
        return self._words[at].start(), self._words[at + len(phrase) - 1].end()

    def hits(self, leaf: Text) -> Iterator[Stretch]:
        # A phrase's reach is how far after its start the last phrase of a match may start.
        found = [(phrase, self.starts(phrase), leaf.within + len(phrase)) for phrase in leaf.phrases]
        lasts = [
            last
            for last in sorted({at for _, starts, _ in found for at in starts})
            if all(_any_between(starts, last - reach, last) for _, starts, reach in found)
        ]
        for phrase, starts, reach in found:
            stretches = (self.stretch(at, phrase) for at in starts if _any_between(lasts, at, at + reach))
            # Where ALL is a leukaemia, "all" is still just a word.
            is_short_form = leaf.only is not None and len(leaf.phrases) == 1
            yield from (s for s in stretches if not is_short_form or not self._text[s[0] : s[1]].islower())


def _any_between(rising: list[int], low: int, high: int) -> bool:
    at = bisect_left(rising, low)
    return at < len(rising) and rising[at] <= high
