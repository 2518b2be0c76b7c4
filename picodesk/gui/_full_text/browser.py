"""The list of reports to assess."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from picodesk.domain import FullTextVerdict, Stage, Verdict

from .._browser import Browser
from .._session import Session


class FullTextBrowser(Browser):
    # An exclusion was asked for without its main reason.
    reason_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session, Stage.FULL_TEXT)
        self._is_on_show = self._is_behind = False

    def set_on_show(self, is_on_show: bool) -> None:
        """Every decision on an abstract changes this list, and must not wait for a page that nobody sees."""
        self._is_on_show = is_on_show
        if is_on_show and (self._is_behind or not self.is_loaded):
            self.refresh()

    def refresh(self) -> None:
        self._is_behind = not self._is_on_show
        if self._is_on_show:
            super().refresh()

    def reopen(self) -> None:
        if self._is_on_show:
            super().reopen()
        else:
            self._is_behind = True

    def _shows_a_random_first(self) -> bool:
        """A PDF takes long to read, and a new ranking must not take it away."""
        return False

    def decide(self, verdict: Verdict | FullTextVerdict, reasons: Sequence[str] = ()) -> None:
        if self.record and verdict == Verdict.EXCLUDE and not reasons:
            self.reason_wanted.emit()
        else:
            super().decide(verdict, reasons)
