"""The buttons under the text. Nothing that differs between references changes their place."""

from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QSizePolicy

from picodesk.domain import FullTextVerdict, Stage, Verdict

from .._browser import Browser
from .._dialogs.record import edit_note
from .._dialogs.settings import MOST_REASONS
from .._kit.widgets import button, clear, column, row, shortened, tooltip
from .._wording import verdict_name

_REASON_COLUMNS = 4
_LONGEST_REASON = 26
AnyVerdict = Verdict | FullTextVerdict
# Each button's text, and its role in the style sheet.
_VERDICTS: dict[Stage, dict[AnyVerdict, tuple[str, str]]] = {
    Stage.ABSTRACT: {each: (f"{each.capitalize()}  ({each[0].upper()})", each) for each in Verdict},
    Stage.FULL_TEXT: {
        FullTextVerdict.INCLUDE: ("Include  (I)", "include"),
        FullTextVerdict.AWAITING: ("Awaiting  (M)", "maybe"),
        FullTextVerdict.EXCLUDE: ("Exclude  (E)", "exclude"),
    },
}
_OTHER_VERDICTS = {FullTextVerdict.ONGOING: "Ongoing (O)", FullTextVerdict.NOT_RETRIEVED: "Not retrieved (X)"}
_TIPS: dict[AnyVerdict, str] = {
    FullTextVerdict.AWAITING: "Awaiting classification: you cannot yet tell whether it is eligible",
    FullTextVerdict.ONGOING: "The study has not finished, or has no results yet",
    FullTextVerdict.NOT_RETRIEVED: "You could not get the report",
}


class DecisionBar(QFrame):
    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser = browser
        self.setProperty("role", "bottom")
        self.verdicts: dict[AnyVerdict, QPushButton] = {}
        main = [(self._verdict_button(each, *look), 1) for each, look in _VERDICTS[browser.stage].items()]
        others = _OTHER_VERDICTS if browser.stage is Stage.FULL_TEXT else {}
        lesser = [self._verdict_button(verdict, text, "flat") for verdict, text in others.items()]
        self.skip = button("Skip", browser.skip, "flat", "Set aside for later (S)")
        self.note = button("Note", lambda: edit_note(self, browser), "flat", "Note and tags (N)")
        self.undo = button("Undo", browser.undo_and_announce, "flat")
        self.reasons: dict[str, QPushButton] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        buttons = row(*main, row(*lesser, self.skip, self.note, self.undo, spacing=0))
        self.setLayout(column(buttons, self._grid, margins=(16, 10, 12, 6), spacing=6))
        browser.opened.connect(self._show)
        browser.session.configured.connect(self._list_reasons)
        self._list_reasons()

    def _verdict_button(self, verdict: AnyVerdict, text: str, role: str) -> QPushButton:
        made = button(text, partial(self._decide, verdict), role, _TIPS.get(verdict, ""))
        made.setAccessibleName(verdict_name(verdict))
        made.setCheckable(True)
        self.verdicts[verdict] = made
        return made

    def _decide(self, verdict: AnyVerdict, *reasons: str) -> None:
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
        record, given, reasons = self._browser.record, None, tuple[str, ...]()
        if record and self._browser.stage is Stage.FULL_TEXT:
            given, reasons = record.full_text and record.full_text.value, (record.full_text_reason,)
        elif record:
            given, reasons = None if record.conflict else record.verdict, record.reasons
        for verdict, made in self.verdicts.items():
            made.setChecked(verdict == given)
        for reason, made in self.reasons.items():
            made.setChecked(reason in reasons)
        for made in (*self.verdicts.values(), *self.reasons.values(), self.skip, self.note):
            made.setEnabled(bool(record))

    def name_undo(self, name: str) -> None:
        self.undo.setEnabled(bool(name))
        self.undo.setToolTip(tooltip(name and f"Undo: {name}"))
