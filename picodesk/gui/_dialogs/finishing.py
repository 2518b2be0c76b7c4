"""The last steps: a random sample of the rest, and finishing."""

from functools import partial

from PySide6.QtWidgets import QWidget

from picodesk.review import UNSCREENED, Advice, State, View, advise, draw_sample, finish, in_view
from picodesk.review._stopping.steps import in_play

from .. import _forecast
from .._browser import Browser
from .._kit.dialog import Dialog, tell
from .._kit.widgets import Offer, counted, form, label, number
from .exporting import report

_USUAL_SAMPLE = 200


def ask_for_sample(parent: QWidget, browser: Browser) -> None:
    session = browser.session
    unread = len(in_play(session.review.ledger, UNSCREENED))
    if not unread:
        tell(parent, "Random sample", "Nothing is left unread to draw from.")
        return
    size = number("Sample size", min(_USUAL_SAMPLE, unread), 1, unread)

    def draw() -> None:
        draw_sample(session.review, size.value())
        browser.select(view=View.SAMPLE, query="")

    about = (
        f"Screen a random sample of the {unread:,} unread, and Progress gives an upper bound on the "
        "includes left among them. A larger sample gives a tighter bound."
    )
    about += " The report gives the earlier samples too." * bool(in_view(session.review, View.SAMPLE))
    Dialog(parent, "Random sample", label(about, "muted"), form(size), yes="Draw it", then=draw)


def finish_screening(parent: QWidget, browser: Browser) -> None:
    session = browser.session
    if not session.review.ledger.outlines:
        tell(parent, "Finish screening", "Nothing has been imported yet.")
        return

    def count_little_text(advice: Advice) -> None:
        session.lookups.ask(
            "little text",
            lambda: len(
                in_play(session.review.ledger, UNSCREENED) & set(in_view(session.review, View.LITTLE_TEXT))
            ),
            partial(_ask, parent, browser, advice),
        )

    # The advice on show may be up to a batch old, and this one goes into the report.
    session.jobs.on_review("Checking whether you can stop", advise, then=count_little_text)


def _ask(parent: QWidget, browser: Browser, advice: Advice, little_text: int) -> None:
    session, offers = browser.session, []

    def go_to(view: str) -> None:
        dialog.reject()
        browser.select(view=view, query="")

    counts = session.review.ledger.counts
    for count, view, text in (
        (
            little_text,
            View.LITTLE_TEXT,
            "Unread title-only and registry records, which rank low for lack of text",
        ),
        (advice.skipped, View.SKIPPED, "Skipped and still undecided"),
        (counts[State.CONFLICT], View.CONFLICTS, "Open conflicts, which go on to full text"),
    ):
        if count:
            offers.append(Offer())
            offers[-1].say(f"{text}: {count:,}.", "Screen these first", partial(go_to, view))

    def record() -> None:
        finish(session.review, advice)
        report(parent, session)

    summary = (
        f"{counted(advice.screened, 'reference')} screened, {advice.kept:,} going on to full text, "
        f"{advice.unscreened:,} left unscreened."
    )
    consequence = (
        "Finishing records today's date and the stopping rule. It lapses if you go on, or change a decision."
    )
    consequence += " The report will say that the stopping rule was not met." * (not advice.met)
    dialog = Dialog(
        parent,
        "Finish screening",
        label(summary, "strong"),
        label(f"{advice.explanation} {_forecast.in_full(advice)}"),
        *offers,
        label(consequence, "muted"),
        yes="Finish" if advice.met else "Finish anyway",
        then=record,
        width=560,
    )
