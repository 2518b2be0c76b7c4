"""Words that predict inclusion better inside a PICO element than anywhere (Brockmeier et al. 2019)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from scipy.special import chdtrc

from picodesk.domain import Element, PredictiveWord, Reference, Span
from picodesk.text import content_lemmas

from ._span_words import element_lemmas

_SIGNIFICANCE = 0.01
_COMMONEST = 40

# Records as (included, excluded).
_Counts = tuple[int, int]
_Records = Iterable[tuple[Reference, Sequence[Span], bool]]


def predictive_words(records: _Records) -> list[PredictiveWord]:
    """The words that pass both tests, the most strongly associated with inclusion first."""
    words = (w for w in _enriched(records) if max(w.p_chi_squared, w.p_predictive_value) < _SIGNIFICANCE)
    return sorted(words, key=lambda word: (word.p_chi_squared, word.element, word.lemma))


def commonest_words(records: _Records) -> list[PredictiveWord]:
    """Those in the most includes, of the words that are no commoner in the excludes."""
    return sorted(_enriched(records), key=lambda w: (-w.included, w.excluded, w.element, w.lemma))[
        :_COMMONEST
    ]


def _enriched(records: _Records) -> Iterator[PredictiveWord]:
    totals: Counter[bool] = Counter()
    anywhere: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    inside: dict[bool, Counter[tuple[Element, str]]] = {True: Counter(), False: Counter()}
    for reference, spans, included in records:
        totals[included] += 1
        anywhere[included].update({*content_lemmas(reference.title), *content_lemmas(reference.abstract)})
        for element, lemmas in element_lemmas(reference, spans).items():
            inside[included].update((element, lemma) for lemma in set(lemmas))

    everything = totals[True], totals[False]
    for element, lemma in inside[True]:
        tagged = inside[True][element, lemma], inside[False][element, lemma]
        untied = anywhere[True][lemma], anywhere[False][lemma]
        if _share(tagged) >= _share(everything):
            p_values = (
                _chi_squared_p(tagged, everything) if _share(tagged) > _share(everything) else 1.0,
                _predictive_value_p(tagged, untied) if _share(tagged) > _share(untied) else 1.0,
            )
            yield PredictiveWord(element.value, lemma, *tagged, *untied, *p_values)


def _share(counts: _Counts) -> float:
    return counts[0] / sum(counts)


def _chi_squared_p(having: _Counts, everything: _Counts) -> float:
    """Pearson's test of independence, without a continuity correction."""
    (a, b), (included, excluded) = having, everything
    c, d = included - a, excluded - b
    statistic = (included + excluded) * (a * d - b * c) ** 2 / ((a + b) * (c + d) * included * excluded)
    return float(chdtrc(1, statistic))


def _predictive_value_p(tagged: _Counts, anywhere: _Counts) -> float:
    """The generalised score test of Leisenring, Alonzo and Pepe (2000), where one test implies the other."""
    positives = sum(tagged) + sum(anywhere)
    tagged_share = sum(tagged) / positives
    pooled_value = (tagged[0] + anywhere[0]) / positives
    score = variance = 0.0
    for outcome, both, either in zip((1, 0), tagged, anywhere, strict=True):
        for records, contrast in ((both, 1 - 2 * tagged_share), (either - both, -tagged_share)):
            term = (outcome - pooled_value) * contrast
            score += records * term
            variance += records * term**2
    return float(chdtrc(1, score**2 / variance))
