"""Handing a blind copy to a colleague, and taking their decisions back."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from picodesk.domain import Stage, UserError
from picodesk.review import merge, save_blind_copy
from picodesk.review._team.blind_copy import reviewer_of_copy

from .._kit.dialog import REVIEW_FILES, Dialog, choose_file, choose_target, tell
from .._kit.widgets import choice, form, label, line_edit, number
from .._session import Session
from .._wording import STAGES
from .exporting import write

_SCOPES = {"all": "All references", "screened": "Those I have screened", "excluded": "Those I have excluded"}


def make_blind_copy(parent: QWidget, session: Session, stage: Stage = Stage.ABSTRACT) -> None:
    to_read = choice("To read", STAGES, stage)
    scope, share = choice("From", _SCOPES), number("A random share of", 100, 1, 100, " %")

    def choose_place() -> None:
        chosen = (scope.currentData(), share.value() / 100, Stage(to_read.currentData()))
        what = ", full texts" * (to_read.currentData() == Stage.FULL_TEXT)
        name = f"{session.review.path.stem} - second reviewer{what}.picodesk"
        choose_target(
            parent, "Save a blind copy", name, lambda path: write(session, save_blind_copy, path, *chosen)
        )

    about = (
        "A review file for a colleague: shuffled, with your criteria, reasons and highlight terms, and with "
        "no decision, note, tag or score. They screen it in PicoDesk and send it back. For full texts, send "
        "the folder of PDFs that is saved beside it too."
    )
    content = (label(about, "muted"), form(to_read, scope, share))
    Dialog(parent, "Save a blind copy", *content, yes="Save…", then=choose_place)


def merge_colleague(parent: QWidget, session: Session) -> None:
    def start(path: Path) -> None:
        session.jobs.on_review(
            "Merging", merge, path, then=lambda report: tell(parent, "Merged", str(report))
        )

    choose_file(parent, "Merge a colleague's file", REVIEW_FILES, start)


def ask_for_name(parent: QWidget, session: Session) -> None:
    """A blind copy keeps its own reviewer, since two people may share this computer."""
    review = session.review
    if known := reviewer_of_copy(review.ledger):
        review.reviewer = known
        return
    name = line_edit("Your name", hint="Not the name of the reviewer who sent it")

    def start() -> None:
        if not name.text().strip():
            raise UserError("Type your name. The report names both reviewers.")
        review.reviewer = name.text().strip()

    about = "This is a blind copy of a colleague's review. Your name tells your decisions from theirs."
    Dialog(parent, "Who is screening?", label(about, "muted"), form(name), yes="Start", then=start)
    name.setFocus()
