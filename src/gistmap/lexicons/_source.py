"""From what a user types, such as `yso.rdf:fi`, to a file's bytes and its options."""

import gzip
import io
import os
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gistmap.errors import InputError
from gistmap.records import StrPath

WORDNET = "wordnet"
ZIP = b"PK\x03\x04"

_GZIP = b"\x1f\x8b"
_LARGEST = 2**30
_MOST_EXPANSION = 100  # Real lexicons stay far below it.
_ALWAYS_FINE = 2**24  # A small file may expand as it likes.
_CHUNK = 2**20


@dataclass(frozen=True, slots=True)
class Source:
    path: Path | None
    """None for the built-in WordNet."""
    options: tuple[str, ...] = ()


def parse_source(source: StrPath) -> Source:
    whole = os.fspath(source)
    head, _, tail = whole.rpartition(":")
    options = tuple(filter(None, map(str.strip, tail.split(","))))
    for name, given in (whole, ()), (head, options):
        if _is_file(name):
            return Source(Path(name), given)
        if name.casefold() == WORDNET:
            return Source(None, given)
    return Source(Path(whole))


def read_bytes(path: Path) -> bytes:
    """A file's content, unpacked if it is gzip."""
    try:
        if path.stat().st_size > _LARGEST:
            raise _too_large(path)
        data = path.read_bytes()
    except FileNotFoundError as error:
        raise InputError(f"{path}: no such file; name a lexicon's file or {WORDNET!r}.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    packed = len(data)
    if data.startswith(_GZIP):
        data = _gunzip(data, path)
    if data.startswith(ZIP):
        # Damage is for the workbook's reader to report.
        with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):
            members = zipfile.ZipFile(io.BytesIO(data)).infolist()
            _check_growth(packed, sum(member.file_size for member in members), path)
    return data


def _is_file(name: str) -> bool:
    """True of a pipe too. Unlike Path's methods, these accept a name that no file could have."""
    return os.path.exists(name) and not os.path.isdir(name)  # noqa: PTH110, PTH112


def _gunzip(data: bytes, path: Path) -> bytes:
    unpacked = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            while chunk := stream.read(_CHUNK):
                unpacked.write(chunk)
                _check_growth(len(data), unpacked.tell(), path)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: damaged or cut short ({error}); fetch it again.") from error
    return unpacked.getvalue()


def _check_growth(packed: int, unpacked: int, path: Path) -> None:
    if unpacked > _LARGEST:
        raise _too_large(path)
    if unpacked > max(_ALWAYS_FINE, _MOST_EXPANSION * packed):
        raise InputError(
            f"{path}: expands over {_MOST_EXPANSION} times; if you trust it, give it as plain text."
        )


def _too_large(path: Path) -> InputError:
    return InputError(f"{path}: holds over {_LARGEST >> 30} GiB; use a smaller part of it.")
