"""Writing a file so that it appears whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gistmap.errors import OutputError
from gistmap.records import StrPath


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield an empty file that takes the place of `path` if the block succeeds.

    The file has the target's ending, for writers that go by it. An existing target keeps its
    mode, and a symbolic link keeps pointing where it did. Any `OSError`, the block's included,
    becomes an `OutputError`.
    """
    check_writable(path)
    target = _follow(path)
    draft = target.with_name(f".gistmap-{secrets.token_hex(8)}{Path(path).suffix}")
    try:
        draft.touch(exist_ok=False)  # Not mkstemp, which ignores the umask.
        yield draft
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def check_writable(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Raise an `OutputError` now, before slow work, if `path` cannot or must not be written."""
    try:
        obstacle = _obstacle(_follow(path), inputs)
    except OSError as error:
        obstacle = error.strerror or str(error)
    if obstacle:
        raise OutputError(f"Cannot write {path}: {obstacle}.")


def _obstacle(target: Path, inputs: Iterable[StrPath]) -> str | None:
    folder = target.parent
    if not folder.is_dir():
        return f"there is no folder {folder}; create it first"
    if target.is_symlink():
        return "it is a symbolic link that leads back to itself"
    if target.is_dir():
        return "it is a folder; name a file"
    if target.exists():
        if not target.is_file():
            return "it is not an ordinary file; choose another name"
        if any(Path(source).exists() and target.samefile(source) for source in inputs):
            return "it is one of the inputs; choose another name"
        if not os.access(target, os.W_OK):
            return "it is read-only; choose another name"
    if not os.access(folder, os.W_OK | os.X_OK):
        return f"no permission to write in {folder}; choose another folder"
    return None


def _follow(path: StrPath) -> Path:
    # Path.resolve raises RuntimeError on a loop of links before Python 3.13.
    return Path(os.path.realpath(path))
