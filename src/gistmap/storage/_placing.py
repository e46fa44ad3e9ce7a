"""Putting a model in its folder: checked, whole or not at all, and once however many runs ask."""

import hashlib
import logging
import shutil
from collections.abc import Callable
from pathlib import Path

from gistmap.errors import ModelError

log = logging.getLogger(__name__)


class FetchError(Exception):
    """One source did not deliver. The message is a short cause, for a `ModelError` to quote."""


def place(
    destination: Path, fetch: Callable[[Path], Path], is_whole: Callable[[Path], bool]
) -> None:
    """Make `destination` a folder that `is_whole`, fetching it if need be.

    `fetch` gets an empty scratch folder and returns the finished model's folder within it.
    Nothing is written, not even a lock, when the model is already there.
    """
    scratch = destination.with_name(f".{destination.name}.partial")
    try:
        if is_whole(destination):
            return

        from filelock import FileLock, Timeout

        destination.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(destination.with_name(f".{destination.name}.lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            log.info("Waiting for another run to fetch %s", destination.name)
            lock.acquire()
        try:
            if not is_whole(destination):
                _fetch_into(destination, fetch, scratch)
        finally:
            lock.release()
    except OSError as error:
        raise ModelError(
            f"Cannot store a model in {destination.parent}: {error.strerror or error}. "
            "Set GISTMAP_MODELS to a folder that you can write to."
        ) from error


def verify(file: Path, sha256: str) -> None:
    """Raise a `FetchError` unless the file has this checksum."""
    with file.open("rb") as stream:
        if hashlib.file_digest(stream, "sha256").hexdigest() != sha256:
            raise FetchError(f"{file.name} has the wrong checksum")


def _fetch_into(destination: Path, fetch: Callable[[Path], Path], scratch: Path) -> None:
    shutil.rmtree(scratch, ignore_errors=True)  # What a killed run left.
    scratch.mkdir()
    try:
        model = fetch(scratch)
        if destination.exists():  # A damaged copy goes only when there is a good one.
            destination.rename(scratch / "damaged")
        model.rename(destination)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
