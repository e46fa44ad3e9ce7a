"""Digests of all that makes a result, which name cache shelves and vouch for remote workers."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_READERS = ("charset-normalizer", "lxml", "markdown-it-py", "openpyxl", "pypdfium2", "wordfreq")


@cache
def code_version() -> str:
    """Of gistmap's source, so that no one need remember to change a number."""
    files = (path for ending in ("py", "json") for path in _PACKAGE.rglob(f"*.{ending}"))
    ordered = sorted(files, key=Path.as_posix)
    return _digest(path.read_bytes().replace(b"\r\n", b"\n") for path in ordered)


@cache
def reading_version() -> str:
    return _digest([code_version().encode(), *(version(name).encode() for name in _READERS)])


@cache
def parser_version(folder: Path) -> str:
    files = sorted([folder / "config.cfg", *folder.glob("*/model")], key=Path.as_posix)
    libraries = (version(name).encode() for name in ("spacy", "wordfreq"))
    return _digest([code_version().encode(), *libraries, *map(Path.read_bytes, files)])


def _digest(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()[:16]
