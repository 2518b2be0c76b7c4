"""Settings of the review, and of the user."""

from pathlib import Path

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from picodesk.domain import CALIBRATED_FOR, UserError
from picodesk.review._stopping.advice import CALIBRATED, STRICT

from .._kit.dialog import Dialog, choose_folder
from .._kit.widgets import (
    button,
    choice,
    column,
    form,
    frame,
    label,
    line_edit,
    lines_of,
    number,
    row,
    text_edit,
)
from .._session import DEVICES, Session, tagger_choice

MOST_REASONS = 9
_MOST_TERMS = 1000


def edit_reasons(parent: QWidget, session: Session) -> None:
    edit = text_edit("Exclusion reasons", "\n".join(session.review.settings.reasons), lines=MOST_REASONS + 1)

    def save() -> None:
        if len(lines_of(edit)) > MOST_REASONS:
            raise UserError(
                f"There is a key for {MOST_REASONS} reasons, and these are {len(lines_of(edit))}."
            )
        session.review.configure(reasons=lines_of(edit))

    about = "One on each line. They take the keys 1 to 9 in this order. Earlier decisions keep their wording."
    Dialog(parent, "Exclusion reasons", label(about, "muted"), edit, yes="Save", then=save)


def edit_terms(parent: QWidget, session: Session) -> None:
    settings = session.review.settings
    wanted = text_edit("Words for including", "\n".join(settings.include_terms), "randomi*\ndouble blind")
    unwanted = text_edit("Words for excluding", "\n".join(settings.exclude_terms), "child*\ncase report")

    def save() -> None:
        if len(lines_of(wanted) + lines_of(unwanted)) > _MOST_TERMS:
            raise UserError(f"The two lists can hold {_MOST_TERMS:,} terms between them.")
        session.review.configure(include_terms=lines_of(wanted), exclude_terms=lines_of(unwanted))

    Dialog(
        parent,
        "Words to highlight",
        label(
            "One word or phrase on each line; * stands for any ending or beginning. They and their synonyms "
            "are underlined in the list and the abstract, and do not change the ranking. For a term without "
            "its synonyms, put = before it.",
            "muted",
        ),
        (
            row(
                column(label("For including (straight line)", "include"), wanted),
                column(label("For excluding (wavy line)", "exclude"), unwanted),
                spacing=14,
            ),
            1,
        ),
        yes="Save",
        then=save,
        width=580,
        height=420,
    )


def _percentage(name: str, share: float) -> QDoubleSpinBox:
    box = QDoubleSpinBox(decimals=1, minimum=50, maximum=99.9, suffix=" %")
    box.setValue(share * 100)
    box.setAccessibleName(name)
    return box


def edit_ranking(parent: QWidget, session: Session) -> None:
    settings = session.review.settings
    batch = number("Rerank after every", settings.batch_size, 1, 100, " decisions")
    rules = {
        f"{CALIBRATED} {at}": f"Calibrated: {recall:.0%} recall, {confidence:.0%} confidence"
        for at, (recall, confidence) in enumerate(CALIBRATED_FOR)
    } | {STRICT: "Strict test: any recall and confidence"}
    given = settings.recall_target, settings.confidence
    is_calibrated = settings.stopping_rule == CALIBRATED and given in CALIBRATED_FOR
    chosen = list(rules)[CALIBRATED_FOR.index(given)] if is_calibrated else STRICT
    rule = choice("Stopping rule", rules, chosen)
    boxes = _percentage("Recall target", given[0]), _percentage("Confidence", given[1])

    def follow_rule() -> None:
        fixed = CALIBRATED_FOR[rule.currentIndex()] if rule.currentData() != STRICT else ()
        for at, box in enumerate(boxes):
            box.setEnabled(not fixed)
            box.setValue(100 * fixed[at] if fixed else box.value())

    def save() -> None:
        session.review.configure(
            batch_size=batch.value(),
            stopping_rule=STRICT if rule.currentData() == STRICT else CALIBRATED,
            recall_target=round(boxes[0].value() / 100, 3),
            confidence=round(boxes[1].value() / 100, 3),
        )

    rule.currentIndexChanged.connect(follow_rule)
    follow_rule()
    about = (
        "You are advised to stop once you have, with this confidence, found this share of all the includes. "
        "The calibrated rule stops sooner, and rests on simulated reviews. The strict test is a statistical "
        "test of your own decisions. Choose before you screen: the report names the rule."
    )
    content = (form(batch, rule, *boxes), label(about, "muted"))
    Dialog(parent, "Reranking and stopping", *content, yes="Save", then=save, width=540)


def edit_preferences(parent: QWidget, session: Session) -> None:
    preferences, before = session.preferences, tagger_choice(session.preferences)
    name = line_edit("Your name", session.review.reviewer)
    device = choice("Tag on", {"auto": "a GPU if there is one, or else the CPU"} | DEVICES, before.device)
    folder = line_edit("Folder of your own tagger model", str(before.folder or ""), "The built-in model")
    browse = button(
        "Browse…", lambda: choose_folder(dialog, "Tagger model", lambda path: folder.setText(str(path)))
    )
    model = frame(row(folder, browse))
    model.setAccessibleName("Tagger model")

    def save() -> None:
        if folder.text().strip() and not Path(folder.text().strip()).is_dir():
            raise UserError(
                f"There is no folder {folder.text()}. Leave the box empty for the built-in model."
            )
        use_name(session, name.text())
        preferences.set("tagger/device", device.currentData())
        preferences.set("tagger/folder", folder.text().strip())
        if tagger_choice(preferences) != before:
            session.background.use_tagger(tagger_choice(preferences))

    about = "Your name is saved with each new decision. A change of model tags the library again."
    about += f" Tagging last ran on {session.device}." * bool(session.device)
    dialog = Dialog(
        parent,
        "Preferences",
        form(name, device, model),
        label(about, "muted"),
        yes="Save",
        then=save,
        width=540,
    )


def use_name(session: Session, name: str) -> None:
    session.review.reviewer = name.strip()
    # A colleague may be screening their blind copy on the first reviewer's computer.
    if not session.review.settings.copy_of:
        session.preferences.set("reviewer", name.strip())
