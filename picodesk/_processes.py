"""What every worker process needs."""

import multiprocessing
import os
import threading


def exit_with_parent() -> None:
    """A parent that is killed cannot stop its workers, which would otherwise wait for it for ever."""
    if parent := multiprocessing.parent_process():

        def wait() -> None:
            parent.join()
            os._exit(0)

        threading.Thread(target=wait, daemon=True).start()
