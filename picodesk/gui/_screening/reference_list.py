"""The ranked list."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    QTimer,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from picodesk.domain import Record, Stage

from .._browser import Browser
from .._kit.theme import colours
from .._kit.widgets import tooltip
from .._wording import STATES, badge, byline, title_of
from .marks import marks_for
from .row_picture import PADDING, TITLE_LINES, Look, Row, row_picture

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_PAGE = 16
_ROWS_KEPT = 400
# More than two lines of the widest list can show.
_TITLE_CHARACTERS = 600


class _Model(QAbstractTableModel):
    """A table of one column: Qt's list view would ask about every row whenever one is removed."""

    def __init__(self, browser: Browser, view: QTableView) -> None:
        super().__init__(view)
        self.browser = browser
        self.rows: dict[int, Row] = {}

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.browser.ids)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.row_at(index.row()).title)
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            row = self.row_at(index.row())
            return ". ".join(filter(None, (row.title, row.byline, self.state_at(index.row())[0])))
        return None

    def state_at(self, position: int) -> tuple[str, str]:
        return STATES[self.browser.standing(self.browser.ids[position]).state]

    def keep(self, record: Record) -> None:
        self.rows[record.id] = Row(
            title_of(record.reference)[:_TITLE_CHARACTERS],
            tuple(marks_for(self.browser, record, "title")),
            byline(record.reference)[:_TITLE_CHARACTERS],
            (
                "PDF" if record.files and self.browser.stage is Stage.FULL_TEXT else "",
                badge(record),
                "Note" if record.note else "Tags" if record.tags else "",
            ),
        )

    def row_at(self, position: int) -> Row:
        ids = self.browser.ids
        if ids[position] not in self.rows:
            if len(self.rows) > _ROWS_KEPT:
                self.rows.clear()
            missing = [id_ for id_ in ids[position : position + _PAGE] if id_ not in self.rows]
            for record in self.browser.session.review.records(missing):
                self.keep(record)
        return self.rows.get(ids[position]) or Row("(Removed)", (), "", ())


class _Delegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self.parent()
        assert isinstance(view, ReferenceList)
        is_open = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.drawPixmap(option.rect.topLeft(), view.picture_of(index.row(), is_open))


class ReferenceList(QTableView):
    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser = browser
        self._model = _Model(browser, self)
        self._is_following = self._is_leading = False
        self.setAccessibleName("References")
        self.setProperty("role", "flat")
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerItem)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(
            self.fontMetrics().lineSpacing() * (TITLE_LINES + 1) + 2 * PADDING
        )
        browser.about_to_list.connect(self._begin_listing)
        browser.listed.connect(self._model.endResetModel)
        browser.about_to_remove.connect(self._begin_removing)
        browser.removed.connect(self._model.endRemoveRows)
        browser.opened.connect(self._follow)
        browser.coming.connect(self._prepare)
        browser.picked_anew.connect(self._follow_picks)
        browser.session.on_change(lambda change: len(change.events) > 1, self.reload)
        browser.session.configured.connect(self.reload)
        browser.session.indexed.connect(self.reload)

    def picture_of(self, position: int, is_open: bool) -> QPixmap:
        size = self.columnWidth(0), self.verticalHeader().defaultSectionSize()
        look = Look(*size, self.devicePixelRatioF(), self.font().toString(), colours())
        return row_picture(self._model.row_at(position), self._model.state_at(position), is_open, look)

    def _prepare(self) -> None:
        """Draws the two rows that a decision would change: the next, as open, and the one that scrolls in."""
        below = self.rowAt(self.viewport().height() - 1) + 1
        for position, is_open in ((self._browser.row + 1, True), (below, False)):
            if position < len(self._browser.ids):
                self.picture_of(position, is_open)

    def reload(self) -> None:
        self._model.rows.clear()
        self.viewport().update()

    def _begin_listing(self) -> None:
        self._is_following = True
        self._model.beginResetModel()
        self._model.rows.clear()

    def _begin_removing(self, row: int) -> None:
        self._is_following = True
        self._model.beginRemoveRows(_ROOT, row, row)

    def _follow(self) -> None:
        if record := self._browser.record:
            self._model.keep(record)
        if not self._is_leading:
            self._is_following = True
            self._show_selection()
            self._is_following = False
        self.viewport().update()

    def _follow_picks(self) -> None:
        if not (self._is_following or self._browser.picked):
            self._follow()

    def _show_selection(self) -> None:
        browser, selecting, flags = self._browser, self.selectionModel(), QItemSelectionModel.SelectionFlag
        current = self._model.index(browser.row, 0)
        if not browser.picked:
            selecting.setCurrentIndex(current, flags.ClearAndSelect)
            return
        selecting.setCurrentIndex(current, flags.NoUpdate)
        if not selecting.hasSelection():
            # The list was made afresh.
            selection, row = QItemSelection(), 0
            for is_picked, run in groupby(browser.ids, set(browser.picked).__contains__):
                first, row = row, row + len(list(run))
                if is_picked:
                    selection.select(self._model.index(first, 0), self._model.index(row - 1, 0))
            selecting.select(selection, flags.Select)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._is_following:
            with self._leading():
                self._browser.open(self._browser.ids[current.row()])

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if self._is_following:
            return
        runs = sorted((run.top(), run.bottom()) for run in self.selectionModel().selection())  # type: ignore[attr-defined]
        ids = [id_ for top, bottom in runs for id_ in self._browser.ids[top : bottom + 1]]
        with self._leading():
            self._browser.pick(ids)
        if len(ids) < 2:
            # Once Qt has finished with the click.
            QTimer.singleShot(0, self, self._open_what_is_selected)

    def _open_what_is_selected(self) -> None:
        """A click that deselects a row opens it, but a key must never decide one that looks unchosen."""
        if not self._browser.picked and not self.selectionModel().isSelected(self.currentIndex()):
            for index in self.selectedIndexes()[:1]:
                self._browser.open(self._browser.ids[index.row()])
            self._follow()

    @contextmanager
    def _leading(self) -> Iterator[None]:
        """While Qt is changing the selection for the user, the browser's echo must leave it alone."""
        self._is_leading = True
        try:
            yield
        finally:
            self._is_leading = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._browser.picked:
            self._browser.pick([])
        elif event.key() == Qt.Key.Key_Escape and self._browser.wanted.query:
            self._browser.select(query="")
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are for deciding. Qt would read every row in search of one that starts so."""
