"""What the reading pane says when a search leaves the list empty."""

from functools import partial

from picodesk.review import View

from .._browser import Browser
from .._kit.widgets import Offer, counted, shortened


def explain_no_match(offer: Offer, browser: Browser, advice: str) -> None:
    """`advice` is for when nothing better can be said."""
    found = browser.listing
    if found.elsewhere and browser.shown.view != View.ALL:
        is_one = found.elsewhere == 1
        queue = ", which has only what is left to decide" * (browser.shown.view == View.QUEUE)
        offer.say(
            f"{'It is' if is_one else 'They are'} not in this list{queue}.",
            "Show it" if is_one else "Show them",
            partial(browser.select, view=View.ALL),
            heading=f"{counted(found.elsewhere, 'reference')} {'matches' if is_one else 'match'} elsewhere",
        )
    elif found.search and (mended := found.search.suggestion):
        search = partial(browser.select, query=mended)
        offer.say(
            f"Did you mean {shortened(mended, 200)}?", "Search for that", search, heading="Nothing matches"
        )
    else:
        offer.say(advice, "Clear the search", partial(browser.select, query=""), heading="Nothing matches")
