"""Boxes that write the search, for those who do not want its syntax."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from picodesk.query import form_query

from .._kit.growing_edit import MenuKeysFirst
from .._kit.widgets import form, line_edit

_BOXES = {
    "P": ("Population", "adults, elderly"),
    "I": ("Intervention", "sumatriptan, zolmi*"),
    "C": ("Comparator", "placebo"),
    "O": ("Outcome", "pain relief"),
}


class SearchForm(QWidget):
    written = Signal(str)
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes = {field: line_edit(name, hint=hint) for field, (name, hint) in _BOXES.items()}
        layout = form(*self.boxes.values())
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(4)
        self.setLayout(layout)
        self.setFocusProxy(self.boxes["P"])
        for box in self.boxes.values():
            box.installEventFilter(MenuKeysFirst(box))
            box.textEdited.connect(lambda: self.written.emit(self._query()))
            box.returnPressed.connect(self.left)

    def _query(self) -> str:
        return form_query({field: box.text() for field, box in self.boxes.items()})

    def follow(self, query: str) -> None:
        """Boxes that no longer say what is searched for would mislead."""
        if query != self._query():
            for box in self.boxes.values():
                box.clear()
