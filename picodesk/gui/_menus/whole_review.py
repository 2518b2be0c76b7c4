"""The File and Review menus, whose commands are the same on every page."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from picodesk.review import View

from .._dialogs import by_hand, exporting, finishing, second_reviewer, settings
from .._dialogs.criteria import edit_criteria
from .._dialogs.importing import choose_and_import
from .._dialogs.sources import edit_sources
from .._dialogs.synonyms import edit_synonyms
from .._dialogs.updating import start_an_update
from .._workspace import Workspace
from .actions import add


class WindowCommands(NamedTuple):
    """What only the window can do."""

    new_review: Callable[[], object]
    choose_review: Callable[[], object]
    try_sample: Callable[[], object]
    save_copy: Callable[[], object]
    choose_backup: Callable[[], object]
    close_review: Callable[[], object]
    close: Callable[[], object]
    use_theme: Callable[[str], object]


def add_file(menu: QMenu, space: Workspace | None, window: WindowCommands) -> None:
    add(menu, "&New review…", window.new_review, "Ctrl+N")
    add(menu, "&Open…", window.choose_review, "Ctrl+O")
    add(menu, "&Try the sample", window.try_sample)
    if space:
        session = space.session
        menu.addSeparator()
        add(menu, "&Import references…", partial(choose_and_import, space, session), "Ctrl+I")
        add(menu, "&Add a reference…", partial(by_hand.add_by_hand, space, space.browser), "Ctrl+Shift+N")
        add(menu, "&Sources…", partial(edit_sources, space, session))
        menu.addSeparator()
        add(menu, "&Export…", partial(exporting.export, space, space.browser), "Ctrl+E")
        add(
            menu,
            "Export what you &kept…",
            partial(exporting.export, space, space.browser, for_hand_over=True),
        )
        add(menu, "&Report…", partial(exporting.report, space, session), "Ctrl+P")
        menu.addSeparator()
        add(menu, "Save a cop&y…", window.save_copy)
        add(menu, "Restore a &backup…", window.choose_backup)
        add(menu, "&Close review", window.close_review, "Ctrl+W")
    menu.addSeparator()
    add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def add_review(menu: QMenu, space: Workspace) -> None:
    session, browser = space.session, space.browser
    add(menu, "&Question and criteria…", partial(edit_criteria, space, session))
    add(menu, "&Exclusion reasons…", partial(settings.edit_reasons, space, session))
    add(menu, "&Words to highlight…", partial(settings.edit_terms, space, session))
    add(menu, "Sy&nonyms…", partial(edit_synonyms, space, browser))
    add(menu, "Reranking and &stopping…", partial(settings.edit_ranking, space, session))
    menu.addSeparator()
    add(menu, "&Rerank now", session.background.rerank, "R")
    add(menu, "&Pause or resume tagging", space.status.toggle_tagging)
    menu.addSeparator()
    add(menu, "Go through the Ma&ybes", partial(browser.select, view=View.MAYBE, query=""))
    add(menu, "Rechec&k your excludes", partial(browser.select, view=View.SECOND_LOOK, query=""))
    add(menu, "Draw a r&andom sample…", partial(finishing.ask_for_sample, space, browser))
    add(menu, "&Finish screening…", partial(finishing.finish_screening, space, browser))
    add(menu, "Start an &update…", partial(start_an_update, space, session))
    menu.addSeparator()
    add(menu, "Save a &blind copy…", partial(second_reviewer.make_blind_copy, space, session))
    add(menu, "&Merge a colleague's file…", partial(second_reviewer.merge_colleague, space, session))
