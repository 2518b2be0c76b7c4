"""Lists what would become of each PDF, and lets the reviewer place the doubtful ones."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from PySide6.QtWidgets import QWidget

from picodesk.review._full_text.finding import Incoming

from .._kit.dialog import Dialog
from .._kit.table import Table
from .._kit.widgets import button, counted, label, row, shortened
from .._session import Session
from .._wording import byline, title_of
from .placing import ask_for_reference

_LONGEST_DETAIL = 420


def _urgency(file: Incoming) -> int:
    return 0 if file.is_unplaced else 1 if not file.attachment else 2 if file.is_ready else 3


class IncomingDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        found: list[Incoming],
        copy: Callable[[list[Incoming]], object],
    ) -> None:
        self._session, self._describe = session, cache(self._description)
        self.table = Table[Incoming](
            "The files", ("File", "Reference", "Why"), self._cells, widths=(26, 0, 30)
        )
        self.table.fill(sorted(found, key=_urgency))
        self.summary, self.detail = label(), label(role="muted", selectable=True)
        self.detail.setFixedHeight(3 * self.detail.fontMetrics().lineSpacing())
        self.place = button("Choose its reference…", self._ask_for_reference)
        self.leave_out = button("Leave it out", self._leave_out)
        super().__init__(
            parent,
            "Attach PDFs",
            self.summary,
            (self.table, 1),
            row((self.detail, 1), self.place, self.leave_out),
            yes="Attach",
            then=lambda: copy(self.table.items),
            width=1040,
            height=600,
        )
        self.table.selectionModel().currentChanged.connect(self._show)
        self.table.doubleClicked.connect(self.place.click)
        self.table.setFocus()
        self._show()

    def _description(self, ref_id: int) -> str:
        records = self._session.review.records([ref_id])
        return "".join(f"{byline(r.reference).split(' · ')[0]} · {title_of(r.reference)}" for r in records)

    def _cells(self, file: Incoming) -> tuple[str, str, str]:
        if not file.attachment:
            return file.path.name, "✕  Cannot be attached", file.remark
        if not file.ref_id:
            return file.path.name, "?  Not placed: choose its reference", file.remark
        return file.path.name, self._describe(file.ref_id), file.remark + ". A scan" * bool(file.warning)

    def _show(self) -> None:
        files, file = self.table.items, self.table.chosen()
        ready = [each for each in files if each.is_ready]
        stage = self._session.review.ledger.full_texts
        megabytes = max(sum(each.size for each in ready) / 1e6, 0.1)
        counts = {
            "Not placed, and left out unless you choose a reference": sum(f.is_unplaced for f in files),
            "Cannot be attached": sum(not each.attachment for each in files),
            "Already attached": sum(each.is_attached for each in files),
            "Not under Full texts until you include the abstract": sum(
                not stage.is_candidate(each.ref_id or 0) for each in ready
            ),
        }
        copied = (
            f"{counted(len(ready), 'PDF')} ({megabytes:,.1f} MB) will be copied to the review's own folder."
        )
        others = (f"{what}: {count:,}." for what, count in counts.items() if count)
        self.summary.setText(" ".join([copied if ready else "There is nothing to copy yet.", *others]))
        assert self.yes and file
        self.yes.setText(f"Attach {counted(len(ready), 'PDF')}")
        self.yes.setEnabled(bool(ready))
        self.detail.setText(shortened(f"{file.warning or file.remark}\n{file.path}", _LONGEST_DETAIL))
        self.place.setEnabled(bool(file.attachment))
        self.leave_out.setEnabled(file.is_ready)

    def _ask_for_reference(self) -> None:
        if file := self.table.chosen():
            ask_for_reference(self, self._session, file, partial(self._assign, file, "Chosen by you"))

    def _leave_out(self) -> None:
        if file := self.table.chosen():
            self._assign(file, "Left out by you", None)

    def _assign(self, file: Incoming, remark: str, ref_id: int | None) -> None:
        is_attached = file.is_attached and ref_id == file.ref_id
        changed = replace(file, ref_id=ref_id, remark=remark, is_attached=is_attached)
        row_now = self.table.currentIndex().row()
        self.table.fill([changed if each is file else each for each in self.table.items])
        waiting = (at for at, each in enumerate(self.table.items) if each.is_unplaced and at > row_now)
        self.table.selectRow(next(waiting, row_now) if ref_id else row_now)
        self._show()
