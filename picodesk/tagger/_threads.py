"""Batches side by side on a CPU's cores."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import torch

Job = TypeVar("Job")
Result = TypeVar("Result")

# Python's share of a batch runs in one thread at a time, so more threads would only queue for it.
_MOST_THREADS = 4


def map_in_threads(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Results in order. Each batch has one thread: an LSTM's threads wait for each other at every word,
    which takes several times as long when another program wants a core."""
    threads = torch.get_num_threads()
    try:
        with ThreadPoolExecutor(min(threads, _MOST_THREADS), "tagger", torch.set_num_threads, (1,)) as pool:
            yield from pool.map(work, jobs)
    finally:
        # A pool thread's setting is also the default for threads to come.
        torch.set_num_threads(threads)
