"""The PICO summary beside the abstract."""

from picodesk.pico import pico_summary
from picodesk.studytype import DESIGN_NAMES

from .._browser import Browser
from .panel import Panel, bulleted


class SummaryPanel(Panel):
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
            *map(bulleted, lists),
        )
