"""Kernels run side by side on plain threads, which are safe under forks, threads and notebooks."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

_T = TypeVar("_T")
_R = TypeVar("_R")


class Pool(ThreadPoolExecutor):
    """A thread for each core that this process may use, unless `threads` says otherwise."""

    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads or _cores()
        super().__init__(self.threads, "gistmap")

    def each(self, work: Callable[[_T], _R], items: Iterable[_T]) -> list[_R]:
        """`work(item)` for every item, in order."""
        return list(self.map(work, items))

    def split(self, work: Callable[[slice], _R], n: int) -> list[_R]:
        """`work(part)` for consecutive slices that cover `range(n)`, in order."""
        parts = min(2 * self.threads, n // 2048)
        if parts < 2:
            return [work(slice(0, n))]
        bounds = [n * part // parts for part in range(parts + 1)]
        return self.each(work, (slice(*ends) for ends in pairwise(bounds)))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
