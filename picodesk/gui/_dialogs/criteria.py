"""The review's question and criteria, which give the ranking a start."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from picodesk.review import include_known
from picodesk.studytype import DESIGN_NAMES, OFFERED_DESIGNS

from .._kit.dialog import Dialog
from .._kit.widgets import counted, form, frame, label, line_edit, lines_of, text_edit
from .._session import Session
from .settings import use_name

_HINTS = {
    "question": "Do triptans relieve acute migraine in adults?",
    "population": "Adults with migraine, with or without aura",
    "intervention": "Sumatriptan or another triptan, against placebo",
    "outcome": "Pain relief at two hours",
}


def edit_criteria(parent: QWidget, session: Session, *, is_new: bool = False) -> Dialog:
    settings = session.review.settings
    texts = {
        key: text_edit(key.capitalize(), getattr(settings, key), hint, lines=2)
        for key, hint in _HINTS.items()
    }
    designs = {key: QCheckBox(DESIGN_NAMES[key]) for key in OFFERED_DESIGNS}
    grid = QGridLayout()
    grid.setContentsMargins(0, 2, 0, 2)
    for at, (key, box) in enumerate(designs.items()):
        box.setChecked(key in settings.designs)
        grid.addWidget(box, *divmod(at, 3))
    wanted = frame(grid)
    wanted.setAccessibleName("Study designs")
    hint = "Studies that you know to belong: one DOI, PMID or title on each line"
    known = text_edit("Known includes", "\n".join(settings.known_includes), hint, lines=3)

    name = line_edit("Your name", session.review.reviewer)

    def save() -> None:
        if is_new:
            use_name(session, name.text())
        session.review.configure(
            **{key: edit.toPlainText().strip() for key, edit in texts.items()},
            designs=tuple(key for key, box in designs.items() if box.isChecked()),
            known_includes=lines_of(known),
        )
        if session.review.ledger.outlines:
            include_known_studies(session)

    return Dialog(
        parent,
        "What is this review about?" if is_new else "Question and criteria",
        label(
            "All of this is optional. It orders the list before your first decision, and counts for less as "
            "you screen. Describe what you want, not what you would exclude.",
            "muted",
        ),
        form(*texts.values(), wanted, known, *[name] * is_new),
        yes="Save",
        no="Skip" if is_new else "",
        then=save,
        width=700,
    )


def include_known_studies(session: Session) -> None:
    def report(found: int) -> None:
        waiting = len(session.review.settings.known_includes)
        missing = f" {waiting:,} not found yet; each import looks again." * bool(waiting)
        session.announced.emit(f"Included {counted(found, 'known study', 'known studies')}.{missing}")

    if session.review.settings.known_includes:
        session.lookups.ask("known includes", lambda: include_known(session.review), report)
