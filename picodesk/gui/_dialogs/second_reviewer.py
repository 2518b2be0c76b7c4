"""Handing a blind copy to a colleague, and taking their decisions back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from picodesk.domain import Stage, UserError
from picodesk.review import Review
from picodesk.review._state.attachments import attachments
from picodesk.review._state.pdf_folder import pdf_folder
from picodesk.review._team.blind_copy import HandedOut, hand_out, in_scope, reviewer_of_copy, size_of_share
from picodesk.review._team.merging import SameName, take_back

from .._jobs import Helper
from .._kit.dialog import REVIEW_FILES, Dialog, choose_file, choose_target, tell
from .._kit.widgets import choice, counted, form, label, line_edit, number
from .._session import Session
from .._wording import STAGES

_SCOPES = {"all": "All references", "screened": "Those I have screened", "excluded": "Those I have excluded"}


def make_blind_copy(parent: QWidget, session: Session, stage: Stage = Stage.ABSTRACT) -> None:
    to_read = choice("To read", STAGES, stage.value)
    scope, share = choice("From", _SCOPES), number("A random share of", 100, 1, 100, " %")
    holds = label(role="strong")

    def chosen() -> tuple[str, float, Stage]:
        return scope.currentData(), share.value() / 100, Stage(to_read.currentData())

    def choose_place() -> None:
        options = chosen()
        if not in_scope(session.review.ledger, options[0], options[2]):
            raise UserError("The copy would be empty. Choose other references.")
        what = ", full texts" * (options[2] is Stage.FULL_TEXT)
        name = f"{session.review.path.stem} - second reviewer{what}.picodesk"
        choose_target(parent, "Save a blind copy", name, partial(save, options))

    def save(options: tuple[str, float, Stage], path: Path) -> None:
        session.jobs.on_review("Saving", hand_out, path, *options, then=partial(_say_saved, parent, session))

    def describe() -> None:
        holds.setText(_contents(session.review, *chosen()))

    for signal in (to_read.currentIndexChanged, scope.currentIndexChanged, share.valueChanged):
        signal.connect(describe)
    describe()
    about = (
        "A review file for a colleague: shuffled, with your criteria, reasons and highlight terms, and with "
        "no decision, note, tag, quotation or score. They screen it in PicoDesk and send it back."
    )
    content = (label(about, "muted"), form(to_read, scope, share), holds)
    Dialog(parent, "Save a blind copy", *content, yes="Save…", then=choose_place)


def _contents(review: Review, scope: str, share: float, stage: Stage) -> str:
    ids = in_scope(review.ledger, scope, stage)
    if not ids:
        return "There are none of these yet."
    text = counted(len(ids), "reference" if stage is Stage.ABSTRACT else "report")
    if stage is Stage.FULL_TEXT:
        text += f", {sum(bool(attachments(review.ledger, id_)) for id_ in ids):,} with a PDF"
    return f"It will hold {f'{size_of_share(len(ids), share):,} of ' * (share < 1)}{text}."


def _say_saved(parent: QWidget, session: Session, copy: HandedOut) -> None:
    session.announced.emit(f"Saved {counted(copy.references, 'reference')} to {copy.path}")
    if copy.stage is Stage.FULL_TEXT:
        text = f"Send your colleague the file {copy.path.name}."
        if copy.pdfs:
            text = (
                f"Send your colleague both of these, to keep side by side:\n\n• the file {copy.path.name}\n"
                f"• the folder {pdf_folder(copy.path).name}, with {counted(copy.pdfs, 'PDF')}"
            )
        if copy.without_pdf:
            text += f"\n\nThe copy has no PDF for {counted(copy.without_pdf, 'report')}."
        tell(parent, "Saved", text)


def merge_colleague(parent: QWidget, session: Session) -> None:
    choose_file(parent, "Merge a colleague's file", REVIEW_FILES, partial(_merge, parent, session))


def _merge(parent: QWidget, session: Session, path: Path, reviewer: str | None = None) -> None:
    helper = Helper(session.jobs, "Merging", partial(Review, session.review.path, session.review.reviewer))

    def refused(error: UserError) -> None:
        helper.close()
        if isinstance(error, SameName):
            _ask_who_screened(parent, error, partial(_merge, parent, session, path))
        else:
            session.failed.emit(error)

    def merged(outcome: object) -> None:
        tell(parent, "Merged", str(outcome))

    helper.call(take_back, path, reviewer, then=merged, refused=refused, last=True)


def _ask_who_screened(parent: QWidget, clash: UserError, then: Callable[[str], object]) -> None:
    name, same = line_edit("Their name"), QCheckBox("It was the same person, screening a second time")
    same.toggled.connect(name.setDisabled)

    def answer() -> None:
        if not same.isChecked() and not name.text().strip():
            raise UserError("Type your colleague's name, or tick the box.")
        then("" if same.isChecked() else name.text().strip())

    about = label(f"{clash} The report claims two reviewers only if their names differ.", "muted")
    Dialog(parent, "Who screened this copy?", about, form(name), same, yes="Merge", then=answer)
    name.setFocus()


def ask_for_name(parent: QWidget, session: Session) -> None:
    """A blind copy keeps its own reviewer, since two people may share this computer."""
    review = session.review
    if known := reviewer_of_copy(review.ledger):
        review.reviewer = known
        session.announced.emit(f"Screening as {known}")
        return
    name = line_edit("Your name", hint="Not the name of the reviewer who sent it")

    def start() -> None:
        if not name.text().strip():
            raise UserError("Type your name. The report names both reviewers.")
        review.reviewer = name.text().strip()

    about = "This is a blind copy of a colleague's review. Your name tells your decisions from theirs."
    Dialog(parent, "Who is screening?", label(about, "muted"), form(name), yes="Start", then=start)
    name.setFocus()
