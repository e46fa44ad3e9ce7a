"""Says how to install an optional library, however gistmap itself was installed."""

import sys
from importlib.metadata import requires
from importlib.util import find_spec

from gistmap.errors import GistmapError


def missing_extra(extra: str, job: str) -> GistmapError:
    """The command names the libraries: it needs no clone, and fetches no package by our name."""
    listed = (line.partition(";") for line in requires("gistmap") or ())
    wanted = (f'"{name.strip()}"' for name, _, marker in listed if extra in marker)
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    # The environments that uv makes have no pip.
    pip = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return GistmapError(f"{job} needs the extra [{extra}]. Run: {pip} {' '.join(wanted)}")
