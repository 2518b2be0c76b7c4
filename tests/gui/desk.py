"""Drives the window as a user does: by keys, clicks and dialogs."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QWidget

from picodesk.review import Review

# Workers start slowly on a busy machine. Only a failing test waits this long.
PATIENCE = 400_000


def texts(widget):
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def field(widget, name):
    return next(w for w in widget.findChildren(QWidget) if w.accessibleName() == name and w.isVisible())


def click(widget, text):
    QApplication.processEvents()
    buttons = widget.findChildren(QAbstractButton)
    button = next(b for b in buttons if b.text().startswith(text) and b.isVisible())
    assert button.isEnabled()
    button.click()


def choose(box, text):
    box.setCurrentIndex(next(at for at in range(box.count()) if box.itemText(at).startswith(text)))
    box.activated.emit(box.currentIndex())


class Desk:
    def __init__(self, window, qtbot):
        self.window, self._qtbot = window, qtbot

    @property
    def space(self):
        return self.window.workspace

    @property
    def browser(self):
        return self.space.browser

    @property
    def review(self):
        return self.space.session.review

    @property
    def lists(self):
        return self.space.screening.lists

    @property
    def reading(self):
        return self.space.screening.reading

    @property
    def open_id(self):
        return self.browser.record.id

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def open(self, path):
        assert self.window.open_review(path)
        self.settle()

    def settle(self):
        session = self.space.session
        self.until(lambda: not session.jobs.doing and not session.lookups.is_busy(self.browser.request_key))

    def on_disk(self, ref_id):
        with Review(self.review.path) as other:
            return other.record(ref_id)

    def press(self, *keys):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        for key in keys:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))

    def action(self, text):
        actions = self.window.menus.findChildren(QAction)
        return next(a for a in actions if a.text().replace("&", "").startswith(text) and not a.menu())

    def menu(self, text):
        action = self.action(text)
        action.parent().aboutToShow.emit()
        action.trigger()

    def dialog(self, title):
        self.until(lambda: (d := QApplication.activeModalWidget()) and d.windowTitle().startswith(title))
        return QApplication.activeModalWidget()

    def pick(self, path):
        self.until(lambda: isinstance(QApplication.activeModalWidget(), QFileDialog))
        dialog = QApplication.activeModalWidget()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def save_as(self, path):
        self.pick(path)
        self.until(lambda: path.name in self.space.status.message.toolTip())

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        self.window.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))

    def import_files(self, *paths):
        self.drop(*paths)
        click(self.dialog("Import references"), "Import")
        dialog = self.dialog("Imported")
        report = texts(dialog)
        dialog.reject()
        self.settle()
        return report

    def search(self, query):
        self.press("Ctrl+F")
        QTest.keyClicks(self.lists.search, query)
        self.press("Return")
        self.settle()

    def show_list(self, key):
        sidebar = self.space.screening.sidebar
        sidebar.setCurrentItem(sidebar.items_by_key[key])
        self.settle()

    def page(self, name):
        self.menu(name)
        return self.space.pages[name]
