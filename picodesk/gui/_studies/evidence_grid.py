"""The cells of the evidence table, which are edited in place."""

from collections.abc import Callable
from typing import Any, cast

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QObject,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from picodesk.report import Cell
from picodesk.review._studies.columns import DESIGN, SIZE, Column
from picodesk.review._studies.evidence import EvidenceTable, Row

from .._kit.table import Index
from .._kit.theme import colours
from .._kit.widgets import shortened, text_edit, tooltip
from .grid import PADDING, CellPainter, Grid, wrapped

_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_LINES = 5
_EDITOR_LINES = 7
_LONGEST_SHOWN = 400
# In characters. The other columns share what is left, but are never narrower than the last.
_NAME_WIDTH, _WIDTHS, _LEAST_WIDTH = 15, {DESIGN: 11, SIZE: 10}, 14


def state_of(cell: Cell) -> str:
    return "" if cell.checked else "Two entries differ" if cell.differs else "Unchecked"


class _Model(QAbstractTableModel):
    def __init__(self, parent: QObject, write: Callable[[Row, Column, str], object]) -> None:
        super().__init__(parent)
        self.table, self._write = EvidenceTable(), write

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if role not in (_ROLE.DisplayRole, _ROLE.ToolTipRole):
            return None
        across = orientation == Qt.Orientation.Horizontal
        name = self.table.columns[section].name if across else self.table.rows[section].study.name
        return tooltip(name) if role == _ROLE.ToolTipRole else name

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        cell = self.table.rows[index.row()].cells[self.table.columns[index.column()]]
        state = state_of(cell)
        match role:
            case _ROLE.DisplayRole:
                return shortened(cell.text, _LONGEST_SHOWN)
            case _ROLE.EditRole:
                return cell.text
            case _ROLE.ToolTipRole:
                return tooltip(f"{cell.text}\n{state}".strip())
            case _ROLE.AccessibleTextRole:
                return f"{state}. {cell.text}" if state else cell.text
            case _ROLE.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
            case _ROLE.BackgroundRole if state:
                return QColor(colours().notice)
            case _ROLE.FontRole if state:
                font = QFont()
                font.setItalic(True)
                return font
        return None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        self._write(self.table.rows[index.row()], self.table.columns[index.column()], value)
        return True


class _Editing(CellPainter):
    """Enter saves and Shift+Enter starts a line. Leaving a cell unchanged does not confirm it."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = text_edit(index.model().headerData(index.column(), Qt.Orientation.Horizontal))
        editor.setParent(parent)
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        cell, room = option.rect, cast(QWidget, editor.parentWidget()).rect()
        metrics = editor.fontMetrics()
        size = QSize(metrics.averageCharWidth() * 44, metrics.lineSpacing() * _EDITOR_LINES)
        editor.resize(cell.size().expandedTo(size).boundedTo(room.size()))
        editor.move(
            min(cell.x(), room.width() - editor.width()), min(cell.y(), room.height() - editor.height())
        )

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # The table is filled again whenever the review changes, which must not undo any typing.
        if not (edit := cast(QPlainTextEdit, editor)).document().isModified():
            edit.setPlainText(index.data(_ROLE.EditRole))
            edit.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if (edit := cast(QPlainTextEdit, editor)).document().isModified():
            edit.document().setModified(False)
            model.setData(index, edit.toPlainText())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_enter = event.type() == QEvent.Type.KeyPress and cast(QKeyEvent, event).key() in _ENTER
        if not is_enter:
            return super().eventFilter(editor, event)
        edit = cast(QPlainTextEdit, editor)
        if cast(QKeyEvent, event).modifiers() & Qt.KeyboardModifier.ShiftModifier:
            edit.insertPlainText("\n")
        else:
            edit.document().setModified(True)
            self.commitData.emit(edit)
            self.closeEditor.emit(edit)
        return True


class EvidenceGrid(Grid):
    # Rows or columns came or went while a cell was being edited, and it has yet to show that.
    outdated = Signal()

    def __init__(self, write: Callable[[Row, Column, str], object]) -> None:
        super().__init__("Evidence table")
        self._model = _Model(self, write)
        self._is_outdated = False
        self.setModel(self._model)
        self.setItemDelegate(_Editing(self))
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setTextElideMode(Qt.TextElideMode.ElideRight)
        across.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        down.setDefaultAlignment(wrapped(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop))
        down.setDefaultSectionSize(self.fontMetrics().lineSpacing() * _LINES + 2 * PADDING.top() + 2)
        down.setFixedWidth(self.pixels(_NAME_WIDTH))

    @property
    def table(self) -> EvidenceTable:
        return self._model.table

    def chosen(self) -> tuple[Row, Column] | None:
        at = self.currentIndex()
        return (self.table.rows[at.row()], self.table.columns[at.column()]) if at.isValid() else None

    def choose(self, row: int, column: int) -> None:
        self.setCurrentIndex(self._model.index(row, column))

    def fill(self, table: EvidenceTable) -> None:
        """The same study and column stay chosen, or else the nearest."""
        model, at, chosen = self._model, self.currentIndex(), self.chosen()
        ids = [row.study.id for row in table.rows]
        if (ids, table.columns) == ([row.study.id for row in self.table.rows], self.table.columns):
            model.table = table
            model.dataChanged.emit(model.index(0, 0), model.index(len(ids) - 1, len(table.columns) - 1))
            self.verticalHeader().viewport().update()
        elif self.state() == self.State.EditingState:
            self._is_outdated = True
        else:
            model.beginResetModel()
            model.table = table
            model.endResetModel()
            self._share_width()
            row = ids.index(chosen[0].study.id) if chosen and chosen[0].study.id in ids else at.row()
            self.choose(min(max(row, 0), len(ids) - 1), min(max(at.column(), 0), len(table.columns) - 1))

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if self._is_outdated:
            self._is_outdated = False
            self.outdated.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER and self.state() != self.State.EditingState:
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._share_width()

    def _share_width(self) -> None:
        room = self.viewport().width() - sum(map(self.pixels, _WIDTHS.values()))
        share = max(room // (len(self.table.columns) - len(_WIDTHS)), self.pixels(_LEAST_WIDTH))
        for at, column in enumerate(self.table.columns):
            self.setColumnWidth(at, self.pixels(_WIDTHS[column]) if column in _WIDTHS else share)
