"""What can be done with a search: saving it, and deciding on all that it finds."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QWidget

from picodesk.domain import Verdict
from picodesk.review import Listing, Review, decide_in_bulk, listing, preview_bulk
from picodesk.review._screening.bulk import BulkPreview, Risks, risks_of_excluding
from picodesk.review._screening.worklist import Selection
from picodesk.review._searching import synonyms

from .._browser import Browser
from .._kit.dialog import Dialog, tell
from .._kit.keyboard import key_name
from .._kit.widgets import Item, choice, column, counted, form, frame, label, line_edit, shortened
from .._session import Session

_TITLE = "Decide on all results"
_VERDICTS = {Verdict.EXCLUDE.value: "Exclude", Verdict.MAYBE.value: "Maybe", Verdict.INCLUDE.value: "Include"}
_MEANING = (
    "References excluded this way are reported as removed before screening, with the search. The model "
    "does not learn from them, and the stopping advice does not cover them. One undo takes it all back."
)


def save_search(parent: QWidget, browser: Browser) -> None:
    shown, query = browser.shown, browser.shown.query.strip()
    if not query:
        tell(parent, "Save this search", "Search for something first.")
        return
    name = line_edit("Name", shortened(" ".join(query.split()), 40))
    name.selectAll()

    def save() -> None:
        synonyms.save_search(browser.session.review, name.text(), query, synonyms=shown.synonyms)

    about = label(f"{shortened(query, 400)}\n{'With' if shown.synonyms else 'Without'} synonyms.", "muted")
    Dialog(parent, "Save this search", about, form(name), yes="Save", then=save)


def forget_search(session: Session, name: str) -> None:
    with session.showing_failures():
        synonyms.forget_search(session.review, name)


class _Prospect(NamedTuple):
    query: str
    found: Listing
    preview: BulkPreview
    risks: Risks


def _prospect(review: Review, shown: Selection) -> _Prospect:
    # Not the list on show, which keeps the open reference even once it no longer matches.
    found = listing(review, shown.view, shown.query, "import", shown.synonyms)
    risks = risks_of_excluding(review, found.ids, shown.query, synonyms=shown.synonyms)
    return _Prospect(shown.query, found, preview_bulk(review, found.ids), risks)


def confirm_bulk_decision(parent: QWidget, browser: Browser) -> None:
    def ask(prospect: _Prospect) -> None:
        if waiting := prospect.found.unseen.get("indexed"):
            # Any search with NOT would match them, whatever they say.
            tell(
                parent,
                _TITLE,
                f"Wait for indexing: the search cannot yet see {counted(waiting, 'reference')}.",
            )
        elif prospect.preview.undecided:
            _BulkQuestion(browser, prospect).ask(parent)
        else:
            tell(parent, _TITLE, "None of these references is undecided.")

    if browser.shown.query.strip():
        browser.session.lookups.ask("bulk", partial(_prospect, browser.session.review, browser.shown), ask)
    else:
        tell(parent, _TITLE, "Search for something first: the report names the search.")


class _BulkQuestion:
    def __init__(self, browser: Browser, prospect: _Prospect) -> None:
        self._browser, self._prospect = browser, prospect
        self._verdict, self._tag = choice("Decision", _VERDICTS), line_edit("Tag", hint="None")
        reasons = browser.session.review.settings.reasons
        self._reason = choice("Reason", {"": "None"} | {reason: shortened(reason, 60) for reason in reasons})
        self._spare = QCheckBox(f"Leave these {len(prospect.risks.ids):,} out, to be screened one by one")
        self._spare.setChecked(True)

    def ask(self, parent: QWidget) -> None:
        query, found, preview, risks = self._prospect
        warning = frame(column(label(_warning(risks)), self._spare, margins=10), "notice")
        cuts = [label(cut, "error") for cut in found.search.cuts] if found.search else []
        content: tuple[Item, ...] = (
            label(_facts(preview, found)),
            *cuts,
            warning,
            form(self._verdict, self._reason, self._tag),
        )
        dialog = Dialog(
            parent,
            _TITLE,
            label(shortened(query, 400), "strong"),
            *content,
            label(_MEANING, "muted"),
            yes="Decide",
            then=self._decide,
            width=520,
        )

        def follow() -> None:
            count = preview.undecided - len(self._spared())
            self._reason.setEnabled(self._is_excluding())
            warning.setVisible(self._is_excluding() and bool(risks.ids))
            dialog.resize(dialog.width(), dialog.heightForWidth(dialog.width()))
            if dialog.yes:
                dialog.yes.setText(f"Decide on {count:,}")
                dialog.yes.setEnabled(bool(count))

        self._verdict.currentIndexChanged.connect(follow)
        self._spare.toggled.connect(follow)
        follow()

    def _is_excluding(self) -> bool:
        return bool(self._verdict.currentData() == Verdict.EXCLUDE)

    def _spared(self) -> set[int]:
        return self._prospect.risks.ids if self._is_excluding() and self._spare.isChecked() else set()

    def _decide(self) -> None:
        browser, (query, found, *_), spared = self._browser, self._prospect, self._spared()
        session, ids = (
            browser.session,
            [id_ for id_ in found.ids if browser.review.ledger.head(id_) not in spared],
        )
        verb = partial(
            decide_in_bulk,
            expanded=found.search.expanded if found.search else "",
            spared=len(spared),
            reasons=[self._reason.currentData()] * self._is_excluding(),
            tags=self._tag.text().split(",") if self._tag.text().strip() else [],
        )

        def finished(count: int) -> None:
            left = f", and left {len(spared):,} to screen" * bool(spared)
            undo = key_name("Ctrl+Z")
            session.announced.emit(f"Decided on {counted(count, 'reference')}{left}. {undo} undoes it all.")
            browser.select()

        session.jobs.on_review(
            "Deciding", verb, ids, Verdict(self._verdict.currentData()), query, then=finished
        )


def _facts(preview: BulkPreview, found: Listing) -> str:
    terms = found.search.terms if found.search else ()
    added = sum(not each.is_dropped for term in terms for each in term.added)
    run = f"With its {counted(added, 'added term')}, this" if added else "This"
    facts = (
        f"{run} finds {counted(preview.undecided, 'reference')} that you have not read:\n"
        f"•  {preview.untagged:,} not yet tagged, which a PICO search cannot judge\n"
        f"•  {preview.without_abstract:,} without an abstract"
    )
    if preview.already_decided:
        facts += f"\nThe {preview.already_decided:,} that already have a decision keep it."
    return facts


def _warning(risks: Risks) -> str:
    outside, high = len(risks.outside_span), len(risks.ranked_high)
    return "\n".join(
        ["Some may be studies that you want:"]
        + [f"•  {outside:,} with the words that you ruled out, but outside the span"] * bool(outside)
        + [f"•  {high:,} ranked high, in the top tenth of what is left to screen"] * bool(high)
    )
