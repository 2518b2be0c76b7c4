"""What the views of the Studies page share."""

from typing import Generic, TypeVar

from PySide6.QtWidgets import QFrame

from picodesk.review import Review

from .._session import Session

Content = TypeVar("Content")


class StudyView(QFrame, Generic[Content]):
    heading: str
    # The heading and the advice to show in its place while it has nothing.
    when_empty = "", ""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    @staticmethod
    def read(review: Review) -> Content:
        """Off the window's thread."""
        raise NotImplementedError

    def fill(self, content: Content) -> bool:
        """Returns whether there is anything to show."""
        raise NotImplementedError

    def about(self) -> str:
        raise NotImplementedError
