"""The evaluation as Markdown tables."""

from collections.abc import Iterator

from picodesk.domain import ELEMENT_NAMES, Element

from ._scores import (
    Tagged,
    Tally,
    comparator_scores,
    exact_scores,
    fine_scores,
    mean_f1,
    nesting_scores,
    token_scores,
    word_bag_scores,
)

# Table 5 of Brockmeier et al. 2019: token-wise F1, and document-level bag-of-words F1.
_PUBLISHED = {Element.P: (0.70, 0.78), Element.I: (0.56, 0.64), Element.O: (0.70, 0.77)}
_TEST_CAVEATS = """\
The expert labels of EBM-NLP 1.00 cannot be compared with those of 2.00, whose spans are longer. Copies
with one label a token have lost nearly all nesting, so measure that with --split development.
The experts gave fine types to the crowd's spans, mostly in other abstracts than the top-level test's.
Fine scores therefore count only tokens inside those spans, and recall falls where no span is found."""
_DEVELOPMENT_CAVEATS = """\
These are crowd labels, which helped to choose thresholds and the epoch. Some nested labels are imputed.
Fine scores count only tokens inside the crowd's spans whose fine labels are known."""


def report(tagged: Tagged, is_test: bool) -> Iterator[str]:
    yield from _top_level(tagged)
    if any(document.typed for document, _ in tagged):
        yield from _types_and_nesting(tagged, is_test)
    elif (comparators := comparator_scores(tagged))[0].wanted:
        by_token, any_kind, active = comparators
        yield (
            f"\nComparators: token precision {by_token.precision:.3f}, recall {by_token.recall:.3f}, "
            f"F1 {by_token.f1:.3f}. Found in {any_kind.right} of the {any_kind.wanted} abstracts "
            f"that mark one, and in {active.right} of the {active.wanted} that mark one other than placebo."
        )


def _top_level(tagged: Tagged) -> Iterator[str]:
    tokens, bags, exact = token_scores(tagged), word_bag_scores(tagged), exact_scores(tagged)
    yield f"Top-level spans, {sum(bool(document.labelled) for document, _ in tagged)} abstracts\n"
    yield (
        "| Element | Token precision | Recall | F1 | Bag-of-words precision | Recall | F1 "
        "| Paper's F1s on EBM-NLP | Exact-span F1 |"
    )
    yield "|---" * 9 + "|"
    for element, name in ELEMENT_NAMES.items():
        if tokens[element].wanted:
            published = " / ".join(f"{f1:.2f}" for f1 in _PUBLISHED[element])
            cells = (name, _cells(tokens[element]), _cells(bags[element]), published)
            yield f"| {' | '.join(cells)} | {exact[element].f1:.3f} |"
    yield f"| Mean | | | {mean_f1(tokens):.3f} | | | {mean_f1(bags):.3f} | | {mean_f1(exact):.3f} |"


def _types_and_nesting(tagged: Tagged, is_test: bool) -> Iterator[str]:
    yield f"\nFine types, {sum(bool(document.typed) for document, _ in tagged)} abstracts\n"
    yield "| Type | Token precision | Recall | F1 | Tokens |"
    yield "|---" * 5 + "|"
    for (element, fine_type), tally in fine_scores(tagged).items():
        yield f"| {element} {fine_type} | {_cells(tally)} | {tally.wanted} |"

    if not is_test:
        at_all, nested = nesting_scores(tagged)
        yield (
            f"\nOne element inside another, {at_all.wanted} tokens: recall {at_all.recall:.3f}, "
            f"and {nested.recall:.3f} with the outer element found too."
        )
    yield f"\n{_TEST_CAVEATS if is_test else _DEVELOPMENT_CAVEATS}"


def _cells(tally: Tally) -> str:
    return f"{tally.precision:.3f} | {tally.recall:.3f} | {tally.f1:.3f}"
