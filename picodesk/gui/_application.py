"""What is set up once for the whole process."""

import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from picodesk import __version__
from picodesk.domain import RESOURCES
from picodesk.review import as_user_error

from ._kit.dialog import REVIEW_SUFFIX
from ._kit.threads import collect_garbage_on_this_thread
from ._window import Window

# Python's default of 5 ms is waited out again after every query, whenever another thread is busy.
_SWITCH_SECONDS = 0.0005


def is_launcher(path: Path) -> bool:
    """macOS also hands over each path on the command line, the script that started PicoDesk among them."""
    arguments = {Path(argument).resolve() for argument in (*sys.orig_argv, *sys.argv)}
    return path.suffix.lower() != REVIEW_SUFFIX and path.resolve() in arguments


class Application(QApplication):
    def __init__(self, review: Path | None) -> None:
        super().__init__(["PicoDesk"])
        self.setApplicationName("PicoDesk")
        self.setApplicationVersion(__version__)
        self.setDesktopFileName("picodesk")
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "picodesk.png")))
        sys.setswitchinterval(_SWITCH_SECONDS)
        collect_garbage_on_this_thread(self)
        self.window = Window()
        sys.excepthook = self._report
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.exit())
        self.aboutToQuit.connect(self.window.close)
        if review:
            self.window.open_review(review)
        self.window.show()

    def _report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        self.window.show_failure(as_user_error(error, "The last action"))

    def event(self, event: QEvent) -> bool:
        # This is how macOS hands over a file that was double-clicked.
        if isinstance(event, QFileOpenEvent) and event.file() and not is_launcher(Path(event.file())):
            self.window.take_files([Path(event.file())])
        return super().event(event)
