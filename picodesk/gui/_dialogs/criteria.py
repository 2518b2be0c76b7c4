"""The review's question and criteria: typed into a form, or pasted from a protocol and then corrected."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from picodesk.criteria import split_protocol
from picodesk.domain import Criteria, UserError
from picodesk.review import SCREENED, include_known
from picodesk.review._screening.known_includes import known_includes_found
from picodesk.studytype import DESIGN_NAMES, OFFERED_DESIGNS

from .._kit.dialog import Dialog, tell
from .._kit.widgets import button, column, form, frame, label, line_edit, lines_of, row, show_text, text_edit
from .._session import Session
from .settings import MOST_REASONS, use_name

PART_NAMES = {
    "question": "Question",
    "population": "Population",
    "intervention": "Intervention",
    "comparator": "Comparator",
    "outcome": "Outcome",
    "inclusion": "Inclusion criteria",
    "exclusion": "Exclusion criteria",
}
_HINTS = {
    "question": "Do triptans relieve acute migraine in adults?",
    "population": "Adults with migraine, with or without aura",
    "intervention": "Sumatriptan or another triptan",
    "comparator": "Placebo, or another triptan",
    "outcome": "Pain relief at two hours",
}
_LIST_HINTS = {
    "inclusion": "One on each line, such as\nDouble-blind trials",
    "exclusion": "One on each line, such as\nCluster headache\nChildren under 18",
}
_HEIGHT = 600
_DESIGNS = tuple(key for key in DESIGN_NAMES if key in {*OFFERED_DESIGNS, "case-control"})


class _Form(QWidget):
    def __init__(self, criteria: Criteria) -> None:
        super().__init__()
        self.texts = {key: text_edit(PART_NAMES[key], hint=hint, lines=2) for key, hint in _HINTS.items()}
        self.lists = {key: text_edit(PART_NAMES[key], hint=hint) for key, hint in _LIST_HINTS.items()}
        self.designs = {key: QCheckBox(DESIGN_NAMES[key]) for key in _DESIGNS}
        grid = QGridLayout()
        grid.setContentsMargins(0, 2, 0, 2)
        for at, box in enumerate(self.designs.values()):
            grid.addWidget(box, *divmod(at, 3))
        wanted = frame(grid)
        wanted.setAccessibleName("Study designs")
        self.are_reasons = QCheckBox(
            f"Put the exclusion criteria on the keys 1 to {MOST_REASONS}, as reasons"
        )
        lists = (column(label(PART_NAMES[key]), edit, spacing=4) for key, edit in self.lists.items())
        right = column(*lists, self.are_reasons)
        self.setLayout(row((form(*self.texts.values(), wanted), 6), (right, 5), spacing=18))
        self.fill(criteria)

    def fill(self, criteria: Criteria) -> None:
        for key, edit in self.texts.items():
            edit.setPlainText(getattr(criteria, key))
        for key, edit in self.lists.items():
            edit.setPlainText("\n".join(getattr(criteria, key)))
        for key, box in self.designs.items():
            box.setChecked(key in criteria.designs)

    def criteria(self) -> Criteria:
        return Criteria(
            designs=tuple(key for key, box in self.designs.items() if box.isChecked()),
            **{key: edit.toPlainText().strip() for key, edit in self.texts.items()},  # type: ignore[arg-type]
            **{key: lines_of(edit) for key, edit in self.lists.items()},  # type: ignore[arg-type]
        )


def edit_criteria(parent: QWidget, session: Session, *, is_new: bool = False) -> Dialog:
    settings = session.review.settings
    fields = _Form(settings.criteria)
    # The keys must not change their meaning unasked under someone who is used to them.
    are_reasons = settings.exclusion and settings.reasons[:1] == settings.exclusion[:1]
    fields.are_reasons.setChecked(
        bool(are_reasons) or not (settings.exclusion or session.review.ledger.count(SCREENED))
    )
    hint = "Studies that you know to belong, to test your search: one DOI, PMID or title on each line"
    known = text_edit("Known includes", "\n".join(settings.known_includes), hint, lines=2)
    found = label(role="muted")
    name = line_edit("Your name", session.review.reviewer)

    def save() -> None:
        if is_new:
            use_name(session, name.text())
        criteria, reasons = fields.criteria(), settings.reasons
        if fields.are_reasons.isChecked():
            others = [reason for reason in reasons if reason not in settings.exclusion]
            reasons = tuple(dict.fromkeys([*criteria.exclusion, *others]))[:MOST_REASONS]
        session.review.configure(**asdict(criteria), reasons=reasons, known_includes=lines_of(known))
        if session.review.ledger.outlines and set(lines_of(known)) - set(settings.known_includes):
            include_known_studies(session, partial(tell, parent, "Known includes"))

    about = label(
        "All of this is optional. The criteria order the list and stand beside each abstract. "
        "They never decide for you.",
        "muted",
    )
    dialog = Dialog(
        parent,
        "What is this review about?" if is_new else "Question and criteria",
        row((about, 1), button("Paste a protocol…", lambda: _paste(dialog, fields))),
        (fields, 1),
        form(known, *[name] * is_new),
        found,
        yes="Save",
        no="Skip" if is_new else "",
        then=save,
        width=1040,
        height=_HEIGHT,
    )
    fields.texts["question"].setFocus()
    show_text(found, known_includes_found(session.review, naming=False))
    return dialog


def _paste(parent: QWidget, fields: _Form) -> None:
    hint = (
        "Do triptans relieve acute migraine?\nPopulation: adults with migraine\n"
        "Exclusion criteria:\n- cluster headache"
    )
    text = text_edit("The protocol's text", hint=hint)

    def split() -> None:
        found = {key: part for key, part in asdict(split_protocol(text.toPlainText())).items() if part}
        if not found:
            raise UserError("There are no criteria here. Paste the question, and the criteria below it.")
        fields.fill(replace(fields.criteria(), **found))

    about = (
        "Paste the question and the eligibility criteria as your protocol words them. Each part that is "
        "found replaces that part of the form. Check it there before you save."
    )
    content = label(about, "muted"), (text, 1)
    Dialog(parent, "Paste a protocol", *content, yes="Fill in the form", then=split, width=720, height=520)


def include_known_studies(session: Session, then: Callable[[str], object] = lambda _: None) -> None:
    """`then` is given a sentence on how many of them the imports hold, or "" if none are being looked for."""
    review = session.review
    if review.settings.known_includes:
        session.lookups.ask(
            "known includes", lambda: include_known(review), lambda _: then(known_includes_found(review))
        )
    else:
        then("")
