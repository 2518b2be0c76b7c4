"""Starting an update: what is here becomes the previous version, and a new search follows."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from picodesk.review._library import updating
from picodesk.review._state.standing import KEPT, UNSCREENED, State
from picodesk.review._state.update import update_of

from .._kit.dialog import Dialog, ask, tell
from .._kit.widgets import Item, column, counted, form, frame, label, literal, number, scrolling, shortened
from .._session import Session
from .importing import choose_and_import

_TITLE = "Start an update"
_WIDTH = 600
_MOST_HEIGHT = 130


def start_an_update(parent: QWidget, session: Session) -> None:
    ledger = session.review.ledger
    if not (refusal := updating.why_not_update(ledger)):
        _ask(parent, session)
    elif update_of(ledger):
        ask(parent, _TITLE, refusal, "Import the new search…", partial(choose_and_import, parent, session))
    else:
        text = (
            "An update builds on earlier decisions, and this review has none yet.\n\nIf you screened in "
            "PicoDesk, open that review instead. If you used another tool, such as Rayyan, Covidence or "
            "ASReview, import what it exports. The new search comes after that."
        )
        again = partial(start_an_update, parent, session)
        choose = partial(choose_and_import, parent, session, with_decisions=again)
        ask(parent, _TITLE, text, "Import the earlier decisions…", choose)


def _optional_number(name: str) -> QSpinBox:
    box = number(name, -1, -1, 99_999)
    box.setSpecialValueText("Not given")
    return box


def _ask(parent: QWidget, session: Session) -> None:
    ledger = session.review.ledger
    decided, kept = ledger.count(set(State) - UNSCREENED), ledger.count(KEPT)
    text = (
        f"The {counted(decided, 'reference')} decided so far ({kept:,} kept) become the previous version. "
        "When you import the new search, those are recognised and not shown again, and the rest are "
        "ranked from your earlier decisions."
    )
    if ledger.count(UNSCREENED):
        text += " What is still unread is set aside, unless the new search finds it too."
    content: list[Item] = [label(text)]
    imports = {}
    for source in updating.latest_sources(ledger):
        # One that came before the first decision was part of the first search.
        if source.restarts_after and not source.is_by_hand:
            name = f"{shortened(source.file_name, 50)} ({counted(source.records, 'record')})"
            imports[source.id] = QCheckBox(literal(name))
            imports[source.id].setChecked(updating.may_be_new_search(ledger, [source]))
    if imports:
        ticks = frame(column(*imports.values(), spacing=4))
        boxes = scrolling(ticks, "Imports")
        boxes.setFixedHeight(min(ticks.sizeHint().height() + 4, _MOST_HEIGHT))
        content += [label("If you have imported the new search already, tick it:", "muted"), boxes]
    studies, reports = _optional_number("Studies it included"), _optional_number("Reports of those studies")
    if not ledger.full_texts.standings:
        about = "If you assessed its full texts in another tool, the diagram needs these counts:"
        content += [label(about, "muted"), form(studies, reports)]
    copying = QCheckBox("Keep a copy of the review as it is now, beside this file")
    copying.setChecked(True)

    def start() -> None:
        counts = [box.value() if box.value() >= 0 else None for box in (studies, reports)]
        updating.check_previous_counts(*counts)
        ticked = [source_id for source_id, box in imports.items() if box.isChecked()]
        arguments = (ticked, *counts, copying.isChecked())
        session.jobs.on_review("Starting the update", updating.start_update, *arguments, then=started)

    def started(copy: Path | None) -> None:
        where = f"The copy is “{copy.name}”.\n\n" if copy else ""
        if summary := updating.summary(session.review.ledger):
            tell(parent, "The update has started", where + summary)
        else:
            text = f"{where}Run your searches again and import all that they find. Overlap does no harm."
            choose = partial(choose_and_import, parent, session)
            ask(parent, "The update has started", text, "Import the new search…", choose).no.setText("Later")

    Dialog(parent, _TITLE, *content, copying, yes="Start the update", then=start, width=_WIDTH)
