"""The list and the reference at which a review was closed, so that it opens there again."""

from picodesk.domain import Stage
from picodesk.review import View, path_key
from picodesk.review._screening.worklist import Selection

from ._browser import Browser
from ._screening.page import Columns
from ._session import Session


def _key(session: Session, stage: Stage) -> str:
    name = "position" if stage is Stage.ABSTRACT else "full-text position"
    return f"{name}/{path_key(session.review.path)}"


def saved_position(session: Session, stage: Stage) -> list[str]:
    return session.preferences.get(_key(session, stage), list[str]())


def return_to_position(page: Columns) -> None:
    saved = saved_position(page.browser.session, page.browser.stage)
    if len(saved) == len(Selection._fields) + 1 and saved[0] in page.sidebar.items_by_key:
        view, query, order, synonyms, ref_id = saved
        selection = Selection(view, query, order, synonyms == str(True))
        page.browser.select(**selection._asdict(), opening=int(ref_id))
    else:
        page.browser.select(view=View.QUEUE)


def save_positions(session: Session, *browsers: Browser) -> None:
    """It opens again on the Full texts page only if it is closed there."""
    session.preferences.set(_key(session, Stage.FULL_TEXT), [])
    for browser in browsers:
        if browser.is_loaded:
            position = [*map(str, browser.shown), str(browser.record.id if browser.record else 0)]
            session.preferences.set(_key(session, browser.stage), position)
