"""Concept maps from documents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gistmap.errors import GistmapError
from gistmap.records import ConceptMap

if TYPE_CHECKING:
    from gistmap.formats import load_map
    from gistmap.grouping import Grouping, Merge
    from gistmap.jobs.extract import Extraction, extract
    from gistmap.jobs.fit import Fit, fit
    from gistmap.jobs.group import group
    from gistmap.pipeline import summarize
    from gistmap.vectors import WordVectors, load_vectors

__version__ = "0.1.0"

__all__ = [
    "ConceptMap",
    "Extraction",
    "Fit",
    "GistmapError",
    "Grouping",
    "Merge",
    "WordVectors",
    "extract",
    "fit",
    "group",
    "load_map",
    "load_vectors",
    "summarize",
]

# These bring NumPy and numba with them, which `gistmap --help` should not wait for.
_HOMES = {
    "Extraction": "gistmap.jobs.extract",
    "Fit": "gistmap.jobs.fit",
    "Grouping": "gistmap.grouping",
    "Merge": "gistmap.grouping",
    "WordVectors": "gistmap.vectors",
    "extract": "gistmap.jobs.extract",
    "fit": "gistmap.jobs.fit",
    "group": "gistmap.jobs.group",
    "load_map": "gistmap.formats",
    "load_vectors": "gistmap.vectors",
    "summarize": "gistmap.pipeline",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gistmap' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
