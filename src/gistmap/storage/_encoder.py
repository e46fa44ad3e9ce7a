"""Finding a phrase encoder: a tokenizer and an ONNX model, from a folder or Hugging Face."""

import logging
import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from gistmap.errors import ModelError
from gistmap.records import StrPath
from gistmap.storage._folders import models_folder
from gistmap.storage._placing import FetchError, place, verify

log = logging.getLogger(__name__)

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
TOKENIZER = "tokenizer.json"
NESTED_MODEL = "onnx/model.onnx"
FLAT_MODEL = "model.onnx"

_HUB_NAME = re.compile(r"\w[\w.-]{0,95}/\w[\w.-]{0,95}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Release:
    """One state of a repository on the hub, with its files' SHA-256 where we know them."""

    name: str
    revision: str = "main"
    checksums: Mapping[str, str] = field(default_factory=dict)

    @property
    def folder_name(self) -> str:
        return f"{self.name.replace('/', '--')}-{self.revision[:8]}"


PINNED = {
    DEFAULT_ENCODER: Release(
        DEFAULT_ENCODER,
        revision="751bff37182d3f1213fa05d7196b954e230abad9",
        checksums={
            TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
            NESTED_MODEL: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
        },
    ),
}
ENCODER_VERSION = PINNED[DEFAULT_ENCODER].folder_name


def find_encoder(name_or_folder: StrPath = DEFAULT_ENCODER) -> Path:
    """Return a folder with `tokenizer.json` and either `onnx/model.onnx` or `model.onnx`.

    A name on Hugging Face is fetched once and never refreshed, so that maps stay repeatable.
    """
    name = os.fspath(name_or_folder)
    if _holds_encoder(Path(name)):
        return Path(name)
    if not _HUB_NAME.fullmatch(name) or Path(name).exists():
        raise ModelError(
            f"Cannot find the encoder {name}: give a name on Hugging Face, such as "
            f"{DEFAULT_ENCODER}, or a folder with {TOKENIZER} and {FLAT_MODEL} in it."
        )

    release = PINNED.get(name, Release(name))
    home = models_folder() / release.folder_name
    try:
        place(home, partial(_fetch, release), is_whole=_holds_encoder)
    except FetchError as error:
        raise ModelError(
            f"Cannot fetch the encoder {name} ({error}). Download {TOKENIZER} and {NESTED_MODEL} "
            f"from https://huggingface.co/{name}/tree/{release.revision} into {home}"
        ) from error
    return home


def _holds_encoder(folder: Path) -> bool:
    try:
        has_model = (folder / NESTED_MODEL).is_file() or (folder / FLAT_MODEL).is_file()
        return has_model and (folder / TOKENIZER).is_file()
    except OSError:  # A folder that we cannot read holds nothing for us.
        return False


def _fetch(release: Release, scratch: Path) -> Path:
    log.info("Fetching the encoder %s from Hugging Face", release.name)
    folder = scratch / "model"
    _download_any(release, (TOKENIZER,), folder)
    _download_any(release, (NESTED_MODEL, FLAT_MODEL), folder)
    shutil.rmtree(folder / ".cache", ignore_errors=True)  # The hub client's bookkeeping.
    return folder


def _download_any(release: Release, files: tuple[str, ...], folder: Path) -> None:
    """Download the first of `files` that the repository has."""
    from huggingface_hub import errors, hf_hub_download

    for file in files:
        try:
            hf_hub_download(release.name, file, revision=release.revision, local_dir=folder)
        except errors.RemoteEntryNotFoundError:
            continue
        except Exception as error:  # Its transports' errors share no narrower base.
            raise FetchError(_cause(error)) from error
        if file in release.checksums:
            verify(folder / file, release.checksums[file])
        return
    raise FetchError(f"it has no {files[0]}")


def _cause(error: Exception) -> str:
    """A few words in place of the hub client's paragraph."""
    from huggingface_hub import errors

    if isinstance(error, errors.RepositoryNotFoundError):
        return "the hub has no public model of that name"
    for link in (error, error.__cause__):  # It reports some refusals as a miss in its own cache.
        if isinstance(link, errors.HfHubHTTPError):
            return f"the hub answered {link.response.status_code}"
    if isinstance(error, errors.LocalEntryNotFoundError):
        return "the hub is out of reach"
    first_line = str(error).partition("\n")[0]
    return f"the download failed: {first_line or type(error).__name__}"
