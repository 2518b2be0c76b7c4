"""Doubtful pairs to judge, and the groups already made."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabBar

from picodesk.review import Pair, Review, doubtful_pairs, group, keep_apart, ungroup

from .._browser import Browser
from .._kit.table import Table
from .._kit.widgets import button, label, page_key, row
from .comparison import Comparison
from .page import Page


class DuplicatesPage(Page):
    def __init__(self, browser: Browser) -> None:
        super().__init__(
            browser,
            "Duplicates",
            "Only sure matches are grouped for you. A group is screened once, as its most complete "
            "record, and every original is kept. Real differences are marked.",
        )
        self.kinds = QTabBar(drawBase=False, expanding=False)
        self.kinds.setAccessibleName("Which pairs")
        for _ in range(2):
            self.kinds.addTab("")
        self.kinds.currentChanged.connect(self.refresh)
        self._titles: dict[int, str] = {}
        self.table = Table[Pair]("Pairs", ("Pair",), lambda pair: (self._title(pair.first),), widths=(0,))
        self.table.horizontalHeader().hide()
        self.comparison = Comparison()
        self.same = button("Same publication  (Y)", lambda: self._judge(group), "include")
        self.different = button("Different  (N)", self._part, "exclude")
        self.why = label(role="muted")
        page_key(self, "Y", self.same)
        page_key(self, "N", self.different)
        sides = row((self.table, 1), (self.comparison, 3), spacing=10)
        self.lay_out([self.kinds], (sides, 1), row((self.why, 1), self.same, self.different))
        self.setFocusProxy(self.table)
        self.table.selectionModel().currentChanged.connect(self._compare)
        self.refresh_on(self.session.changed)

    def _title(self, ref_id: int) -> str:
        if ref_id not in self._titles:
            self._titles |= self.session.review.titles([ref_id])
        return self._titles.get(ref_id) or "(No title)"

    def refresh(self) -> None:
        ledger, is_doubtful = self.session.review.ledger, self.kinds.currentIndex() == 0
        doubtful, self._titles = doubtful_pairs(ledger), {}
        copies = ledger.groups.head_of.items()
        grouped = [Pair(head, copy, "") for copy, head in copies if copy in ledger.outlines]
        self.kinds.setTabText(0, f"Doubtful ({len(doubtful):,})")
        self.kinds.setTabText(1, f"Grouped ({len(grouped):,})")
        self.same.setEnabled(is_doubtful)
        self.same.setVisible(is_doubtful)
        self.different.setText("Different  (N)" if is_doubtful else "Ungroup  (N)")
        self.table.fill(doubtful if is_doubtful else sorted(grouped))
        heading = "No doubtful pairs" if is_doubtful else "Nothing is grouped"
        self.show_body(bool(self.table.items), heading, "If you meet a duplicate while screening, press D.")

    def _compare(self) -> None:
        if pair := self.table.chosen():
            records = list(self.session.review.records(pair[:2]))
            if len(records) == 2:
                differing = ", ".join(self.comparison.compare(*records))
                verdict = f"Differences: {differing}." if differing else "No real differences."
                self.why.setText(f"{pair.reason.rstrip('.')}. {verdict}" if pair.reason else verdict)

    def _part(self) -> None:
        self._judge(
            keep_apart if self.kinds.currentIndex() == 0 else lambda review, _, copy: ungroup(review, copy)
        )

    def _judge(self, verb: Callable[[Review, int, int], None]) -> None:
        if pair := self.table.chosen():
            with self.session.showing_failures():
                verb(self.session.review, pair.first, pair.second)
                self.refresh()
