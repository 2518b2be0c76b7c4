"""Two records side by side, with their differences marked."""

import html
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QTextBrowser

from picodesk.domain import Record

from .._kit.theme import colours, is_dark
from .._kit.widgets import shortened
from .._wording import verdict_name

if TYPE_CHECKING:
    from picodesk.duplicates._differences import Side


def _marked(side: "Side") -> str:
    tint, parts, at = "#6b5a1c" if is_dark() else "#ffe58f", [], 0
    for start, end in side.marks:
        before, differing = html.escape(side.text[at:start]), html.escape(side.text[start:end])
        parts.append(f"{before}<span style='background:{tint}'>{differing}</span>")
        at = end
    return "".join(parts) + html.escape(side.text[at:])


class Comparison(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("The two records")

    def compare(self, first: Record, second: Record) -> list[str]:
        """Returns the names of the fields that differ."""
        from picodesk.duplicates._differences import compare

        records, fields = (first, second), compare(first.reference, second.reference)
        rows = [("", *(f"<b>#{r.id} from {html.escape(shortened(r.source, 80))}</b>" for r in records))]
        if first.verdict or second.verdict:
            rows.append(("Decision", *(verdict_name(r.verdict or "") for r in records)))
        rows += [(field.name, _marked(field.first), _marked(field.second)) for field in fields]
        lines = (
            f"<tr><td width='10%' style='color:{colours().muted}'>{name}</td>"
            f"<td width='45%'>{one}</td><td width='45%'>{two}</td></tr>"
            for name, one, two in rows
        )
        self.setHtml(f"<table width='100%' cellspacing='0' cellpadding='5'>{''.join(lines)}</table>")
        return [field.name for field in fields if field.first.marks or field.second.marks]
