"""Why the open reference ranks where it does: a sentence, the includes most like it, and what counted."""

from collections import defaultdict
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent

from picodesk.domain import Explanation, WeightedTerm

from .._browser import Browser
from .._kit.charts import SignedBars
from .panel import Panel, bulleted

# In log-odds. Anything weaker explains nothing.
_NOTICEABLE_WORD = 0.0005
_NOTICEABLE_PART = 0.02
# Each part as the reviewer sees it: the model's blocks in it, and what it means.
_PARTS = {
    "Wording": (("Title", "Text", "Phrases"), "The words and phrases of its title and abstract"),
    "Keywords": (("Keywords",), "The database's keywords, such as MeSH headings"),
    "Population": (("Population",), "The words marked as the population"),
    "Intervention": (("Intervention",), "The words marked as an intervention"),
    "Outcome": (("Outcome",), "The words marked as an outcome"),
    "Subject": (("Subject",), "Your decisions on similar subjects, even in other words"),
    "Kind of article": (
        ("Style", "Record"),
        "Whether it reads like a study or a comment, and has an abstract",
    ),
    "Source": (("Journal", "Authors", "Year"), "Your decisions on its journal, its authors and its year"),
    "Fit to the search": (("Typical title",), "How much its title shares with others that your search found"),
    "Study design": (("Wanted designs",), "How likely it is to have a study design that you asked for"),
}
_PART_OF = {block: part for part, (blocks, _) in _PARTS.items() for block in blocks}


class RankPanel(Panel):
    # The Explanation whose words should light up, or None.
    explained = Signal(object)

    def __init__(self, browser: Browser) -> None:
        super().__init__(browser, "Includes most like it", "Words for (dotted)", "Words against (dashed)")
        self.blocks = SignedBars("What counts for and against it", {p: tip for p, (_, tip) in _PARTS.items()})
        self.body.insertWidget(2, self.blocks)
        self._asked_about = 0
        browser.session.explained.connect(self._show)

    def refresh(self) -> None:
        if record := self.browser.record:
            if record.id != self._asked_about:
                self.blocks.set_values(())
                self.fill("Working it out…")
            self._asked_about = record.id
            self.browser.session.background.explain(record.id)

    def hideEvent(self, event: QHideEvent) -> None:
        self.explained.emit(None)

    def _show(self, answer: tuple[int, Explanation | None]) -> None:
        ref_id, explanation = answer
        if ref_id != self._asked_about or not self.isVisible():
            return
        parts: dict[str, float] = defaultdict(float)
        for block, weight in explanation.blocks if explanation else ():
            parts[_PART_OF[block]] += weight
        self.blocks.set_values([(part, parts[part]) for part in _PARTS if parts.get(part)])
        if explanation:
            terms = _noticeable(explanation.terms_for), _noticeable(explanation.terms_against)
            explanation = replace(explanation, terms_for=terms[0], terms_against=terms[1])
            words = (", ".join(term.term for term in side) for side in terms)
            self.fill(_sentence(parts, explanation.above), bulleted(explanation.nearest_includes), *words)
        else:
            self.fill("The order is still random. Include one reference and exclude one.")
        self.explained.emit(explanation)


def _noticeable(terms: tuple[WeightedTerm, ...]) -> tuple[WeightedTerm, ...]:
    return tuple(term for term in terms if abs(term.weight) > _NOTICEABLE_WORD)


def _sentence(parts: dict[str, float], above: float) -> str:
    strongest = sorted(parts, key=lambda part: -abs(parts[part]))
    helping = [part.lower() for part in strongest if parts[part] > _NOTICEABLE_PART][:2]
    hindering = [part.lower() for part in strongest if parts[part] < -_NOTICEABLE_PART][:2]
    clauses = [
        f"{verb} by its {' and '.join(names)}"
        for verb, names in (("raised", helping), ("held back", hindering))
        if names
    ]
    place = f"It ranks above {'all' if above == 1 else f'{int(100 * above)}%'} of the unread references"
    return f"{place}: {', and '.join(clauses)}." if clauses else f"{place}."
