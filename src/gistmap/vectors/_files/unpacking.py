"""From a path to a stream of plain bytes, through zip and gzip."""

import gzip
import logging
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader
from pathlib import Path, PurePosixPath
from typing import IO, cast
from zipfile import BadZipFile, ZipFile

from gistmap.errors import InputError

log = logging.getLogger(__name__)

_ZIP, _GZIP = (b"PK\x03\x04", b"PK\x05\x06"), b"\x1f\x8b"
_PAPERWORK = re.compile(r"\.|(readme|licen[cs]e|copying|notice)\b|.*\.(json|md|pdf|html|xml)$")
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, BadZipFile)


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[IO[bytes], str]]:
    """Yield the stream and its name. `glove.zip/50d.txt` names one member of an archive.

    A failure to read, the block's included, becomes an `InputError`.
    """
    name = str(path)
    try:
        with ExitStack() as stack:
            outer = next((parent for parent in path.parents if parent.is_file()), path)
            stream: IO[bytes] = stack.enter_context(outer.open("rb"))
            if _starts(stream, _ZIP):
                wanted = None if outer == path else path.relative_to(outer).as_posix()
                stream, member = _open_member(stream, outer, wanted)
                stack.enter_context(stream)
                name = f"{outer}/{member}"
            elif outer != path:
                raise InputError(f"Cannot read {path}: {outer} is not a folder or a zip archive.")
            if _starts(stream, _GZIP):
                stream = cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=stream)))
            yield stream, name
    except _DAMAGE as error:
        raise InputError(
            f"{name}: the archive is cut short or damaged ({error}); fetch it again."
        ) from error
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}.") from error


def _starts(stream: IO[bytes], magic: bytes | tuple[bytes, ...]) -> bool:
    return cast(BufferedReader, stream).peek(4).startswith(magic)  # A pipe cannot seek.


def _open_member(stream: IO[bytes], path: Path, wanted: str | None) -> tuple[IO[bytes], str]:
    try:
        archive = ZipFile(stream)
        member = _choose(archive.namelist(), path, wanted)
        return archive.open(member), member
    except (RuntimeError, ValueError) as error:  # A password, or a method that Python lacks.
        raise InputError(f"{path}: cannot be unpacked ({error}); unzip it first.") from error


def _choose(members: list[str], path: Path, wanted: str | None) -> str:
    if wanted is not None and wanted in members:
        return wanted
    tables = [
        member
        for member in members
        if not member.endswith("/") and not _PAPERWORK.match(PurePosixPath(member).name.lower())
    ]
    if not tables:
        raise InputError(f"{path}: holds no vectors; check that it is the right file.")
    if wanted is not None:
        raise InputError(f"{path}: holds no {wanted}; choose from {', '.join(tables[:10])}.")
    first, *others = tables
    if others:
        advice = f"it also holds {', '.join(others[:10])}: choose one as in {path}/{others[0]}"
        log.warning("Reading %s from %s; %s", first, path, advice)
    else:
        log.info("Reading %s from %s", first, path)
    return first
