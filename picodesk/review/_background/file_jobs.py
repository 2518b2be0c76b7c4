"""The jobs that look after the review's file."""

from picodesk.store import back_up, backups_of

from .jobs import Context, Job
from .news import News

_WATCH_SECONDS = 0.5
_FIRST_BACKUP_SECONDS = 30
_BACKUP_SECONDS = 600


class WatchJob(Job):
    """Reads what workers and other programs have done."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.request(_WATCH_SECONDS)

    def run(self) -> None:
        self.request(_WATCH_SECONDS)
        if self.review.is_behind():
            self.sync()

    def sync(self) -> None:
        self.review.sync()
        self.context.tell(News.SYNCED, None)


class BackupJob(Job):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.request(_FIRST_BACKUP_SECONDS)

    def run(self) -> None:
        self.request(_BACKUP_SECONDS)
        path = self.review.path
        newest = next(iter(backups_of(path)), None)
        if self.review.ledger.outlines and (not newest or newest.time.timestamp() < path.stat().st_mtime):
            back_up(path)
