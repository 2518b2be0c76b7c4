"""Every report sought, under its study, to link and unlink."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QPushButton

from picodesk.domain import UserError
from picodesk.review import Review, State
from picodesk.review._studies.linking import link_reports, make_main_report, unlink_report
from picodesk.review._studies.listing import Report, Study, studies, with_words

from .._kit.dialog import Dialog
from .._kit.table import Table
from .._kit.widgets import button, column, counted, label, line_edit, page_key, row, shortened
from .._session import Session
from .._wording import STATES, title_of
from .report_pane import ReportPane
from .view import StudyView

_FILTER_HINT = "Author, year, title or registration number"


class _Line(NamedTuple):
    study: Study
    report: Report

    def cells(self) -> tuple[str, str, str]:
        name, title = self.study.name, title_of(self.report.reference)
        state = STATES[self.report.state][0] or "Not yet assessed"
        if self.report.id != self.study.id:
            return "      ↳ also", title, state
        return name + f" · {len(self.study.reports)} reports" * (len(self.study.reports) > 1), title, state


class ReportsView(StudyView[list[Study]]):
    heading = "Studies"
    when_empty = (
        "No report is sought yet",
        "Include references on the Screen page. Those that report the same study can then be linked here.",
    )
    read = staticmethod(studies)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._studies: list[Study] = []
        self.filter = line_edit("Find a study", hint=f"Find a study: {_FILTER_HINT.lower()}")
        self.table = Table[_Line](
            "Reports", ("Study", "Report", "Full text"), _Line.cells, widths=(24, 0, 19)
        )
        self.pane = ReportPane(session)
        self.link = button("Link to another study…  (L)", self._ask_which_study, "primary")
        self.unlink = self._button("Unlink", unlink_report, "Make this report a study by itself.")
        self.main = self._button(
            "Make it the main report", make_main_report, "It names the study, and fills its evidence first."
        )
        self.open = button("Open the full text  (O)", self._open)
        page_key(self, "L", self.link)
        page_key(self, "O", self.open)
        sides = row((column(self.filter, (self.table, 1)), 2), (self.pane, 1), spacing=10)
        self.setLayout(
            column((sides, 1), row(self.link, self.unlink, self.main, None, self.open), spacing=10)
        )
        self.setFocusProxy(self.table)
        self.filter.textChanged.connect(self._list)
        self.filter.returnPressed.connect(self.table.setFocus)
        self.table.selectionModel().currentChanged.connect(self._show_chosen)
        self.table.activated.connect(self._open)

    def _button(self, text: str, verb: Callable[[Review, int], None], tip: str) -> QPushButton:
        def act() -> None:
            if line := self.table.chosen():
                with self.session.showing_failures():
                    verb(self.session.review, line.report.id)

        return button(text, act, tip=tip)

    def about(self) -> str:
        advice = "Link a study's paper, conference abstract and register entry, so that it is counted once."
        if not (included := [study for study in self._studies if study.state is State.INCLUDE]):
            return advice
        reports = counted(sum(len(study.included_reports) for study in included), "report")
        return f"Included: {counted(len(included), 'study', 'studies')} in {reports}. {advice}"

    def fill(self, content: list[Study]) -> bool:
        self._studies = content
        self._list()
        return bool(content)

    def _list(self) -> None:
        chosen, listed = self.table.chosen(), with_words(self._studies, self.filter.text())
        self.table.fill([_Line(study, report) for study in listed for report in study.reports])
        for at, line in enumerate(self.table.items):
            if chosen and line.report.id == chosen.report.id:
                self.table.setCurrentIndex(self.table.model().index(at, 0))
        self._show_chosen()

    def _show_chosen(self) -> None:
        line = self.table.chosen()
        self.pane.show_report(line and line.report)
        self.open.setEnabled(bool(line))
        self.link.setEnabled(bool(line) and len(self._studies) > 1)
        self.unlink.setEnabled(bool(line and len(line.study.reports) > 1))
        self.main.setEnabled(bool(line and line.report.id != line.study.id))

    def _open(self) -> None:
        if line := self.table.chosen():
            self.session.full_text_wanted.emit(line.report.id)

    def _ask_which_study(self) -> None:
        if not (line := self.table.chosen()):
            return
        others = [study for study in self._studies if study is not line.study]
        words = line_edit("Find the study", hint=_FILTER_HINT)
        found = Table[Study](
            "Other studies",
            ("Study", "Main report"),
            lambda study: (study.name, title_of(study.reports[0].reference)),
            widths=(20, 0),
        )

        def link() -> None:
            if not (other := found.chosen()):
                raise UserError("No study has those words. Try an author's surname.")
            link_reports(self.session.review, [other.id, line.report.id])

        words.textChanged.connect(lambda text: found.fill(with_words(others, text)))
        found.fill(others)
        about = label(
            f"Which study does “{shortened(title_of(line.report.reference), 200)}” report?", "muted"
        )
        content = about, words, (found, 1)
        dialog = Dialog(self, "Link to another study", *content, yes="Link", then=link, width=760, height=480)
        found.doubleClicked.connect(dialog.accept)
        words.setFocus()
