"""Fetching a wheel and unzipping it. Nothing in it is installed or run."""

import shutil
import zlib
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile

from gistmap.storage._placing import FetchError, verify

TIMEOUT_SECONDS = 30  # Of silence, not for the whole download.


def unpack_wheel(url: str, sha256: str | None, folder: Path) -> None:
    """Unzip the wheel at `url` into the new `folder`, checking its checksum if one is known."""
    folder.mkdir()
    wheel = folder / url.rpartition("/")[2]
    _download(url, wheel)
    if sha256:
        verify(wheel, sha256)
    _unzip(wheel, folder)
    wheel.unlink()


def _download(url: str, file: Path) -> None:
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response, file.open("wb") as stream:
            shutil.copyfileobj(response, stream)
            if response.length:  # Bytes promised and not sent; a read in blocks does not raise.
                raise FetchError("the download was cut short")
    except HTTPError as error:
        error.close()
        raise FetchError(f"the server answered {error.code}") from error
    except URLError as error:
        raise FetchError(f"the server is out of reach: {error.reason}") from error
    except (OSError, HTTPException) as error:
        raise FetchError(f"the download failed: {error}") from error


def _unzip(wheel: Path, folder: Path) -> None:
    try:
        with ZipFile(wheel) as archive:
            if any(map(_escapes, archive.namelist())):
                raise FetchError(f"{wheel.name} holds an unsafe path")
            archive.extractall(folder)
    except (BadZipFile, zlib.error) as error:
        raise FetchError(f"{wheel.name} is damaged") from error


def _escapes(member: str) -> bool:
    path = PureWindowsPath(member)  # It knows both separators, and drives.
    return bool(path.anchor) or ".." in path.parts
