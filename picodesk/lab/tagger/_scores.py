"""Precision, recall and F1, counted on the corpus's own tokens."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from picodesk.domain import FINE_TYPES, Element, Span
from picodesk.text import content_lemmas

from ._corpus import Document, Mark

Label = tuple[Element, str | None]
Tagged = Sequence[tuple[Document, Sequence[Span]]]


@dataclass(slots=True)
class Tally:
    right: int = 0
    found: int = 0
    wanted: int = 0

    def add(self, found: Set[object], wanted: Set[object]) -> None:
        self.right += len(found & wanted)
        self.found += len(found)
        self.wanted += len(wanted)

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.wanted, 1)


def mean_f1(tallies: dict[Element, Tally]) -> float:
    """Over the elements that the corpus marks."""
    scores = [tally.f1 for tally in tallies.values() if tally.wanted]
    return sum(scores) / max(len(scores), 1)


def token_scores(tagged: Tagged) -> dict[Element, Tally]:
    tallies = {element: Tally() for element in Element}
    for document, spans in tagged:
        found, wanted = _found_and_wanted(document, spans)
        for element in document.labelled:
            tallies[element].add(found[element, None], wanted[element, None])
    return tallies


def exact_scores(tagged: Tagged) -> dict[Element, Tally]:
    """A span is right only if it has the very tokens of a labelled one."""
    tallies = {element: Tally() for element in Element}
    for document, spans in tagged:
        unread = _covered(document, document.unread)
        for element in document.labelled:
            found, wanted = (
                {
                    frozenset(_numbers(document, m)) - unread[element, None]
                    for m in marks
                    if m[2:] == (element, None)
                }
                - {frozenset()}
                for marks in (_marks(document, spans), document.marks)
            )
            tallies[element].add(found, wanted)
    return tallies


def comparator_scores(tagged: Tagged) -> tuple[Tally, Tally, Tally]:
    """Tokens; abstracts where a labelled comparator is found; and the same for one other than placebo."""
    by_token, any_kind, active = Tally(), Tally(), Tally()
    label = (Element.I, "control")
    for document, spans in tagged:
        found, wanted = _found_and_wanted(document, spans)
        found[label] -= _covered(document, document.unread)[Element.I, None]
        by_token.add(found[label], wanted[label])
        controls = [mark for mark in document.marks if mark[2:] == label]
        others = [mark for mark in controls if "placebo" not in document.text[mark.start : mark.end].lower()]
        for tally, marks in ((any_kind, controls), (active, others)):
            tally.wanted += bool(marks)
            tally.right += bool(found[label] & _covered(document, marks)[label])
    return by_token, any_kind, active


def differs(document: Document, spans: Iterable[Span]) -> bool:
    found, wanted = _found_and_wanted(document, spans)
    return any(found[label] != wanted[label] for label in {*found, *wanted})


def word_bag_scores(tagged: Tagged) -> dict[Element, Tally]:
    """Each abstract's distinct lemmas in each element, as the ranker would see them."""
    tallies = {element: Tally() for element in Element}
    for document, spans in tagged:
        found, wanted = _found_and_wanted(document, spans)
        for element in document.labelled:
            tallies[element].add(_bag(document, found[element, None]), _bag(document, wanted[element, None]))
    return tallies


def fine_scores(tagged: Tagged) -> dict[Label, Tally]:
    """Only within the spans that were shown to the labellers: nothing is known of the rest."""
    tallies: dict[Label, Tally] = {(e, name): Tally() for e in Element for name in FINE_TYPES[e]}
    for document, spans in tagged:
        found, wanted = _found_and_wanted(document, spans)
        # To EBM-NLP a control is a placebo or the like, never a drug that serves as a comparator.
        for name in set(FINE_TYPES[Element.I]) - {"control"}:
            found[Element.I, "control"] -= found[Element.I, name]
        shown, lost = _covered(document, document.shown), _covered(document, document.lost)
        for label, tally in tallies.items():
            if label[0] in document.typed:
                judged = shown[label[0], None] - lost[label[0], None]
                tally.add(found[label] & judged, wanted[label] & judged)
    return tallies


def nesting_scores(tagged: Tagged) -> tuple[Tally, Tally]:
    """Of spans that lie within a longer span of another element: their tokens found, and found nested."""
    at_all, nested = Tally(), Tally()
    for document, spans in tagged:
        found, _ = _found_and_wanted(document, spans)
        top = [mark for mark in document.marks if mark.type is None]
        for inner in top:
            around = {
                outer.element
                for outer in top
                if outer.start <= inner.start and inner.end <= outer.end and outer[:2] != inner[:2]
            } - {inner.element}
            if around:
                wanted = _covered(document, [inner])[inner.element, None]
                hits = found[inner.element, None] & wanted
                at_all.add(hits, wanted)
                nested.add({at for at in hits if any(at in found[e, None] for e in around)}, wanted)
    return at_all, nested


def _found_and_wanted(
    document: Document, spans: Iterable[Span]
) -> tuple[dict[Label, set[int]], dict[Label, set[int]]]:
    found, wanted = _covered(document, _marks(document, spans)), _covered(document, document.marks)
    for label, unread in _covered(document, document.unread).items():
        found[label] -= unread
        wanted[label] -= unread
    return found, wanted


def _marks(document: Document, spans: Iterable[Span]) -> list[Mark]:
    offsets = {field: document.offset(field) for field in ("title", "abstract")}
    return [Mark(s.start + offsets[s.field], s.end + offsets[s.field], s.element, s.type) for s in spans]


def _numbers(document: Document, mark: Mark) -> range:
    first = bisect_right(document.tokens, mark.start, key=lambda token: token[1])
    return range(first, bisect_left(document.tokens, mark.end, key=lambda token: token[0]))


def _covered(document: Document, marks: Iterable[Mark]) -> dict[Label, set[int]]:
    """The numbers of the tokens that each label touches."""
    covered: dict[Label, set[int]] = defaultdict(set)
    for mark in marks:
        covered[mark.element, mark.type].update(_numbers(document, mark))
    return covered


def _bag(document: Document, numbers: Iterable[int]) -> set[str]:
    return set(content_lemmas(" ".join(document.text[slice(*document.tokens[at])] for at in numbers)))
