"""The window: it creates, opens and closes reviews, and shows one at a time."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QDialog, QMainWindow

from picodesk.domain import UserError
from picodesk.review import (
    SAMPLE_SETTINGS,
    Backup,
    DamagedReview,
    NotSaved,
    Review,
    restore,
    sample_path,
)
from picodesk.review._library.sample_full_texts import fill_sample, is_filled

from ._attaching.bringing_in import bring_in, is_pdf_or_folder
from ._dialogs.criteria import edit_criteria
from ._dialogs.importing import Import
from ._dialogs.recovery import offer_backups, save_copy
from ._dialogs.second_reviewer import ask_for_name
from ._kit.dialog import REVIEW_FILES, REVIEW_SUFFIX, Dialog, ask, choose_file, choose_target, tell
from ._kit.keyboard import AnyLayout
from ._kit.preferences import Preferences
from ._kit.theme import apply_theme
from ._menus.bar import Menus
from ._menus.whole_review import WindowCommands
from ._session import Session
from ._start import StartPage
from ._workspace import Workspace


def _dropped(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.workspace: Workspace | None = None
        self._failure_on_show = False
        self._any_layout = AnyLayout(self)
        self._follow_theme()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(self.preferences.get("layout/window", QByteArray())):
            self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        self._show_start()

    def use_theme(self, name: str) -> None:
        self.preferences.set("theme", name)
        self._follow_theme()

    def _follow_theme(self) -> None:
        apply_theme(self.preferences.get("theme", "system"))
        if self.workspace:
            self.workspace.session.configured.emit()

    def _show_start(self) -> None:
        recent = [path for path in self.preferences.recent() if path.exists()]
        page = StartPage(
            recent,
            new=self.new_review,
            choose=self.choose_review,
            sample=self.try_sample,
            open_review=self.open_review,
        )
        self.setCentralWidget(page)
        self._set_menus(None)
        self.setWindowTitle("PicoDesk")
        page.setFocus()

    def _set_menus(self, workspace: Workspace | None) -> None:
        commands = WindowCommands(
            self.new_review,
            self.choose_review,
            self.try_sample,
            self.save_copy,
            self.choose_backup,
            self.close_review,
            self.close,
            self.use_theme,
        )
        self.menus = Menus(self, commands, workspace)
        self.setMenuBar(self.menus)

    def new_review(self, to_import: Sequence[Path] = ()) -> None:
        def create(path: Path) -> None:
            if self._create(path, {}) and self.workspace:
                asking = edit_criteria(self.workspace, self.workspace.session, is_new=True)
                if to_import:
                    asking.finished.connect(lambda: self.take_files(to_import))

        choose_target(self, "Where to keep the new review", f"My review{REVIEW_SUFFIX}", create)

    def try_sample(self) -> None:
        path = sample_path()
        is_open = self.open_review(path) if path.exists() else self._create(path, SAMPLE_SETTINGS)
        if is_open and self.workspace and not is_filled((session := self.workspace.session).review):
            session.jobs.on_review(
                "Making the sample", fill_sample, then=lambda _: session.pdfs_copied.emit()
            )

    def _create(self, path: Path, settings: dict) -> bool:
        try:
            Review.create(path, settings=settings).close()
        except UserError as error:
            self.show_failure(error)
            return False
        return self.open_review(path)

    def choose_review(self) -> None:
        choose_file(self, "Open a review", REVIEW_FILES, self.open_review)

    def open_review(self, path: Path) -> bool:
        if self.workspace and self.workspace.session.review.path == path.resolve():
            return True
        try:
            session = Session(path.resolve(), self.preferences)
        except DamagedReview as error:
            offer_backups(self, path, partial(self._restore, path), str(error))
            return False
        except UserError as error:
            tell(self, "This review cannot be opened", str(error))
            return False
        self._end_session()
        session.failed.connect(self.show_failure)
        self.workspace = Workspace(session)
        self.setCentralWidget(self.workspace)
        self._set_menus(self.workspace)
        self.workspace.focus_page()
        # Qt reads [*] in a title as the place for its "modified" mark, unless it is doubled.
        self.setWindowTitle(f"{path.stem.replace('[*]', '[*][*]')} – PicoDesk")
        self.preferences.remember(path)
        if session.review.settings.copy_of:
            ask_for_name(self.workspace, session)
        return True

    def _end_session(self) -> None:
        workspace, self.workspace = self.workspace, None
        if workspace:
            workspace.hide()
            for dialog in workspace.findChildren(QDialog):
                dialog.hide()
            workspace.close_review()
        self.preferences.save()

    def close_review(self) -> None:
        self._end_session()
        self._show_start()

    def take_files(self, paths: Sequence[Path]) -> None:
        if reviews := [path for path in paths if path.suffix.lower() == REVIEW_SUFFIX]:
            self.open_review(reviews[0])
        elif self.workspace:
            if exports := [path for path in paths if not is_pdf_or_folder(path)]:
                Import(self.workspace, self.workspace.session, exports)
            if pdfs := list(filter(is_pdf_or_folder, paths)):
                bring_in(self.workspace, self.workspace.session, pdfs)
        else:
            self.new_review(paths)

    def save_copy(self) -> None:
        if space := self.workspace:
            save_copy(space, space.session, lambda path: space.session.announced.emit(f"Saved {path}"))

    def choose_backup(self) -> None:
        if self.workspace:
            path = self.workspace.session.review.path
            offer_backups(self, path, partial(self._restore, path))

    def _restore(self, path: Path, backup: Backup) -> None:
        self.close_review()
        replaced = restore(backup.path, path)
        if self.open_review(path) and replaced:
            tell(self, "Restored", f"The file that this replaced is kept as {replaced}.")

    def show_failure(self, error: UserError) -> None:
        """One at a time: a fault in painting would otherwise bury the window in dialogs."""
        if self._failure_on_show:
            return
        dialog = self._dialog_for(error)
        self._failure_on_show = True
        dialog.finished.connect(lambda: setattr(self, "_failure_on_show", False))

    def _dialog_for(self, error: UserError) -> Dialog:
        space = self.workspace
        if space and isinstance(error, NotSaved):
            text = f"{error}\n\nA copy holds everything up to this change, and you go on working in the copy."
            elsewhere = partial(save_copy, space, space.session, self.open_review)
            return ask(self, "Not saved", text, "Save a copy elsewhere…", elsewhere)
        if space and isinstance(error, DamagedReview):
            return ask(
                self, "That did not work", str(error), "See this review's backups…", self.choose_backup
            )
        return tell(self, "That did not work", str(error))

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._any_layout)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take_files(_dropped(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.set("layout/window", self.saveGeometry())
        self._end_session()
