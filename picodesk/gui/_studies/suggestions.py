"""Pairs of reports that may be of one study, to accept or turn down."""

from collections.abc import Callable

from picodesk.domain import Element
from picodesk.review import Review
from picodesk.review._studies.linking import keep_studies_apart, link_reports
from picodesk.review._studies.suggesting import Suggestion, suggested_links

from .._kit.table import Table
from .._kit.widgets import button, column, label, page_key, row
from .._session import Session
from .report_pane import ReportPane
from .view import StudyView


class SuggestionsView(StudyView[list[Suggestion]]):
    heading = "Suggested links"
    when_empty = (
        "No links to suggest",
        "If you know that two reports are of one study, choose one under Studies and press L.",
    )
    read = staticmethod(suggested_links)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = Table[Suggestion](
            "Suggested links",
            ("Pair",),
            lambda each: (f"{each.first.name} and {each.second.name}",),
            widths=(0,),
        )
        self.table.horizontalHeader().hide()
        self.panes = ReportPane(session), ReportPane(session)
        self.why = label(role="strong")
        same = button("Same study  (Y)", lambda: self._judge(self._link), "include")
        different = button("Different studies  (N)", lambda: self._judge(keep_studies_apart), "exclude")
        page_key(self, "Y", same)
        page_key(self, "N", different)
        sides = row((self.table, 2), *((pane, 3) for pane in self.panes), spacing=10)
        self.setLayout(column((sides, 1), row((self.why, 1), same, different), spacing=10))
        self.setFocusProxy(self.table)
        self.table.selectionModel().currentChanged.connect(self._compare)

    def about(self) -> str:
        return "From registration numbers, authors and sample sizes. Nothing is linked until you say so."

    def fill(self, content: list[Suggestion]) -> bool:
        chosen = self.table.chosen()
        self.table.fill(content)
        # A key that is on its way must not judge a pair that has just taken this one's place.
        for at, each in enumerate(content):
            if chosen and each.ids == chosen.ids:
                self.table.setCurrentIndex(self.table.model().index(at, 0))
        return bool(content)

    def _compare(self) -> None:
        if chosen := self.table.chosen():
            for pane, report in zip(self.panes, (chosen.first, chosen.second), strict=True):
                pane.show_report(report, Element.P)
            self.why.setText(chosen.reason)

    @staticmethod
    def _link(review: Review, first: int, second: int) -> None:
        link_reports(review, [first, second])

    def _judge(self, verb: Callable[[Review, int, int], None]) -> None:
        if chosen := self.table.chosen():
            with self.session.showing_failures():
                verb(self.session.review, *chosen.ids)
                self.table.fill([each for each in self.table.items if each is not chosen])
