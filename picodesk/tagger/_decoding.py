"""From each word's probabilities to spans."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from picodesk.domain import FINE_TYPES, Element
from picodesk.text import Extent

from ._passages import Passage, TokenSpan
from ._settings import Settings
from ._types import type_by_wording

# Words between the items of a list, each of which is a span of its own.
_SEPARATORS: dict[Element, frozenset[str]] = {
    Element.P: frozenset(),
    Element.I: frozenset({",", ";", "or", "and", "versus", "vs"}),
    Element.O: frozenset({",", ";"}),
}
# A search finds only what is marked. So a condition or a drug that no span names gets one on less evidence.
_SEARCHED_TYPES = {Element.P: "condition", Element.I: "pharmacological"}
_LEAST_FOR_A_SEARCH = 0.12
# A type is given only if it has this share of the probability of all types.
_LEAST_CERTAINTY = 0.45


class Reading(NamedTuple):
    spans: list[TokenSpan]
    # The least change in a probability that could change the spans.
    margin: float


def decode(passage: Passage, inside: np.ndarray, fine: Sequence[np.ndarray], settings: Settings) -> Reading:
    decoder, length = _Decoder(passage, settings), len(passage.words)
    spans = [
        span
        for column, element in enumerate(Element)
        for span in decoder.spans(element, inside[:length, column], fine[column][:length, 1:])
    ]
    return Reading(spans, decoder.margin)


class _Decoder:
    def __init__(self, passage: Passage, settings: Settings) -> None:
        self.margin = 1.0
        self._settings = settings
        self._words = [word.lower() for word in passage.words]
        # Words of one sentence share a number above zero.
        self._sentence = np.zeros(len(self._words), np.int64)
        for number, (start, end) in enumerate(passage.sentences, 1):
            self._sentence[start:end] = number
        # The comma of "1,25-dihydroxyvitamin" has no space after it.
        self._before_a_space = [at for at, (a, b) in enumerate(pairwise(passage.extents)) if a[1] < b[0]]

    def spans(self, element: Element, inside: np.ndarray, types: np.ndarray) -> Iterator[TokenSpan]:
        column = list(Element).index(element)
        allowed = self._sentence.copy()
        separators = _SEPARATORS[element]
        allowed[[at for at in self._before_a_space if self._words[at] in separators]] = 0
        within = allowed * self._exceeds(inside, self._settings.thresholds[column])
        if searched := _SEARCHED_TYPES.get(element):
            likelihood = inside * types[:, FINE_TYPES[element].index(searched)]
            self._add_unnamed(within, allowed * self._exceeds(likelihood, _LEAST_FOR_A_SEARCH))
        yield from (TokenSpan(start, end, element) for start, end in _runs(within))
        within[within > 0] *= self._exceeds(types[within > 0].sum(1), self._settings.fine_thresholds[column])
        yield from self._typed(element, within, types * self._settings.weights_of_types(element))

    def _exceeds(self, values: np.ndarray, limits: np.ndarray | float) -> np.ndarray:
        self.margin = float(np.abs(values - limits).min(initial=self.margin))
        return values > limits

    def _add_unnamed(self, within: np.ndarray, doubtful: np.ndarray) -> None:
        """Adds each doubtful run that has no marked word, if no span has its last word yet."""
        named = {self._words[at] for at in np.flatnonzero(within).tolist()}
        for start, end in _runs(doubtful):
            if self._words[end - 1] not in named and not within[start:end].any():
                within[start:end] = doubtful[start:end]
                named.update(self._words[start:end])

    def _typed(self, element: Element, pieces: np.ndarray, types: np.ndarray) -> Iterator[TokenSpan]:
        if element is not Element.O:
            # "120 elderly women" changes type within a run; an outcome seldom does.
            ranked = np.sort(types[pieces > 0])
            self._exceeds(ranked[:, -1], ranked[:, -2])
            pieces = (pieces * types.shape[1] + types.argmax(1)) * (pieces > 0)
        for start, end in _runs(pieces):
            votes = types[start:end].sum(0).tolist()
            *_, second, best = sorted(votes)
            lead = best - max(second, _LEAST_CERTAINTY * sum(votes))
            self.margin = min(self.margin, abs(lead) / (end - start))
            said = FINE_TYPES[element][votes.index(best)] if lead > 0 else None
            if fine_type := type_by_wording(element, self._words[start:end], said):
                yield TokenSpan(start, end, element, fine_type)


def _runs(values: np.ndarray) -> list[Extent]:
    """The stretches of one value other than zero."""
    edges = [0, *(np.flatnonzero(values[1:] != values[:-1]) + 1).tolist(), len(values)]
    return [(start, end) for start, end in pairwise(edges) if values[start]]
