"""Keeps Python's cycle collector from walking millions of records that hold no cycle."""

import atexit
import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


@contextmanager
def collector_paused() -> Iterator[None]:
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def collect_seldom() -> None:
    """For a process of our own. At Python's pace, collecting is a quarter of a cached run."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # The last collection would free what the exit frees anyway.


def collecting_once(task: Callable[..., T], *arguments: Any) -> T:
    """For a worker: collects after the task, and never again walks what survived, its model."""
    with collector_paused():
        result = task(*arguments)
    gc.collect()
    gc.freeze()
    return result
