"""Fetching a conda-forge package, with whichever conda client the user has."""

import os
import shutil
import subprocess
from pathlib import Path

from gistmap.storage._placing import FetchError

CLIENTS = ("micromamba", "mamba", "conda")  # Fastest first.
TIMEOUT_SECONDS = 900


def find_client() -> str | None:
    """The path of a conda client, if one is on PATH."""
    return next(filter(None, map(shutil.which, CLIENTS)), None)


def unpack_package(client: str, package: str, folder: Path) -> None:
    """Install `package`, without its dependencies, in the new `folder`. The client checks it."""
    command = [client, "create", "--yes", "--quiet", "--no-deps", "--prefix", str(folder)]
    command += ["--override-channels", "--channel", "conda-forge", package]
    try:
        subprocess.run(
            command,
            env=os.environ | {"CONDA_REGISTER_ENVS": "false"},  # The folder is only scratch.
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise FetchError(f"{Path(client).name} could not install {package}") from error
