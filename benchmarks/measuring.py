"""What the benchmarks share: timing a call, measuring a whole process, printing a table."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

T = TypeVar("T")

# A child's peak starts at its parent's size, so a small process stands between the two.
_LAUNCHER = """
import contextlib, psutil, resource, subprocess, sys, threading, time
limit, *command = sys.argv[1:]
together = [0]
def watch():
    while True:
        time.sleep(0.5)
        with contextlib.suppress(psutil.Error):
            family = psutil.Process().children(recursive=True)
            together.append(sum(process.memory_info().rss for process in family))
threading.Thread(target=watch, daemon=True).start()
start, status, finished = time.perf_counter(), 0, 1
try:
    status = subprocess.call(command, stdout=subprocess.DEVNULL, timeout=float(limit) or None)
except subprocess.TimeoutExpired:
    finished = 0
unit = 1 if sys.platform == "darwin" else 1024
alone = unit * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - start, max(alone, *together), finished)
sys.exit(status)
"""


class Cost(NamedTuple):
    """A process's wall time, start-up included, and its peak memory with its workers'."""

    seconds: float
    gigabytes: float
    finished: bool


def timed(call: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The shortest wall time of `repeats` calls, in seconds, and the last result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    return min(times), result


def run_process(*command: object, limit: float | None = None) -> Cost:
    """Run `command` for at most `limit` seconds. Its messages show only if it fails. Unix only."""
    words = [str(word) for word in command]
    launch = [sys.executable, "-c", _LAUNCHER, str(limit or 0), *words]
    done = subprocess.run(launch, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(words)} failed:\n{done.stderr}")
    seconds, peak, finished = map(float, done.stdout.split())
    return Cost(seconds, peak / 1e9, bool(finished))


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Table:
    """A Markdown table that prints each row as it comes. Pad a heading to widen its column."""

    def __init__(self, *headings: str) -> None:
        self._widths = [len(heading) for heading in headings]
        print()
        self.row(*headings)
        self.row(*("-" * width for width in self._widths))

    def row(self, *cells: object) -> None:
        """Print one cell for each heading."""
        padded = (str(cell).ljust(width) for cell, width in zip(cells, self._widths, strict=True))
        print(f"| {' | '.join(padded)} |", flush=True)
