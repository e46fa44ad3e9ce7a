"""The two folders that gistmap writes to. Neither is created until something goes in it."""

import os
from pathlib import Path

import platformdirs


def models_folder() -> Path:
    """Where fetched models live: outside the cache, so that clearing it costs no download."""
    default = platformdirs.user_data_path("gistmap", appauthor=False) / "models"
    return _from_environment("GISTMAP_MODELS", default)


def cache_folder() -> Path:
    """Where results that can be computed again live."""
    default = platformdirs.user_cache_path("gistmap", appauthor=False)
    return _from_environment("GISTMAP_CACHE", default)


def _from_environment(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()
