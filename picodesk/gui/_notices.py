"""The strip above the pages, for what the reviewer should know but need not stop for."""

from picodesk.review import TaggingStep, path_key
from picodesk.review._state.synced_folder import syncing_service

from ._kit.widgets import Offer
from ._session import Session


class Notices(Offer):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        session.troubled.connect(self._show_trouble)
        session.tagged.connect(self._show_taggers)

    def _show_trouble(self, trouble: tuple[str, str]) -> None:
        what, message = trouble
        self.say(
            f"{what} has stopped. {message} You can go on screening and exporting.", "Dismiss", self.hide
        )

    def _show_taggers(self, step: TaggingStep) -> None:
        if step.notices:
            self.say(" ".join(step.notices), "Dismiss", self.hide)

    def warn_of_syncing(self) -> None:
        path, preferences = self._session.review.path, self._session.preferences
        key = f"knows of syncing/{path_key(path)}"

        def dismiss() -> None:
            preferences.set(key, True)
            self.hide()

        if (service := syncing_service(path)) and not preferences.get(key, False):
            self.say(
                f"This review is in a folder that {service} syncs. Open it on one computer at a time: "
                "close it and let it sync before you open it on another, or decisions can be lost. "
                "To screen with a colleague, use Review ▸ Save a blind copy.",
                "I understand",
                dismiss,
            )
