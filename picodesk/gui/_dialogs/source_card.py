"""One imported file: what was read, and how the report should describe it."""

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QCheckBox, QDateEdit, QFrame, QScrollArea, QWidget

from picodesk.review import Source
from picodesk.review._library.sources import checked

from .._kit.dialog import Dialog
from .._kit.widgets import (
    button,
    choice,
    column,
    counted,
    form,
    frame,
    label,
    line_edit,
    literal,
    row,
    scrolling,
    shortened,
    text_edit,
)

_KINDS = {"database": "Database", "register": "Register", "other": "Other source"}
_MOST_HEIGHT = 420


def tally(source: Source) -> str:
    return f"{counted(source.records, 'record')} read, {source.without_abstract:,} without an abstract"


class SourceCard(QFrame):
    def __init__(self, source: Source, *buttons: QWidget, about: str = "") -> None:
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
        self._was_dated = self._date()
        self.date.dateChanged.connect(lambda: self.is_dated.setChecked(True))
        self.search = button("", self._ask_for_search, "link", "The report lists these, as PRISMA-S asks")
        self.last_row = row(self.search, None)
        about = shortened(about, 200) or f"{tally(source)} · {source.format}"
        heading = column(label(source.file_name, "strong"), label(about, "muted"), spacing=2)
        layout = column(
            row((heading, 1), *buttons),
            row((self.name, 1), self.kind, self.is_dated, self.date),
            self.last_row,
            margins=10,
            spacing=6,
        )
        if source.remarks:
            lines = min(source.remarks.count("\n") + 2, 4)
            remarks = text_edit("Warnings and skipped records", source.remarks, lines=lines)
            remarks.setReadOnly(True)
            layout.addWidget(remarks)
        self.setLayout(layout)
        self._name_search()

    def _name_search(self) -> None:
        source = self._source
        lines = sum(bool(line.strip()) for line in source.strategy.splitlines())
        parts = (shortened(source.platform, 30), lines and counted(lines, "line"), source.limits and "limits")
        said = ", ".join(part for part in parts if part)
        self.search.setText(literal(f"Search strategy: {said}…" if said else "Add the search strategy…"))

    def _ask_for_search(self) -> None:
        source = self._source
        platform = line_edit("Platform", source.platform, "Such as Ovid, EBSCOhost or Web of Science")
        limits = line_edit("Limits and filters", source.limits, "Such as English only, 2015 onwards")
        strategy = text_edit("Strategy", source.strategy, "Paste it exactly as it was run, line by line")

        def keep() -> None:
            said = source._replace(platform=platform.text(), limits=limits.text())
            self._source = checked(said._replace(strategy=strategy.toPlainText()))
            self._name_search()

        about = label("The report lists each search with its platform, date and strategy.", "muted")
        fields = form(platform, limits, strategy)
        Dialog(self, "Search strategy", about, (fields, 1), yes="Keep", then=keep, width=620, height=460)
        platform.setFocus()

    def _date(self) -> str:
        return self.date.date().toString(Qt.DateFormat.ISODate) if self.is_dated.isChecked() else ""

    def described(self) -> Source:
        # A script may have given a date in words, which stays unless another is chosen.
        date = self._source.search_date if self._date() == self._was_dated else self._date()
        return self._source._replace(
            database=self.name.text().strip(), kind=self.kind.currentData(), search_date=date
        )


def stack_of(cards: list[QWidget], width: int) -> QScrollArea:
    layout = column(*cards, None)
    area = scrolling(frame(layout), "Files")
    area.setMinimumHeight(min(layout.totalHeightForWidth(width) + 8, _MOST_HEIGHT))
    return area
