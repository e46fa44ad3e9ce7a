"""Standard error: notes and warnings always, progress bars on a terminal only."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console

from gistmap.progress import Progress, silent

_console = Console(stderr=True)


def say(message: str) -> None:
    """One line, as it is: a file's name is not markup."""
    _console.print(message, markup=False, highlight=False, emoji=False, soft_wrap=True)


def show_notes() -> None:
    """Send what the library logs to standard error."""
    logger = logging.getLogger("gistmap")
    logger.handlers = [_Notes()]
    logger.setLevel(logging.INFO)
    logger.propagate = False


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for the current stage, which vanishes at the end."""
    if not _console.file.isatty():
        yield silent
        return
    with rich.progress.Progress(console=_console, transient=True, redirect_stdout=False) as bars:
        task, current = bars.add_task("Starting", total=None), ""

        def update(stage: str, done: int, total: int) -> None:
            nonlocal task, current
            if stage != current:
                bars.remove_task(task)
                task, current = bars.add_task(stage, total=total or None), stage
            bars.update(task, completed=done, total=total or None)

        yield update


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())
