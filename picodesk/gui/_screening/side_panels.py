"""What can stand beside the abstract: the criteria, the PICO summary, and why this rank."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from picodesk.domain import Explanation, WeightedTerm
from picodesk.pico import pico_summary
from picodesk.studytype import DESIGN_NAMES

from .._browser import Browser
from .._dialogs.criteria import edit_criteria
from .._kit.charts import SignedBars
from .._kit.widgets import button, column, label, shortened, show_text

_MOST_PHRASES = 8
_LONGEST_TEXT = 3000
_LONGEST_PHRASE = 120
_TERM_DECIMALS = 3
_PARTS = {
    "Title": "The title's words",
    "Text": "The words of the title and abstract",
    "Phrases": "Pairs of neighbouring words",
    "Keywords": "The database's keywords, such as MeSH headings",
    "Population": "The words marked as the population",
    "Intervention": "The words marked as an intervention",
    "Outcome": "The words marked as an outcome",
    "Subject": "Your decisions on similar subjects, even in other words",
    "Style": "Tense, numbers and small words, which tell a study from a comment",
    "Journal": "Your decisions on this journal",
    "Authors": "Your decisions on these authors",
    "Year": "Your decisions on references from about this year",
    "Record": "Whether the abstract is missing, or the title translated",
    "Typical title": "Wording that many titles in this review share. It fades as you decide",
    "Wanted designs": "How likely it is to have a study design that you asked for",
}


class _Panel(QFrame):
    """Headed paragraphs, kept up to date only while they are on show."""

    def __init__(self, browser: Browser, *headings: str) -> None:
        super().__init__()
        self.browser = browser
        self.intro = label(role="muted")
        self.texts = {heading: label(selectable=True) for heading in headings}
        self._headings = {heading: label(heading, "strong") for heading in headings}
        sections = (column(self._headings[each], self.texts[each], spacing=2) for each in headings)
        self.body = column(self.intro, *sections, margins=12, spacing=12)
        self.setLayout(column(self.body, None))
        for signal in (browser.opened, browser.session.configured):
            signal.connect(lambda: self.refresh() if self.isVisible() else None)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    def fill(self, intro: str, *texts: str) -> None:
        show_text(self.intro, intro)
        for at, (heading, paragraph) in enumerate(self.texts.items()):
            paragraph.setText(shortened(texts[at], _LONGEST_TEXT) if texts else "")
            for part in (paragraph, self._headings[heading]):
                part.setVisible(bool(paragraph.text()))


class CriteriaPanel(_Panel):
    def __init__(self, browser: Browser) -> None:
        super().__init__(browser, "Question", "Population", "Intervention", "Outcome", "Study designs")
        self.body.addWidget(button("Edit criteria…", lambda: edit_criteria(self, browser.session)))

    def refresh(self) -> None:
        given = self.browser.session.review.settings
        designs = ", ".join(DESIGN_NAMES.get(key, key) for key in given.designs)
        texts = (given.question, given.population, given.intervention, given.outcome, designs)
        self.fill("" if any(texts) else "Write down your criteria to keep them beside each abstract.", *texts)


class SummaryPanel(_Panel):
    def __init__(self, browser: Browser) -> None:
        headings = ("Sample size", "Likely design", "Population", "Interventions", "Comparators", "Outcomes")
        super().__init__(browser, *headings)

    def refresh(self) -> None:
        record = self.browser.record
        if not record or not record.spans:
            nothing = "The tagger found nothing here. Select words to mark them yourself."
            self.fill(nothing if record and record.tagged else "Not yet tagged.")
            return
        summary = pico_summary(record)
        lists = (summary.population, summary.interventions, summary.comparators, summary.outcomes)
        self.fill(
            "From the marked words. Click one in the text to correct it.",
            f"{summary.sample_size:,}" if summary.sample_size else "",
            ", ".join(DESIGN_NAMES.get(key, key) for key in summary.designs),
            *map(_bulleted, lists),
        )


def _bulleted(distinct: tuple[str, ...]) -> str:
    lines = [f"• {shortened(text, _LONGEST_PHRASE)}" for text in distinct[:_MOST_PHRASES]]
    return "\n".join(
        lines + [f"and {len(distinct) - _MOST_PHRASES:,} more"] * (len(distinct) > _MOST_PHRASES)
    )


class RankPanel(_Panel):
    # The Explanation whose words should light up, or None.
    explained = Signal(object)

    def __init__(self, browser: Browser) -> None:
        super().__init__(browser, "Words for (dotted)", "Words against (dashed)")
        self.blocks = SignedBars("What each part adds to the score", _PARTS)
        self.body.insertWidget(1, self.blocks)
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
        self.blocks.set_values(explanation.blocks if explanation else ())
        if explanation:
            explanation = replace(
                explanation,
                terms_for=_noticeable(explanation.terms_for),
                terms_against=_noticeable(explanation.terms_against),
            )
            intro = "What each part adds to the score, in log-odds."
            self.fill(intro, _terms(explanation.terms_for), _terms(explanation.terms_against))
        else:
            self.fill("The order is still random. Include one reference and exclude one.")
        self.explained.emit(explanation)


def _noticeable(terms: tuple[WeightedTerm, ...]) -> tuple[WeightedTerm, ...]:
    """A word whose figure reads as zero explains nothing."""
    return tuple(term for term in terms if round(term.weight, _TERM_DECIMALS))


def _terms(terms: tuple[WeightedTerm, ...]) -> str:
    return "\n".join(
        f"{term.weight:+.{_TERM_DECIMALS}f}  {term.term} ({term.block.lower()})" for term in terms
    )
