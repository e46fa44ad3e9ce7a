"""Runs tasks on Dask distributed, which itself does again what a lost worker had begun."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from gistmap.errors import GistmapError, ModelError
from gistmap.support.extras import missing_extra
from gistmap.work._versions import code_version
from gistmap.work._workers import Job, in_order

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 10
"""Seconds that a scheduler has to answer."""

_AHEAD = 512


class Cluster:
    """`scheduler` is an address, or a Dask client, which is then left open."""

    def __init__(self, scheduler: Any) -> None:
        self._own = isinstance(scheduler, str)
        self._client = _connect(scheduler) if self._own else scheduler
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def run(self, task: Callable[..., T], jobs: Iterable[Job], shares: int) -> Iterator[T]:
        submit = partial(self._client.submit, pure=False)
        try:
            yield from in_order(submit, task, iter(jobs), deque(), _AHEAD)
        except GistmapError:
            raise
        except Exception as error:  # Dask's errors share no narrower base.
            raise GistmapError(f"The cluster failed ({_cause(error)}). See its logs.") from error

    def close(self) -> None:
        if self._own:
            self._client.close()

    def _check_workers(self) -> None:
        """Those that join later are checked by each task."""
        try:
            versions = self._client.run(code_version)
        except Exception as error:
            raise ModelError(
                f"A worker cannot run gistmap ({_cause(error)}). Install the same everywhere."
            ) from error
        for address, found in versions.items():
            if found != code_version():
                raise ModelError(
                    f"The worker {address} has another version of gistmap. "
                    "Install the same everywhere."
                )
        if not versions:
            log.info("Waiting for the cluster's first worker.")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("dask", "A cluster") from None
    try:
        return Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise GistmapError(
            f"No scheduler answers at {address}. Check the address, or start one."
        ) from error


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__
