"""Tagging several references at once, and changing a tag wherever it is."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from picodesk.domain import UserError
from picodesk.review._screening.annotating import change_tags, tag_counts, tagged_with

from .._browser import Browser
from .._kit.dialog import Dialog, ask
from .._kit.widgets import counted, form, label, line_edit, shortened
from .._session import Session
from .._wording import undo_hint

_CHECK = Qt.CheckState
# More than this would hold the window up.
_TAGGED_AT_ONCE = 2000


def _change(session: Session, ids: Sequence[int], add: Sequence[str], remove: Sequence[str]) -> None:
    def announce(count: int) -> None:
        if count:
            session.announced.emit(f"Changed the tags of {counted(count, 'reference')}. {undo_hint()}")

    if len(ids) > _TAGGED_AT_ONCE:
        session.jobs.on_review("Changing tags", change_tags, ids, add, remove, then=announce)
    else:
        announce(change_tags(session.review, ids, add, remove))


def _tag_list(in_use: Counter[str], held: Counter[str], total: int) -> QListWidget:
    tags = QListWidget()
    tags.setAccessibleName("Tags in use")
    for name in sorted(in_use, key=str.casefold):
        item, is_mixed = QListWidgetItem(name, tags), 0 < held[name] < total
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsUserTristate if is_mixed else item.flags())
        item.setCheckState(
            _CHECK.PartiallyChecked if is_mixed else _CHECK.Checked if held[name] else _CHECK.Unchecked
        )
    tags.setSpacing(2)
    tags.setFixedHeight((tags.sizeHintForRow(0) + 4) * min(max(tags.count(), 3), 9) + 8)
    return tags


def tag_chosen(parent: QWidget, browser: Browser) -> None:
    if not (ids := browser.chosen):
        return
    ledger = browser.review.ledger
    new = line_edit("New tags", hint="background, ask the authors")
    tags = _tag_list(tag_counts(ledger), tag_counts(ledger, ids), len(ledger.heads(ids)))

    def marked(state: Qt.CheckState) -> list[str]:
        return [item.text() for item in map(tags.item, range(tags.count())) if item.checkState() == state]

    def save() -> None:
        added = [*marked(_CHECK.Checked), *new.text().split(",")]
        _change(browser.session, ids, added, marked(_CHECK.Unchecked))

    about = label("Tick a tag to give it to all of them, or clear its tick to take it away.", "muted")
    in_use = (about, tags) if tags.count() else ()
    Dialog(parent, f"Tag {counted(len(ids), 'reference')}", form(new), *in_use, yes="Save", then=save)
    new.setFocus()


def rename_tag(parent: QWidget, session: Session, name: str) -> None:
    new = line_edit("Name", name)

    def save() -> None:
        if not new.text().strip():
            raise UserError("Give the tag a name.")
        _change(session, tagged_with(session.review.ledger, name), new.text().split(","), [name])

    Dialog(parent, "Rename the tag", form(new), yes="Rename", then=save)
    new.setFocus()
    new.selectAll()


def remove_tag(parent: QWidget, session: Session, name: str) -> None:
    ids = tagged_with(session.review.ledger, name)
    text = f"Take “{shortened(name, 100)}” off {counted(len(ids), 'reference')}?"
    ask(parent, "Remove the tag", text, "Remove", lambda: _change(session, ids, [], [name]))
