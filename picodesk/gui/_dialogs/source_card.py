"""One imported file: what was read, and how the report should describe it."""

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QCheckBox, QDateEdit, QFrame, QScrollArea, QWidget

from picodesk.review import Source

from .._kit.widgets import choice, column, counted, frame, label, line_edit, row, scrolling, text_edit

_KINDS = {"database": "Database", "register": "Register", "other": "Other source"}
_MOST_HEIGHT = 380


def tally(source: Source) -> str:
    return f"{counted(source.records, 'record')} read, {source.without_abstract:,} without an abstract"


class SourceCard(QFrame):
    def __init__(self, source: Source, *buttons: QWidget) -> None:
        super().__init__()
        self._source = source
        self.setProperty("role", "card")
        self.name = line_edit("Database name", source.database, "Database name, such as Embase")
        self.kind = choice("Kind of source", _KINDS, source.kind)
        searched = QDate.fromString(source.search_date, Qt.DateFormat.ISODate)
        self.is_dated = QCheckBox("Searched on")
        self.date = QDateEdit(searched if searched.isValid() else QDate.currentDate())
        self.date.setAccessibleName("Search date")
        self.date.setDisplayFormat("d MMM yyyy")
        self.date.setCalendarPopup(True)
        self.is_dated.setChecked(searched.isValid())
        self.date.dateChanged.connect(lambda: self.is_dated.setChecked(True))
        heading = column(
            label(source.file_name, "strong"), label(f"{tally(source)} · {source.format}", "muted"), spacing=2
        )
        layout = column(
            row((heading, 1), *buttons), row((self.name, 1), self.kind, self.is_dated, self.date), margins=10
        )
        if source.remarks:
            lines = min(source.remarks.count("\n") + 2, 4)
            remarks = text_edit("Warnings and skipped records", source.remarks, lines=lines)
            remarks.setReadOnly(True)
            layout.addWidget(remarks)
        self.setLayout(layout)

    def described(self) -> Source:
        date = self.date.date().toString(Qt.DateFormat.ISODate) if self.is_dated.isChecked() else ""
        return self._source._replace(
            database=self.name.text().strip(), kind=self.kind.currentData(), search_date=date
        )


def stack_of(cards: list[QWidget], width: int) -> QScrollArea:
    layout = column(*cards, None)
    area = scrolling(frame(layout), "Files")
    area.setMinimumHeight(min(layout.totalHeightForWidth(width) + 8, _MOST_HEIGHT))
    return area
