"""Asks which encoding a file is in, by showing how it reads in each."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from .._kit.dialog import Dialog
from .._kit.table import Table
from .._kit.widgets import label


def ask_for_encoding(
    parent: QWidget, file_name: str, samples: Mapping[str, str], current: str, then: Callable[[str], object]
) -> Dialog:
    from picodesk.formats import ENCODINGS

    names = list(samples)
    table = Table[str](
        "Encodings",
        ["Encoding", "How the file reads"],
        lambda name: (ENCODINGS[name], samples[name]),
        widths=[36, 0],
    )
    table.fill(names)
    table.selectRow(names.index(current) if current in names else 0)
    dialog = Dialog(
        parent,
        "Choose the encoding",
        label(f"In which row do the letters of {file_name} look right?"),
        (table, 1),
        yes="Use this encoding",
        then=lambda: then(table.chosen() or current),
        width=860,
        height=580,
    )
    table.setFocus()
    return dialog
