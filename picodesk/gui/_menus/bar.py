"""The menu bar, and the menus that follow the page and the reference on show."""

from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from picodesk.domain import Verdict
from picodesk.review._screening.undoing import undo_labels

from .._dialogs import about, by_hand, record, searches, settings
from .._full_text import commands as full_text
from .._kit.widgets import literal, shortened
from .._workspace import Workspace
from .actions import add, add_deciding
from .view import add_view
from .whole_review import WindowCommands, add_file, add_review


class Menus(QMenuBar):
    def __init__(self, window: QWidget, commands: WindowCommands, space: Workspace | None) -> None:
        super().__init__()
        add_file(self.addMenu("&File"), space, commands)
        self._for_screening: list[QAction] = []
        if space:
            self._for_abstracts: list[QAction] = []
            self._for_full_texts: list[QAction] = []
            self._add_edit(self.addMenu("&Edit"), space)
            self._add_reference(self.addMenu("Refere&nce"), space)
            self._add_full_text(self.addMenu("Full &text"), space)
            add_review(self.addMenu("&Review"), space)
        self._for_screening += add_view(self.addMenu("&View"), space, commands.use_theme)
        help_menu = self.addMenu("&Help")
        add(help_menu, "&Keyboard shortcuts", partial(about.show_shortcuts, window, self), "F1", "?")
        add(help_menu, "How to &search", partial(about.show_search_help, window))
        add(help_menu, "&About PicoDesk", partial(about.show_about, window))
        if space:
            self._space = space
            space.stack.currentChanged.connect(self._enable)
            space.stack.currentChanged.connect(self._name_undo)
            space.session.changed.connect(self._name_undo)
            space.session.configured.connect(self._name_reasons)
            self._enable()
            self._name_undo()
            self._name_reasons()

    def _add_edit(self, menu: QMenu, space: Workspace) -> None:
        def undo(again: bool) -> None:
            space.at_work.browser.undo_and_announce(again=again)

        def find(in_form: bool) -> None:
            if not space.is_screening():
                space.show_page("Screen")
            space.at_work.start_searching(in_form)

        self.undo = add(menu, "Undo", partial(undo, False), "Ctrl+Z", "U")
        self.redo = add(menu, "Redo", partial(undo, True), "Ctrl+Shift+Z", "Ctrl+Y")
        self.undo.setIconText("Undo")
        self.redo.setIconText("Redo")
        menu.addSeparator()
        self._search = add(menu, "&Search", partial(find, False), "Ctrl+F", "/")
        add(menu, "Search with a &form", partial(find, True), "Ctrl+Shift+F")
        add(menu, "Sa&ve this search…", lambda: searches.save_search(space, space.at_work.browser))
        decide_on_all = partial(searches.confirm_bulk_decision, space, space.browser)
        self._for_abstracts.append(add(menu, "&Decide on all results…", decide_on_all))
        menu.addSeparator()
        preferences = add(
            menu, "&Preferences…", partial(settings.edit_preferences, space, space.session), "Ctrl+,"
        )
        preferences.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _add_reference(self, menu: QMenu, space: Workspace) -> None:
        def decide(verdict: Verdict, *reasons: str) -> None:
            space.at_work.browser.decide(verdict, reasons)

        def exclude_for(at: int) -> None:
            decide(Verdict.EXCLUDE, *space.session.review.settings.reasons[at : at + 1])

        add_deciding(menu, "&Include", partial(decide, Verdict.INCLUDE), "I")
        self._maybe = add_deciding(menu, "&Maybe", partial(decide, Verdict.MAYBE), "M")
        add_deciding(menu, "&Exclude", partial(decide, Verdict.EXCLUDE), "E")
        reasons = menu.addMenu("Exclude with a &reason")
        self._reasons = [
            add_deciding(reasons, "", partial(exclude_for, at), str(at + 1))
            for at in range(settings.MOST_REASONS)
        ]
        add_deciding(menu, "&Skip", lambda: space.at_work.browser.skip(), "S")
        add_deciding(
            menu, "Mark as a &duplicate", lambda: record.mark_duplicate(space, space.at_work.browser), "D"
        )
        menu.addSeparator()
        add(menu, "&Note and tags…", lambda: record.edit_note(space, space.at_work.browser), "N")
        edit = by_hand.edit_citation
        add(menu, "Edit the &citation…", lambda: edit(space, space.at_work.browser), "Ctrl+Shift+E")
        add(menu, "Paste an &abstract…", lambda: record.ask_for_abstract(space, space.at_work.browser))
        correct = space.screening.reading.reader.start_correcting
        self._for_abstracts.append(add(menu, "Correct the s&pans", correct, "F2"))
        menu.addSeparator()
        add(menu, "Next", lambda: space.at_work.browser.step(1), "J", repeats=True)
        add(menu, "Previous", lambda: space.at_work.browser.step(-1), "K", repeats=True)
        add(menu, "Scroll down", lambda: space.at_work.reading.scroll_by_page(1), "Right", repeats=True)
        add(menu, "Scroll up", lambda: space.at_work.reading.scroll_by_page(-1), "Left", repeats=True)
        self._for_screening += [*menu.actions(), *self._reasons]

    def _add_full_text(self, menu: QMenu, space: Workspace) -> None:
        for text, act, keys in full_text.for_any_page(space, space.session):
            add(menu, text, act, *keys)
        menu.addSeparator()
        for text, act, keys in full_text.verdicts(space.full_texts):
            self._for_full_texts.append(add_deciding(menu, text, act, *keys))
        for group in full_text.for_its_page(space.full_texts):
            menu.addSeparator()
            self._for_full_texts += [add(menu, text, act, *keys) for text, act, keys in group]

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
