"""What can be done with a search: saving it, and deciding on all that it finds."""

from typing import Any

from PySide6.QtWidgets import QWidget

from picodesk.domain import UserError, Verdict
from picodesk.review import decide_in_bulk, listing, preview_bulk

from .._browser import Browser
from .._kit.dialog import Dialog, tell
from .._kit.widgets import choice, counted, form, label, line_edit, shortened
from .._session import Session

_VERDICTS = {Verdict.EXCLUDE.value: "Exclude", Verdict.MAYBE.value: "Maybe", Verdict.INCLUDE.value: "Include"}


def save_search(parent: QWidget, browser: Browser) -> None:
    session, query = browser.session, browser.shown.query.strip()
    if not query:
        tell(parent, "Save this search", "Search for something first.")
        return
    name = line_edit("Name", shortened(query, 40))
    name.selectAll()

    def save() -> None:
        saved, key = session.review.settings.saved_searches, name.text().strip()
        if not key or saved.get(key, query) != query:
            raise UserError("Give it a name that no other saved search has.")
        session.review.configure(saved_searches=saved | {key: query})

    Dialog(
        parent, "Save this search", label(shortened(query, 400), "muted"), form(name), yes="Save", then=save
    )


def forget_search(session: Session, name: str) -> None:
    saved = session.review.settings.saved_searches
    with session.showing_failures():
        session.review.configure(saved_searches={key: saved[key] for key in saved if key != name})


def confirm_bulk_decision(parent: QWidget, browser: Browser) -> None:
    session, shown = browser.session, browser.shown
    if not shown.query.strip():
        tell(parent, "Decide on all results", "Search for something first: the report names the search.")
        return

    def preview() -> tuple[list[int], Any]:
        # Not the list on show, which keeps the open reference even once it no longer matches.
        ids = listing(session.review, shown.view, shown.query, "import").ids
        return ids, preview_bulk(session.review, ids)

    session.lookups.ask("bulk", preview, lambda found: _ask(parent, browser, shown.query, *found))


def _ask(parent: QWidget, browser: Browser, query: str, ids: list[int], preview: Any) -> None:
    session, verdict = browser.session, choice("Decision", _VERDICTS)
    if not preview.undecided:
        tell(parent, "Decide on all results", "None of these references is undecided.")
        return

    def finished(count: int) -> None:
        session.announced.emit(f"Decided on {counted(count, 'reference')}. Ctrl+Z undoes it all.")
        browser.select()

    def decide() -> None:
        arguments = (ids, Verdict(verdict.currentData()), query)
        session.jobs.on_review("Deciding", decide_in_bulk, *arguments, then=finished)

    facts = (
        f"This decides {counted(preview.undecided, 'reference')} without your reading them. Among them:\n"
        f"•  {preview.untagged:,} not yet tagged, which a PICO search cannot judge\n"
        f"•  {preview.without_abstract:,} without an abstract"
    )
    if preview.already_decided:
        facts += f"\nThe {preview.already_decided:,} that already have a decision keep it."
    meaning = (
        "References excluded this way are reported as removed before screening, with the search. The model "
        "does not learn from them, and the stopping advice does not cover them. One undo takes it all back."
    )
    Dialog(
        parent,
        "Decide on all results",
        label(shortened(query, 400), "strong"),
        label(facts),
        form(verdict),
        label(meaning, "muted"),
        yes=f"Decide on {preview.undecided:,}",
        then=decide,
    )
