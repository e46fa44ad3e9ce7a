"""Runs tasks here or in worker processes, and gives their results in order."""

import logging
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from gistmap.errors import GistmapError
from gistmap.support.memory import collecting_once

log = logging.getLogger(__name__)

T = TypeVar("T")
Job = tuple[Any, ...]

_RETRIES = 2
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# Or glibc hands each of the parser's arrays back to the system, and faults the next one in.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(128 << 20), "MALLOC_MMAP_THRESHOLD_": str(32 << 20)}
_IDLE_SECONDS = 30  # Also how long a worker outlives a parent that was killed.


class Processes:
    """Worker processes that start when first needed. They need no fork and no `__main__` guard."""

    def __init__(self, count: int | None) -> None:
        self._count = count
        self._pool: Any = None
        self._started = 0

    def run(self, task: Callable[..., T], jobs: Iterable[Job], shares: int) -> Iterator[T]:
        """`shares` is how many workers the jobs are worth starting."""
        count = min(shares, self._count or _cores()) if shares > 1 else 1
        if count == 1:
            yield from (task(*job) for job in jobs)
            return
        waiting, pending, retries = iter(jobs), deque[Job](), 0
        while True:
            try:
                submit = partial(self._start(count).submit, collecting_once)
                yield from in_order(submit, task, waiting, pending, 3 * count)
                return
            except BrokenExecutor as error:
                self.close()
                if (retries := retries + 1) > _RETRIES:
                    raise GistmapError(
                        "Workers keep dying, perhaps for lack of memory. Try fewer with --workers."
                    ) from error
                log.warning("A worker died. Its work is being done again.")

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
            self._pool = None

    def _start(self, count: int) -> Any:
        from joblib.externals.loky import ProcessPoolExecutor

        if self._pool is None or self._started < count:
            self.close()
            # It replaces a worker that has grown, as one that loads spaCy after reading has.
            warnings.filterwarnings("ignore", "A worker stopped while some jobs")
            environment = _ONE_THREAD | _KEEP_MEMORY
            self._pool = ProcessPoolExecutor(count, timeout=_IDLE_SECONDS, env=environment)
            self._started = count
        return self._pool


def _cores() -> int:
    from joblib import cpu_count  # It heeds a container's quota.

    return int(cpu_count())


def in_order(
    submit: Callable[..., Any],
    task: Callable[..., T],
    waiting: Iterator[Job],
    pending: deque[Job],
    ahead: int,
) -> Iterator[T]:
    """Keeps `ahead` jobs submitted. If it fails, `pending` holds those taken and not yet done."""
    futures: deque[Any] = deque()
    while True:
        pending.extend(islice(waiting, max(ahead - len(pending), 0)))
        futures.extend([submit(task, *job) for job in islice(pending, len(futures), None)])
        if not futures:
            return
        result = futures.popleft().result()
        pending.popleft()
        yield result
