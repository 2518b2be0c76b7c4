"""Every command, with its key. The sheet of shortcuts is read from these menus."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from picodesk.domain import ELEMENT_NAMES, Verdict
from picodesk.review import View
from picodesk.review._screening.undoing import undo_labels

from ._dialogs import about, by_hand, exporting, finishing, record, searches, second_reviewer, settings
from ._dialogs.criteria import edit_criteria
from ._dialogs.importing import choose_and_import
from ._dialogs.sources import edit_sources
from ._dialogs.updating import start_an_update
from ._kit.keyboard import OncePerPress
from ._kit.preferences import Preferences
from ._kit.widgets import literal, shortened
from ._workspace import PAGES, Workspace

_ZOOM_LIMITS = (-3, 14)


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


def _add(menu: QMenu, text: str, act: Callable[[], object], *keys: str, repeats: bool = False) -> QAction:
    action = menu.addAction(text)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.setAutoRepeat(repeats)
    action.triggered.connect(lambda: act())
    return action


def _add_deciding(menu: QMenu, text: str, act: Callable[[], object], *keys: str) -> QAction:
    once = OncePerPress(menu, act)
    menu.aboutToShow.connect(once.release)
    return _add(menu, text, once, *keys)


def _add_options(
    menu: QMenu, options: Mapping[str, str], chosen: str, choose: Callable[[str], object]
) -> None:
    group = QActionGroup(menu)
    for value, text in options.items():
        action = _add(menu, text, partial(choose, value))
        action.setCheckable(True)
        action.setChecked(value == chosen)
        group.addAction(action)


class Menus(QMenuBar):
    def __init__(self, window: QWidget, commands: WindowCommands, space: Workspace | None) -> None:
        super().__init__()
        self._commands = commands
        self._add_file(self.addMenu("&File"), space)
        if space:
            self._for_screening: list[QAction] = []
            self._add_edit(self.addMenu("&Edit"), space)
            self._add_reference(self.addMenu("Refere&nce"), space)
            self._add_review(self.addMenu("&Review"), space)
        self._add_view(self.addMenu("&View"), space)
        help_menu = self.addMenu("&Help")
        _add(help_menu, "&Keyboard shortcuts", partial(about.show_shortcuts, window, self), "F1", "?")
        _add(help_menu, "How to &search", partial(about.show_search_help, window))
        _add(help_menu, "&About PicoDesk", partial(about.show_about, window))
        if space:
            self._space = space
            space.stack.currentChanged.connect(self._enable)
            space.session.changed.connect(self._name_undo)
            space.session.configured.connect(self._name_reasons)
            self._enable()
            self._name_undo()
            self._name_reasons()

    def _add_file(self, menu: QMenu, space: Workspace | None) -> None:
        window = self._commands
        _add(menu, "&New review…", window.new_review, "Ctrl+N")
        _add(menu, "&Open…", window.choose_review, "Ctrl+O")
        _add(menu, "&Try the sample", window.try_sample)
        if space:
            session = space.session
            menu.addSeparator()
            _add(menu, "&Import references…", partial(choose_and_import, space, session), "Ctrl+I")
            _add(
                menu, "&Add a reference…", partial(by_hand.add_by_hand, space, space.browser), "Ctrl+Shift+N"
            )
            _add(menu, "&Sources…", partial(edit_sources, space, session))
            menu.addSeparator()
            _add(menu, "&Export…", partial(exporting.export, space, space.browser), "Ctrl+E")
            _add(
                menu,
                "Send to &full text…",
                partial(exporting.export, space, space.browser, for_hand_over=True),
            )
            _add(menu, "&Report…", partial(exporting.report, space, session), "Ctrl+P")
            menu.addSeparator()
            _add(menu, "Save a cop&y…", window.save_copy)
            _add(menu, "Restore a &backup…", window.choose_backup)
            _add(menu, "&Close review", window.close_review, "Ctrl+W")
        menu.addSeparator()
        _add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _add_edit(self, menu: QMenu, space: Workspace) -> None:
        browser, lists = space.browser, space.screening.lists

        def find(in_form: bool) -> None:
            space.show_page("Screen")
            if in_form:
                lists.form_switch.setChecked(True)
            (lists.form if in_form else lists.search).setFocus()
            lists.search.selectAll()

        self.undo = _add(menu, "Undo", browser.undo_and_announce, "Ctrl+Z", "U")
        self.redo = _add(
            menu, "Redo", partial(browser.undo_and_announce, again=True), "Ctrl+Shift+Z", "Ctrl+Y"
        )
        self.undo.setIconText("Undo")
        self.redo.setIconText("Redo")
        menu.addSeparator()
        _add(menu, "&Search", partial(find, False), "Ctrl+F", "/")
        _add(menu, "Search with a &form", partial(find, True), "Ctrl+Shift+F")
        _add(menu, "Sa&ve this search…", partial(searches.save_search, space, browser))
        _add(menu, "&Decide on all results…", partial(searches.confirm_bulk_decision, space, browser))
        menu.addSeparator()
        preferences = _add(
            menu, "&Preferences…", partial(settings.edit_preferences, space, space.session), "Ctrl+,"
        )
        preferences.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _add_reference(self, menu: QMenu, space: Workspace) -> None:
        browser, reader = space.browser, space.screening.reading.reader

        def exclude_for(at: int) -> None:
            browser.decide(Verdict.EXCLUDE, space.session.review.settings.reasons[at : at + 1])

        for verdict in Verdict:
            _add_deciding(
                menu, f"&{verdict.capitalize()}", partial(browser.decide, verdict), verdict[0].upper()
            )
        reasons = menu.addMenu("Exclude with a &reason")
        self._reasons = [
            _add_deciding(reasons, "", partial(exclude_for, at), str(at + 1))
            for at in range(settings.MOST_REASONS)
        ]
        _add_deciding(menu, "&Skip", browser.skip, "S")
        _add_deciding(menu, "Mark as a &duplicate", partial(record.mark_duplicate, space, browser), "D")
        menu.addSeparator()
        _add(menu, "&Note and tags…", partial(record.edit_note, space, browser), "N")
        _add(menu, "Edit the &citation…", partial(by_hand.edit_citation, space, browser), "Ctrl+Shift+E")
        _add(menu, "Paste an &abstract…", partial(record.ask_for_abstract, space, browser))
        _add(menu, "Correct the s&pans", reader.start_correcting, "F2")
        menu.addSeparator()
        _add(menu, "Next", partial(browser.step, 1), "J", repeats=True)
        _add(menu, "Previous", partial(browser.step, -1), "K", repeats=True)
        _add(menu, "Scroll down", partial(reader.scroll_by_page, 1), "Right", repeats=True)
        _add(menu, "Scroll up", partial(reader.scroll_by_page, -1), "Left", repeats=True)
        self._for_screening += [*menu.actions(), *self._reasons]

    def _add_review(self, menu: QMenu, space: Workspace) -> None:
        session, browser = space.session, space.browser
        _add(menu, "&Question and criteria…", partial(edit_criteria, space, session))
        _add(menu, "&Exclusion reasons…", partial(settings.edit_reasons, space, session))
        _add(menu, "Your own &terms…", partial(settings.edit_terms, space, session))
        _add(menu, "Reranking and &stopping…", partial(settings.edit_ranking, space, session))
        menu.addSeparator()
        _add(menu, "&Rerank now", session.background.rerank, "R")
        _add(menu, "&Pause or resume tagging", space.status.toggle_tagging)
        menu.addSeparator()
        _add(menu, "Go through the Ma&ybes", partial(browser.select, view=View.MAYBE, query=""))
        _add(menu, "Have another &look", partial(browser.select, view=View.SECOND_LOOK, query=""))
        _add(menu, "Draw a r&andom sample…", partial(finishing.ask_for_sample, space, browser))
        _add(menu, "&Finish screening…", partial(finishing.finish_screening, space, browser))
        _add(menu, "Start an &update…", partial(start_an_update, space, session))
        menu.addSeparator()
        _add(menu, "Save a &blind copy…", partial(second_reviewer.make_blind_copy, space, session))
        _add(menu, "&Merge a colleague's file…", partial(second_reviewer.merge_colleague, space, session))

    def _add_view(self, menu: QMenu, space: Workspace | None) -> None:
        if space:
            for number, name in enumerate(PAGES, 1):
                _add(menu, name, partial(space.show_page, name), f"Ctrl+{number}")
            menu.addSeparator()
            self._add_reading_options(menu, space)
        themes = {"system": "As the &system", "light": "&Light", "dark": "&Dark"}
        chosen = Preferences().get("theme", "system")
        _add_options(menu.addMenu("&Theme"), themes, chosen, self._commands.use_theme)

    def _add_reading_options(self, menu: QMenu, space: Workspace) -> None:
        preferences, reading = space.session.preferences, space.screening.reading

        def prefer(key: str, value: object) -> None:
            space.session.prefer(f"view/{key}", value)

        def zoom(step: int) -> None:
            prefer("zoom", min(max(preferences.get("view/zoom", 0) + step, _ZOOM_LIMITS[0]), _ZOOM_LIMITS[1]))

        def add_switch(parent: QMenu, text: str, key: str, *keys: str) -> None:
            action = _add(parent, text, lambda: prefer(key, action.isChecked()), *keys)
            action.setCheckable(True)
            action.setChecked(preferences.get(f"view/{key}", True))
            parent.aboutToShow.connect(lambda: action.setChecked(preferences.get(f"view/{key}", True)))

        self._for_screening += [
            _add(menu, "&Criteria", partial(reading.toggle_panel, "Criteria"), "C"),
            _add(menu, "&PICO summary", partial(reading.toggle_panel, "Summary"), "P"),
            _add(menu, "&Why this rank", partial(reading.toggle_panel, "Why this rank"), "W"),
            _add(menu, "&Facets", space.screening.lists.facet_switch.toggle, "F"),
        ]
        menu.addSeparator()
        spans = menu.addMenu("&Spans")
        modes = {
            "compact": "&Few labels",
            "labels": "&All labels and types",
            "tints": "&Tints only",
            "plain": "&Plain text",
        }
        _add_options(spans, modes, preferences.get("view/spans", "compact"), partial(prefer, "spans"))
        spans.addSeparator()
        for element, name in ELEMENT_NAMES.items():
            add_switch(spans, name, element)
        add_switch(menu, "&Mark my own terms", "terms", "T")
        menu.addSeparator()
        _add(menu, "&Larger text", partial(zoom, 1), "Ctrl++", "Ctrl+=", repeats=True)
        _add(menu, "Sm&aller text", partial(zoom, -1), "Ctrl+-", repeats=True)
        _add(menu, "&Usual size", partial(prefer, "zoom", 0), "Ctrl+0")

    def _enable(self) -> None:
        for action in self._for_screening:
            action.setEnabled(self._space.is_screening())

    def _name_undo(self) -> None:
        done, undone = undo_labels(self._space.session.review)
        for action, verb, target in ((self.undo, "&Undo", done), (self.redo, "&Redo", undone)):
            action.setText(f"{verb}: {literal(shortened(target, 60))}" if target else verb)
            action.setEnabled(bool(target))
        self._space.screening.reading.bar.name_undo(done)

    def _name_reasons(self) -> None:
        reasons = self._space.session.review.settings.reasons
        for at, action in enumerate(self._reasons):
            action.setVisible(at < len(reasons))
            name = shortened(reasons[at], 60) if at < len(reasons) else ""
            action.setText(literal(name.replace("\t", " ")))
            action.setIconText(f"Exclude: {name}")
