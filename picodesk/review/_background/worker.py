"""Until the jobs import it from its own package."""

from .._workers.worker import Worker as Worker
