"""Keeps PDFium in child processes, so that a file that crashes or hangs it costs only that file.

These are plain subprocesses because `multiprocessing` cannot start one from a daemonic worker.
"""

import atexit
import json
import os
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any

from gistmap.errors import GistmapError
from gistmap.reading._unreadable import Unreadable

PATIENCE = 30.0
"""Seconds for one page. A page of a book takes milliseconds."""

_STARTUP = 120.0
_PACE = 1.0
"""Seconds that each page earns back, so that many slow pages cannot add up to hours."""

_COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("worker.py")))
_FAILURES = {
    "password": "password. Open it with its password and save a copy without one",
    "damaged": "damaged. Download or export it again",
    "too large": "too large. Split it into smaller files",
    "crashed": "damaged, or too large for memory: it crashed the PDF reader. Export it again",
    "hung": "damaged, or too intricate: the PDF reader got stuck on it. Export it again",
}


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Threads of a numerical library, should one be imported, would eat the memory limit.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"},
        )
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()
        if self.receive(_STARTUP) != "ready":
            self.stop()
            raise GistmapError("The PDF reader did not start. Reinstall pypdfium2.")

    def _listen(self) -> None:
        """A thread, because a pipe cannot be read with a timeout on every platform."""
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                self._answers.put(line)
        self._answers.put(b"")

    def send(self, data: bytes) -> None:
        assert self.process.stdin
        with suppress(OSError):  # If it died, `receive` says so.
            self.process.stdin.write(len(data).to_bytes(8))
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def receive(self, seconds: float) -> Any:
        try:
            return json.loads(self._answers.get(timeout=max(seconds, 0)))
        except Empty:
            return "hung"
        except ValueError:
            return "crashed"

    def stop(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()


_idle: deque[_Worker] = deque()
"""A thread takes a worker out for as long as it uses it. A deque needs no lock for that."""


def scan(data: bytes) -> Iterator[dict[str, Any]]:
    """Each page as `worker.read_page` describes it, while the worker goes on to the next."""
    worker, answer = _hire(), None
    try:
        worker.send(data)
        deadline = monotonic() + 2 * PATIENCE
        while isinstance(answer := worker.receive(min(PATIENCE, deadline - monotonic())), dict):
            deadline += _PACE
            yield answer
    finally:
        if answer in ("done", "password", "damaged"):
            _idle.append(worker)
        else:
            worker.stop()
    if answer != "done":
        raise Unreadable(_FAILURES[answer])


def _hire() -> _Worker:
    with suppress(IndexError):
        while (worker := _idle.pop()).process.poll() is not None:
            worker.stop()
        return worker
    return _Worker()


@atexit.register
def _dismiss() -> None:
    while _idle:
        _idle.pop().stop()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)  # A copy must not talk to our workers.
