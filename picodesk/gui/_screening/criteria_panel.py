"""The criteria beside the abstract, each with the words that match it. They explain, and never decide."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel

from picodesk.criteria import Criterion, Match, listed, matches
from picodesk.domain import Criteria, FullTextVerdict, Record, Stage, Verdict
from picodesk.studytype import DESIGN_NAMES

from .._browser import Browser
from .._dialogs.criteria import PART_NAMES, edit_criteria
from .._kit.widgets import button, clear, column, label, row, shortened, show_text
from ..spanview import Mark, MarkKind

_LONGEST_CRITERION = 600
_MOST_CRITERIA = 150
_MOST_PHRASES = 5


class CriteriaPanel(QFrame):
    # The marks to draw in each of the open reference's fields.
    matched = Signal(object)

    def __init__(self, browser: Browser, *, follows_reader: bool = True) -> None:
        """Without `follows_reader`, it only lists the criteria."""
        super().__init__()
        self._browser, self._follows_reader = browser, follows_reader
        self._criteria: Criteria | None = None
        self._matched_id = 0
        self.found: dict[Criterion, QLabel] = {}
        self._list = column(spacing=3)
        edit = button("Edit criteria…", lambda: edit_criteria(self, browser.session))
        self.setLayout(column(self._list, edit, None, margins=12, spacing=12))
        for signal in (browser.opened, browser.session.configured):
            signal.connect(lambda: self.refresh() if self.isVisible() else None)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.matched.emit({})

    def refresh(self) -> None:
        session, record = self._browser.session, self._browser.record
        criteria = session.review.settings.criteria
        if criteria != self._criteria:
            self._criteria = criteria
            self._lay_out(criteria)
        if record and self._follows_reader:
            if record.id != self._matched_id:
                # Emptied but not hidden, so that the list does not jump twice at each key.
                for each in self.found.values():
                    each.clear()
            find = partial(matches, criteria, record.reference)
            session.lookups.ask(f"criteria {self._browser.stage}", find, partial(self._show_matches, record))

    def _lay_out(self, criteria: Criteria) -> None:
        clear(self._list)
        self.found, part, everything = {}, "", listed(criteria)
        for criterion in everything[:_MOST_CRITERIA]:
            if criterion.part != part:
                part = criterion.part
                self._add_heading(PART_NAMES[part])
            self._add(criterion)
        if criteria.designs:
            self._add_heading("Study designs")
            self._list.addWidget(label(", ".join(DESIGN_NAMES.get(key, key) for key in criteria.designs)))
        if len(everything) > _MOST_CRITERIA:
            self._list.addWidget(label(f"and {len(everything) - _MOST_CRITERIA:,} more criteria", "muted"))
        if criteria == Criteria():
            advice = "Type your criteria, or paste your protocol, to keep them beside each abstract."
            self._list.addWidget(label(advice, "muted"))

    def _add_heading(self, text: str) -> None:
        self._list.addSpacing(8 * bool(self._list.count()))
        self._list.addWidget(label(text, "strong"))

    def _add(self, criterion: Criterion) -> None:
        bullet = "• " * (criterion.part in ("inclusion", "exclusion"))
        self._list.addWidget(label(bullet + shortened(criterion.text, _LONGEST_CRITERION), selectable=True))
        found = self.found[criterion] = label(role="exclude" if criterion.excludes else "include")
        self._list.addWidget(found)
        found.hide()
        if criterion.excludes and self._follows_reader:
            verdict = Verdict.EXCLUDE if self._browser.stage == Stage.ABSTRACT else FullTextVerdict.EXCLUDE
            exclude = button(
                "Exclude for this", partial(self._browser.decide, verdict, [criterion.text]), "link"
            )
            exclude.setAccessibleName(f"Exclude: {criterion.text}")
            self._list.addLayout(row(exclude, None))

    def _show_matches(self, record: Record, found: dict[Criterion, list[Match]]) -> None:
        if not self.isVisible() or not self._browser.record or self._browser.record.id != record.id:
            return
        self._matched_id = record.id
        marks: dict[str, set[Mark]] = {}
        for criterion, shown in self.found.items():
            kind, phrases = MarkKind.EXCLUDE_TERM if criterion.excludes else MarkKind.INCLUDE_TERM, {}
            for field, start, end in found.get(criterion, ()):
                marks.setdefault(field, set()).add(Mark(start, end, kind))
                phrase = shortened(record.reference.text(field)[start:end], 60)
                phrases[phrase.casefold()] = phrase
            # The other criteria say the same in more detail, and the panel is narrow.
            if criterion.part == "question" and len(self.found) > 1:
                continue
            longest = sorted(phrases.values(), key=lambda phrase: -len(phrase.split()))[:_MOST_PHRASES]
            show_text(shown, f"Mentions {', '.join(longest)}" if longest else "")
        self.matched.emit(marks)
