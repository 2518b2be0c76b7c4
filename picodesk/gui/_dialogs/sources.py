"""The imports so far: describing them, and removing one."""

from functools import partial

from PySide6.QtWidgets import QWidget

from picodesk.review import Source, decided_in_source, remove_source
from picodesk.review._library.sources import save_description, title_added

from .._kit.dialog import Dialog, ask, tell
from .._kit.widgets import button, counted, shortened
from .._session import Session
from .source_card import SourceCard, stack_of

_WIDTH = 700


def edit_sources(parent: QWidget, session: Session) -> None:
    sources = session.review.ledger.sources
    if not sources:
        tell(
            parent,
            "Sources",
            "Nothing has been imported yet. Choose File ▸ Import, or drop files on the window.",
        )
        return

    def save() -> None:
        for source, card in zip(sources, cards, strict=True):
            if (new := card.described()) != source:
                save_description(session.review, new)

    def remove(source: Source) -> None:
        dialog.accept()
        _confirm_removal(parent, session, source)

    cards = [
        SourceCard(
            source, button("Remove…", partial(remove, source)), about=title_added(session.review, source)
        )
        for source in sources
    ]
    dialog = Dialog(
        parent, "Sources", (stack_of([*cards], _WIDTH - 60), 1), yes="Save", then=save, width=_WIDTH
    )


def _confirm_removal(parent: QWidget, session: Session, source: Source) -> None:
    text = f"Remove the {counted(source.records, 'record')} of {source.file_name} from this review?"
    if title := title_added(session.review, source):
        text = f"Remove “{shortened(title, 200)}” from this review?"
    if decided := decided_in_source(session.review, source.id):
        text += (
            f"\n\nYou have decided on {decided:,} of them. Those decisions go too, unless another import "
            "holds the same reference."
        )
    text += "\n\nThis cannot be undone, but a backup is made first."

    def remove() -> None:
        done = partial(session.announced.emit, f"Removed {source.file_name}.")
        session.jobs.on_review("Removing", remove_source, source.id, then=lambda _: done())

    ask(parent, "Remove an import", text, "Remove", remove)
