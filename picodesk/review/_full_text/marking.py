"""What takes a model or the vocabulary to mark on a page."""

import re
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from picodesk.domain import Criteria, Reference, Span

from .._tagging.tagging import TaggerChoice

if TYPE_CHECKING:
    from picodesk.tagger import Tagger

# Several times what the densest journal prints on a page.
_MOST_CHARACTERS = 40_000
# The tagger has seen no title pages, and takes the authors' addresses for a population.
_ADDRESS = re.compile(
    r"@|\b(?:Department|Faculty|Division|School) of [A-Z]|\bCorrespond(?:ence|ing [Aa]uthor)"
)


class CriterionMatch(NamedTuple):
    start: int
    end: int
    criterion: str
    excludes: bool


class PageMarker:
    """Lives in a worker."""

    def __init__(self, choice: TaggerChoice) -> None:
        self._choice = choice

    @cached_property
    def _tagger(self) -> "Tagger":
        from picodesk.tagger import Tagger

        return Tagger.load(self._choice.folder, self._choice.device, threads=1)

    def spans(self, text: str) -> tuple[Span, ...]:
        [spans] = self._tagger.tag([("", text[:_MOST_CHARACTERS])])
        addresses = [span for span in spans if _ADDRESS.search(text, span.start, span.end)]
        return tuple(s for s in spans if not any(a.start <= s.start < a.end for a in addresses))

    def criteria(self, text: str, criteria: Criteria) -> tuple[CriterionMatch, ...]:
        from picodesk.criteria import matches

        found = matches(criteria, Reference(abstract=text[:_MOST_CHARACTERS]))
        return tuple(
            CriterionMatch(match.start, match.end, criterion.text, criterion.excludes)
            for criterion, each in found.items()
            for match in each
        )
