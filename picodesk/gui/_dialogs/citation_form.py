"""The fields of a reference, to type in."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit

from picodesk.domain import Reference
from picodesk.review._library.typed_fields import FIELDS, texts_of

from .._kit.widgets import Item, label, line_edit, row, text_edit

_ROWS = ("title", "authors", "journal", "year volume issue pages", "doi pmid", "url", "keywords", "abstract")
_HINTS = {"authors": "Salonen, R.; Writer, A.", "keywords": "migraine; triptans"}
_WIDER = {"doi": 3, "pages": 2}
_LONGEST_LINE = 1_000_000


class CitationForm(QFormLayout):
    def __init__(self, reference: Reference, abstract_lines: int) -> None:
        super().__init__()
        self.setSpacing(6)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.boxes: dict[str, QLineEdit | QPlainTextEdit] = {}
        for name, words in FIELDS.items():
            if name == "abstract":
                self.boxes[name] = text_edit(words, lines=abstract_lines)
            else:
                box = self.boxes[name] = line_edit(words, hint=_HINTS.get(name, ""))
                box.setMaxLength(_LONGEST_LINE)
        for first, *others in map(str.split, _ROWS):
            items: list[Item] = [(self.boxes[first], _WIDER.get(first, 1))]
            for name in others:
                items += [label(FIELDS[name], wrap=False), (self.boxes[name], _WIDER.get(name, 1))]
            self.addRow(label(FIELDS[first], wrap=False), row(*items))
        self.fill(reference)

    def fill(self, reference: Reference) -> None:
        self.reference = reference
        for name, text in texts_of(reference).items():
            box = self.boxes[name]
            if isinstance(box, QLineEdit):
                box.setText(text)
                box.setCursorPosition(0)
            else:
                box.setPlainText(text)
        self._as_shown = self._typed()

    def _typed(self) -> dict[str, str]:
        return {n: b.text() if isinstance(b, QLineEdit) else b.toPlainText() for n, b in self.boxes.items()}

    def texts(self) -> dict[str, str]:
        """Qt changes some spaces in what it shows, so an untouched box gives the text it was filled with."""
        touched = {name: text for name, text in self._typed().items() if text != self._as_shown[name]}
        return texts_of(self.reference) | touched
