"""The PRISMA diagram as it stands, as the report would draw it."""

from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QHideEvent, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from picodesk.review import Review
from picodesk.review._handing_in.reporting import drawn_diagram

from .._dialogs.exporting import report
from .._kit.widgets import button, column, row
from .._session import Session
from .view import StudyView

_MARGIN = 12


class _Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("PRISMA flow diagram")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.image = QImage()

    def hideEvent(self, event: QHideEvent) -> None:
        # By the time it is shown again, its numbers may be wrong.
        self.image = QImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image.isNull():
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Drawing the diagram…")
                return
            # It is a printed page, whatever the theme.
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
            place = QRect(
                room.topLeft(), self.image.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
            )
            place.moveCenter(room.center())
            pixels = place.size() * self.devicePixelRatioF()
            painter.drawImage(
                place, self.image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
            )


class DiagramView(StudyView[tuple[QImage, str]]):
    heading = "PRISMA diagram"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.picture = _Picture()
        save = button("Save it, or the whole report…", partial(report, self, session), "primary")
        self.setLayout(column((self.picture, 1), row(save, button("Copy the picture", self._copy), None)))
        self.setFocusProxy(save)

    @staticmethod
    def read(review: Review) -> tuple[QImage, str]:
        png, words = drawn_diagram(review)
        return QImage.fromData(png), words

    def about(self) -> str:
        return "As your decisions stand now. Name your searches under File > Sources."

    def fill(self, content: tuple[QImage, str]) -> bool:
        self.picture.image, words = content
        self.picture.setAccessibleDescription(words)
        self.picture.update()
        return True

    def _copy(self) -> None:
        if not self.picture.image.isNull():
            QGuiApplication.clipboard().setImage(self.picture.image)
            self.session.announced.emit("Copied the diagram.")
