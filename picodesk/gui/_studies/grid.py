"""A table that is read by the cell. The chosen one is outlined, so that its tint still shows."""

from PySide6.QtCore import QMargins, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from .._kit.table import Index

PADDING = QMargins(5, 3, 5, 3)
_STYLE = """
QTableCornerButton::section, QAbstractScrollArea::corner { background: palette(window); border: none; }
QTableView { gridline-color: palette(window); }
"""


def wrapped(alignment: Qt.AlignmentFlag) -> Qt.AlignmentFlag:
    """For a header, which has no other way to be told to wrap."""
    return Qt.AlignmentFlag(alignment.value | Qt.TextFlag.TextWordWrap.value)


class CellPainter(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        option = QStyleOptionViewItem(option)
        self.initStyleOption(option, index)
        painter.save()
        painter.fillRect(option.rect, option.backgroundBrush)
        painter.setFont(option.font)
        painter.setPen(option.palette.text().color())
        room, line = option.rect.marginsRemoved(PADDING), option.fontMetrics.lineSpacing()
        flags = option.displayAlignment.value | Qt.TextFlag.TextWordWrap.value
        if option.fontMetrics.boundingRect(room, flags, option.text).height() > room.height():
            # Qt would cut through a line.
            painter.drawText(room, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, "…")
            room.setHeight((room.height() // line - 1) * line)
        painter.drawText(room, flags, option.text)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(option.palette.link(), 2, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(option.rect.adjusted(1, 1, -1, -1))
        painter.restore()


class Grid(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setStyleSheet(_STYLE)
        self.setItemDelegate(CellPainter(self))
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        # Bold, as Qt would make it, a heading no longer fits.
        self.horizontalHeader().setHighlightSections(False)

    def pixels(self, characters: int) -> int:
        return self.fontMetrics().horizontalAdvance("0") * characters + PADDING.left() + PADDING.right()

    def keyboardSearch(self, search: str) -> None:
        """Letters are for the page's buttons."""
