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
from ._dialogs.synonyms import edit_synonyms
from ._dialogs.updating import start_an_update
from ._full_text import commands as full_text
from ._kit.keyboard import OncePerPress
from ._kit.preferences import Preferences
from ._kit.widgets import literal, shortened
from ._workspace import PAGES, Workspace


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
            self._for_abstracts: list[QAction] = []
            self._for_full_texts: list[QAction] = []
            self._add_edit(self.addMenu("&Edit"), space)
            self._add_reference(self.addMenu("Refere&nce"), space)
            self._add_full_text(self.addMenu("Full &text"), space)
            self._add_review(self.addMenu("&Review"), space)
        self._add_view(self.addMenu("&View"), space)
        help_menu = self.addMenu("&Help")
        _add(help_menu, "&Keyboard shortcuts", partial(about.show_shortcuts, window, self), "F1", "?")
        _add(help_menu, "How to &search", partial(about.show_search_help, window))
        _add(help_menu, "&About PicoDesk", partial(about.show_about, window))
        if space:
            self._space = space
            space.stack.currentChanged.connect(self._enable)
            space.stack.currentChanged.connect(self._name_undo)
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
                "Export what you &kept…",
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
        def undo(again: bool) -> None:
            space.at_work.browser.undo_and_announce(again=again)

        def find(in_form: bool) -> None:
            if not space.is_screening():
                space.show_page("Screen")
            space.at_work.start_searching(in_form)

        self.undo = _add(menu, "Undo", partial(undo, False), "Ctrl+Z", "U")
        self.redo = _add(menu, "Redo", partial(undo, True), "Ctrl+Shift+Z", "Ctrl+Y")
        self.undo.setIconText("Undo")
        self.redo.setIconText("Redo")
        menu.addSeparator()
        self._search = _add(menu, "&Search", partial(find, False), "Ctrl+F", "/")
        _add(menu, "Search with a &form", partial(find, True), "Ctrl+Shift+F")
        _add(menu, "Sa&ve this search…", lambda: searches.save_search(space, space.at_work.browser))
        decide_on_all = partial(searches.confirm_bulk_decision, space, space.browser)
        self._for_abstracts.append(_add(menu, "&Decide on all results…", decide_on_all))
        menu.addSeparator()
        preferences = _add(
            menu, "&Preferences…", partial(settings.edit_preferences, space, space.session), "Ctrl+,"
        )
        preferences.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _add_reference(self, menu: QMenu, space: Workspace) -> None:
        def decide(verdict: Verdict, *reasons: str) -> None:
            space.at_work.browser.decide(verdict, reasons)

        def exclude_for(at: int) -> None:
            decide(Verdict.EXCLUDE, *space.session.review.settings.reasons[at : at + 1])

        _add_deciding(menu, "&Include", partial(decide, Verdict.INCLUDE), "I")
        self._maybe = _add_deciding(menu, "&Maybe", partial(decide, Verdict.MAYBE), "M")
        _add_deciding(menu, "&Exclude", partial(decide, Verdict.EXCLUDE), "E")
        reasons = menu.addMenu("Exclude with a &reason")
        self._reasons = [
            _add_deciding(reasons, "", partial(exclude_for, at), str(at + 1))
            for at in range(settings.MOST_REASONS)
        ]
        _add_deciding(menu, "&Skip", lambda: space.at_work.browser.skip(), "S")
        _add_deciding(
            menu, "Mark as a &duplicate", lambda: record.mark_duplicate(space, space.at_work.browser), "D"
        )
        menu.addSeparator()
        _add(menu, "&Note and tags…", lambda: record.edit_note(space, space.at_work.browser), "N")
        edit = by_hand.edit_citation
        _add(menu, "Edit the &citation…", lambda: edit(space, space.at_work.browser), "Ctrl+Shift+E")
        _add(menu, "Paste an &abstract…", lambda: record.ask_for_abstract(space, space.at_work.browser))
        correct = space.screening.reading.reader.start_correcting
        self._for_abstracts.append(_add(menu, "Correct the s&pans", correct, "F2"))
        menu.addSeparator()
        _add(menu, "Next", lambda: space.at_work.browser.step(1), "J", repeats=True)
        _add(menu, "Previous", lambda: space.at_work.browser.step(-1), "K", repeats=True)
        _add(menu, "Scroll down", lambda: space.at_work.reading.scroll_by_page(1), "Right", repeats=True)
        _add(menu, "Scroll up", lambda: space.at_work.reading.scroll_by_page(-1), "Left", repeats=True)
        self._for_screening += [*menu.actions(), *self._reasons]

    def _add_full_text(self, menu: QMenu, space: Workspace) -> None:
        for text, act, keys in full_text.for_any_page(space, space.session):
            _add(menu, text, act, *keys)
        menu.addSeparator()
        for text, act, keys in full_text.verdicts(space.full_texts):
            self._for_full_texts.append(_add_deciding(menu, text, act, *keys))
        for group in full_text.for_its_page(space.full_texts):
            menu.addSeparator()
            self._for_full_texts += [_add(menu, text, act, *keys) for text, act, keys in group]

    def _add_review(self, menu: QMenu, space: Workspace) -> None:
        session, browser = space.session, space.browser
        _add(menu, "&Question and criteria…", partial(edit_criteria, space, session))
        _add(menu, "&Exclusion reasons…", partial(settings.edit_reasons, space, session))
        _add(menu, "&Words to highlight…", partial(settings.edit_terms, space, session))
        _add(menu, "Sy&nonyms…", partial(edit_synonyms, space, browser))
        _add(menu, "Reranking and &stopping…", partial(settings.edit_ranking, space, session))
        menu.addSeparator()
        _add(menu, "&Rerank now", session.background.rerank, "R")
        _add(menu, "&Pause or resume tagging", space.status.toggle_tagging)
        menu.addSeparator()
        _add(menu, "Go through the Ma&ybes", partial(browser.select, view=View.MAYBE, query=""))
        _add(menu, "Rechec&k your excludes", partial(browser.select, view=View.SECOND_LOOK, query=""))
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
        preferences = space.session.preferences

        def prefer(key: str, value: object) -> None:
            space.session.prefer(f"view/{key}", value)

        def zoom(step: int) -> None:
            space.at_work.reading.zoom(step)

        def toggle_panel(name: str) -> None:
            space.at_work.reading.toggle_panel(name)

        def add_switch(parent: QMenu, text: str, key: str, *keys: str) -> None:
            action = _add(parent, text, lambda: prefer(key, action.isChecked()), *keys)
            action.setCheckable(True)
            action.setChecked(preferences.get(f"view/{key}", True))
            parent.aboutToShow.connect(lambda: action.setChecked(preferences.get(f"view/{key}", True)))

        self._for_screening += [
            _add(menu, "&Criteria", partial(toggle_panel, "Criteria"), "C"),
            _add(menu, "&PICO summary", partial(toggle_panel, "Summary"), "P"),
            _add(menu, "&Why this rank", partial(toggle_panel, "Why this rank"), "W"),
            _add(menu, "&Facets", lambda: space.at_work.lists.facet_switch.toggle(), "F"),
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
        add_switch(menu, "&Highlight my words", "terms", "T")
        menu.addSeparator()
        _add(menu, "&Larger text", partial(zoom, 1), "Ctrl++", "Ctrl+=", repeats=True)
        _add(menu, "Sm&aller text", partial(zoom, -1), "Ctrl+-", repeats=True)
        _add(menu, "&Usual size", partial(zoom, 0), "Ctrl+0")

    def _enable(self) -> None:
        is_screening = self._space.is_screening()
        at_full_texts = self._space.at_work is not self._space.screening
        for action in self._for_screening:
            action.setEnabled(is_screening)
        for action in self._for_abstracts:
            action.setEnabled(is_screening and not at_full_texts)
        for action in self._for_full_texts:
            action.setEnabled(at_full_texts)
        self._maybe.setText("A&waiting classification" if at_full_texts else "&Maybe")
        # There, the usual key finds words in the PDF.
        self._search.setShortcuts([QKeySequence(key) for key in ("Ctrl+F", "/")[at_full_texts:]])

    def _name_undo(self) -> None:
        done, undone = undo_labels(self._space.session.review)
        for action, verb, target in ((self.undo, "&Undo", done), (self.redo, "&Redo", undone)):
            action.setText(f"{verb}: {literal(shortened(target, 60))}" if target else verb)
            action.setEnabled(bool(target))
        self._space.at_work.reading.bar.name_undo(done)

    def _name_reasons(self) -> None:
        reasons = self._space.session.review.settings.reasons
        for at, action in enumerate(self._reasons):
            action.setVisible(at < len(reasons))
            name = shortened(reasons[at], 60) if at < len(reasons) else ""
            action.setText(literal(name.replace("\t", " ")))
            action.setIconText(f"Exclude: {name}")
