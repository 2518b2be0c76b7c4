"""The buttons under the abstract. Nothing that differs between references changes their place."""

from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QSizePolicy

from picodesk.domain import Verdict

from .._browser import Browser
from .._dialogs.record import edit_note
from .._dialogs.settings import MOST_REASONS
from .._kit.widgets import button, clear, column, row, shortened, tooltip

_REASON_COLUMNS = 4
_LONGEST_REASON = 26


class DecisionBar(QFrame):
    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser = browser
        self.setProperty("role", "bottom")
        self.verdicts: dict[Verdict, QPushButton] = {}
        for verdict in Verdict:
            name = verdict.capitalize()
            made = self.verdicts[verdict] = button(
                f"{name}  ({name[0]})", partial(self._decide, verdict), verdict
            )
            made.setAccessibleName(name)
            made.setCheckable(True)
        self.skip = button("Skip", browser.skip, "flat", "Set aside for later (S)")
        self.note = button("Note", lambda: edit_note(self, browser), "flat", "Note and tags (N)")
        self.undo = button("Undo", browser.undo_and_announce, "flat")
        self.reasons: dict[str, QPushButton] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        verdicts = ((made, 1) for made in self.verdicts.values())
        buttons = row(*verdicts, row(self.skip, self.note, self.undo, spacing=0))
        self.setLayout(column(buttons, self._grid, margins=(16, 10, 12, 6), spacing=6))
        browser.opened.connect(self._show)
        browser.session.configured.connect(self._list_reasons)
        self._list_reasons()

    def _decide(self, verdict: Verdict, *reasons: str) -> None:
        self._browser.decide(verdict, reasons)
        self._show()

    def _list_reasons(self) -> None:
        clear(self._grid)
        self.reasons = {}
        for at, reason in enumerate(self._browser.session.review.settings.reasons[:MOST_REASONS]):
            text = f"{at + 1}  {shortened(reason, _LONGEST_REASON)}"
            made = button(
                text, partial(self._decide, Verdict.EXCLUDE, reason), "reason", f"Exclude: {reason}"
            )
            made.setAccessibleName(f"Exclude: {reason}")
            made.setCheckable(True)
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.reasons[reason] = made
            self._grid.addWidget(made, *divmod(at, _REASON_COLUMNS))
        self._show()

    def _show(self) -> None:
        record = self._browser.record
        for verdict, made in self.verdicts.items():
            made.setChecked(bool(record and record.verdict is verdict and not record.conflict))
        for reason, made in self.reasons.items():
            made.setChecked(bool(record and reason in record.reasons))
        for made in (*self.verdicts.values(), *self.reasons.values(), self.skip, self.note):
            made.setEnabled(bool(record))

    def name_undo(self, name: str) -> None:
        self.undo.setEnabled(bool(name))
        self.undo.setToolTip(tooltip(name and f"Undo: {name}"))
