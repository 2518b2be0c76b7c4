"""The review file: schema, migrations, backups and the full-text index. All SQL lives here."""

from ._backups import Backup, back_up, backups_of
from ._connection import PATIENCE_SECONDS, path_key
from ._derived import Scores
from ._errors import DamagedReview, NotSaved
from ._file import ReviewFile, replacing_review
from ._index import INDEX_VERSION
from ._library import NOTE as NOTE
from ._library import TAG as TAG
from ._library import Annotation, NewReference, Outline, Source
from ._log import SKIP as SKIP
from ._log import SOUGHT_IN_COPY as SOUGHT_IN_COPY
from ._log import WITHDRAWN as WITHDRAWN
from ._log import Action, Link, Logged, Route, now
from ._log import Event as Event
from ._ranked import Ranked as Ranked
from ._restoring import restore

__all__ = [
    "INDEX_VERSION",
    "PATIENCE_SECONDS",
    "Action",
    "Annotation",
    "Backup",
    "DamagedReview",
    "Link",
    "Logged",
    "NewReference",
    "NotSaved",
    "Outline",
    "ReviewFile",
    "Route",
    "Scores",
    "Source",
    "back_up",
    "backups_of",
    "now",
    "path_key",
    "replacing_review",
    "restore",
]
