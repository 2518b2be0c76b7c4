"""The reviewer's highlight terms. Their synonyms follow from another thread, so no page waits for them."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from picodesk.query import Node
from picodesk.review._searching.matching import highlight_terms
from picodesk.review._searching.searching import highlights_with_synonyms
from picodesk.review._searching.synonyms import SYNONYM_SETTINGS

from ._session import Session

SYNONYMS_KEY = "search/synonyms"
# Long enough for the window to have opened first.
_PAUSE_MILLISECONDS = 1000
_SETTINGS = ("include_terms", "exclude_terms", *SYNONYM_SETTINGS)


class _Highlights(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._made_from: object = None
        self._trees: list[Node] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._expand)
        session.indexed.connect(self._pause.start)

    def _wanted(self) -> tuple[object, ...]:
        settings, preferences = self._session.review.settings, self._session.preferences
        return preferences.get(SYNONYMS_KEY, True), *(getattr(settings, name) for name in _SETTINGS)

    def trees(self) -> list[Node]:
        if (wanted := self._wanted()) != self._made_from:
            settings, self._made_from = self._session.review.settings, wanted
            self._trees = [highlight_terms(settings, which) for which in ("include-term", "exclude-term")]
            self._pause.start()
        return self._trees

    def _expand(self) -> None:
        session, wanted = self._session, self._wanted()
        if all(wanted[:1]) and any(wanted[1:3]) and not session.closed:
            job = partial(highlights_with_synonyms, session.review)
            # A term that cannot be looked up, as with too wide a wildcard, is still marked as typed.
            session.counting.ask("highlights", job, partial(self._take, wanted), lambda _: None)

    def _take(self, made_from: object, trees: list[Node]) -> None:
        if made_from == self._made_from and trees != self._trees:
            self._trees = trees
            self._session.configured.emit()


def highlight_trees(session: Session) -> list[Node]:
    """The terms for including, and those for excluding."""
    return (session.findChild(_Highlights) or _Highlights(session)).trees()
