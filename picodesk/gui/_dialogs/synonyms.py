"""Every term that was added to a search, and the reviewer's own synonyms."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from picodesk.review._searching.expanding import Term
from picodesk.review._searching.synonyms import drop_synonyms, set_own_synonyms

from .._browser import Browser
from .._kit.dialog import Dialog
from .._kit.widgets import Item, label, lines_of, text_edit

_ADDED = (
    "These occur in your library. Untick one to drop it from every search for that term in this review. "
    "For one term exactly as typed, put = before it: I:=triptans."
)
_OWN = "One group a line, with commas between the terms. A search for any of them finds them all."


class AddedTerms(QTreeWidget):
    def __init__(self, terms: Sequence[Term]) -> None:
        super().__init__()
        self.setAccessibleName("Added terms")
        self.setHeaderLabels(["Term", "Kind", "References"])
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._rows = [(term, self._add(term)) for term in terms]
        self.expandAll()

    def _add(self, term: Term) -> list[QTreeWidgetItem]:
        parent, rows = QTreeWidgetItem(self, [f"All for “{term.text}”"]), []
        parent.setFlags(parent.flags() | Qt.ItemFlag.ItemIsAutoTristate | Qt.ItemFlag.ItemIsUserCheckable)
        for added in term.added:
            rows.append(item := QTreeWidgetItem(parent, [added.label, added.kind, f"{added.references:,}"]))
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setCheckState(0, Qt.CheckState.Unchecked if added.is_dropped else Qt.CheckState.Checked)
        return rows

    def changes(self) -> list[tuple[str, list[str], list[str]]]:
        """Each term, with what has been unticked and what has been ticked again."""
        changes = []
        for term, rows in self._rows:
            states = zip(
                term.added, (row.checkState(0) == Qt.CheckState.Checked for row in rows), strict=True
            )
            turned = [added for added, is_ticked in states if is_ticked == added.is_dropped]
            dropped, restored = ([a.label for a in turned if a.is_dropped == was] for was in (False, True))
            changes += [(term.text, dropped, restored)] * bool(turned)
        return changes


def edit_synonyms(parent: QWidget, browser: Browser) -> None:
    review, search = browser.session.review, browser.listing.search
    terms = [term for term in search.terms if term.added] if search else []
    added = AddedTerms(terms) if terms else None
    groups, hint = "\n".join(review.settings.synonyms), "rescue medication, escape medication"
    own = text_edit("Your own synonyms", groups, hint, lines=4 if terms else 8)

    def save() -> None:
        set_own_synonyms(review, lines_of(own))
        for change in added.changes() if added else ():
            drop_synonyms(review, *change)

    content: list[Item] = [label(_ADDED, "muted"), (added, 1)] if added else []
    content += [label("Your own synonyms", "strong"), label(_OWN, "muted"), own]
    # The buttons that open this are made afresh when the list changes.
    Dialog(
        parent.window(), "Synonyms", *content, yes="Save", then=save, width=560, height=600 if terms else 0
    )
