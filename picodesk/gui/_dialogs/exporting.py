"""Writing records, spans and the report out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from picodesk.review import export_by_decision, export_records, export_spans, for_full_text, write_report
from picodesk.review._handing_in.exporting import export_evidence, included_reports

from .._browser import Browser
from .._kit.dialog import Dialog, choose_folder, choose_target
from .._kit.widgets import choice, counted, form, label
from .._session import Session

_FORMATS = {
    ".csv": "CSV, for Excel and statistics",
    ".xlsx": "Excel workbook",
    ".ris": "RIS, for EndNote, Zotero and Covidence",
    ".jsonl": "JSON Lines, with spans, for scripts",
    "brat": "Spans as brat files, in a folder",
}
_REPORTS = {
    ".pdf": "Whole report, PDF",
    ".html": "Whole report, HTML",
    ".svg": "PRISMA diagram, editable SVG",
    ".png": "PRISMA diagram, PNG",
}
_ABOUT = {
    "all": "Every imported record, duplicates too, with its decision, reasons and note.",
    "listed": "The list as it stands, in its order.",
    "selected": "The references that are selected in the list, in its order.",
    "full text": "One record for each include, Maybe and open conflict.",
    "included": "One record for each report whose full text is included.",
    "by decision": "Included, maybe, excluded and unscreened, in a folder, split at 15,000 records.",
}


def write(session: Session, verb: Callable[..., Any], path: Path, *arguments: Any) -> None:
    def written(count: int | None) -> None:
        what = "" if count is None else f"{counted(count, 'record')} to "
        session.announced.emit(f"Saved {what}{path}")

    session.jobs.on_review("Saving", verb, path, *arguments, then=written)


def export(parent: QWidget, browser: Browser, *, for_hand_over: bool = False) -> None:
    session, review = browser.session, browser.session.review
    ids = {"all": None, "listed": list(browser.ids), "full text": for_full_text(review)}
    scopes = {
        "all": f"Everything ({len(review.ledger.outlines):,})",
        "listed": f"This list or search ({len(browser.ids):,})",
        "full text": f"What you kept ({len(for_full_text(review)):,})",
        "by decision": "One RIS file for each decision",
    }
    if included := included_reports(review):
        ids["included"], scopes["included"] = included, f"Included at full text ({len(included):,})"
    if browser.picked:
        ids["selected"], scopes["selected"] = browser.picked, f"Selected ({len(browser.picked):,})"
    usual = "selected" if browser.picked else "all"
    scope = choice("Records", scopes, "full text" if for_hand_over else usual)
    kind = choice("Format", _FORMATS, ".ris" if for_hand_over else ".csv")
    about = label(role="muted")
    about.setMinimumHeight(about.fontMetrics().lineSpacing() * 2)

    def describe() -> None:
        about.setText(_ABOUT[scope.currentData()])
        kind.setEnabled(scope.currentData() != "by decision")
        if not kind.isEnabled():
            kind.setCurrentIndex(kind.findData(".ris"))

    def choose_place() -> None:
        chosen, suffix = scope.currentData(), kind.currentData()
        if chosen == "by decision":
            choose_folder(parent, "Folder for the RIS files", partial(write, session, export_by_decision))
        elif suffix == "brat":
            choose_folder(
                parent, "Folder for the spans", lambda path: write(session, export_spans, path, ids[chosen])
            )
        else:
            name = review.path.stem + " - full text" * (chosen == "full text") + suffix
            choose_target(
                parent, "Export", name, lambda path: write(session, export_records, path, ids[chosen])
            )

    scope.currentIndexChanged.connect(describe)
    describe()
    Dialog(parent, "Export", form(scope, kind), about, yes="Export…", then=choose_place)


def report(parent: QWidget, session: Session) -> None:
    kind = choice("Save as", _REPORTS)

    def choose_place() -> None:
        name = f"{session.review.path.stem} - report{kind.currentData()}"
        choose_target(parent, "Save the report", name, partial(write, session, write_report))

    about = (
        "The PRISMA 2020 flow diagram, a methods paragraph ready to paste, your searches and criteria, "
        "and, once full texts are assessed, the evidence table and the excluded studies."
    )
    Dialog(parent, "Report", label(about, "muted"), form(kind), yes="Save…", then=choose_place)


def export_evidence_table(parent: QWidget, session: Session) -> None:
    kind = choice("Format", {suffix: _FORMATS[suffix] for suffix in (".xlsx", ".csv")})

    def save(path: Path) -> None:
        def written(count: int) -> None:
            session.announced.emit(f"Saved {counted(count, 'study', 'studies')} to {path}")

        session.jobs.on_review("Saving", export_evidence, path, then=written)

    def choose_place() -> None:
        name = f"{session.review.path.stem} - evidence{kind.currentData()}"
        choose_target(parent, "Export the evidence table", name, save)

    about = label("A row for each included study, with a column that names its unchecked cells.", "muted")
    Dialog(parent, "Export the evidence table", about, form(kind), yes="Export…", then=choose_place)
