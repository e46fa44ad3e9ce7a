"""Finds the files under some paths."""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from gistmap.errors import InputError
from gistmap.records import StrPath
from gistmap.support.signature import is_own_output

log = logging.getLogger(__name__)

STANDARD_INPUT = Path("-")
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")


def find_files(paths: Iterable[StrPath]) -> list[Path]:
    """The files named and those in the folders named, once each and sorted."""
    files: dict[str, Path] = {}
    for path in map(Path, paths):
        if path != STANDARD_INPUT and not os.path.exists(path):  # noqa: PTH110 (it never raises)
            raise InputError(f"{path}: no such file or folder. Check the path.")
        found = list(_walk(path)) if path.is_dir() else [path]
        if not found:
            raise InputError(f"{path}: the folder is empty. Name one with documents in it.")
        for file in found:
            real = os.path.realpath(file)
            files[real] = min(files.get(real, file), file)
    return sorted(files.values())


def is_clutter(name: str) -> bool:
    """Whether a file or folder is hidden, or is an editor's lock or backup."""
    return name.startswith((".", "~$")) or name.endswith(("~", ".lock")) or name in _CLUTTER


def _walk(folder: Path) -> Iterator[Path]:
    """Follows links, but never into a folder that it has seen or that holds this one."""
    unreadable: list[OSError] = []
    seen = {Path(os.path.realpath(folder)), *Path(os.path.realpath(folder)).parents}
    for parent, folders, names in os.walk(folder, onerror=unreadable.append, followlinks=True):
        for name in sorted(folders):
            real = Path(os.path.realpath(Path(parent, name)))
            # A browser saves a page's scripts and pictures in a folder beside it.
            assets = name.endswith("_files") and {name[:-6] + ".html", name[:-6] + ".htm"} & {
                *names
            }
            if is_clutter(name) or assets or real in seen:
                folders.remove(name)
            else:
                seen.add(real)
        folders.sort()
        paths = (Path(parent, name) for name in names if not is_clutter(name))
        yield from (path for path in paths if not is_own_output(path))
    yield from (Path(error.filename) for error in unreadable)
