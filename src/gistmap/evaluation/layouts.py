"""Where a corpus keeps each topic's reference map, its documents and the maps of systems."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from gistmap.errors import InputError
from gistmap.reading import find_files
from gistmap.support.decoding import decode

log = logging.getLogger(__name__)

_ENDINGS = (".cmap", ".cxl", ".json")  # Of one map saved in several formats, the first is read.


def find_references(gold: Path) -> dict[str, Path]:
    """Each topic's map, in order of name: `<topic>/<topic>.cmap`, or else `<topic>.cmap`.

    Here and for systems, a .cxl or .json map does as well as a .cmap.
    """
    _check_folder(gold)
    nested = [path for path in _maps(gold, "*/*") if path.stem == path.parent.name]
    paths = nested or _maps(gold, "*")
    if not paths:
        raise InputError(f"{gold}: holds no reference maps. Save each as <topic>/<topic>.cmap.")
    return {path.stem: path for path in paths}


def find_documents(docs: Path, topic: str) -> list[Path]:
    """The files under `docs/<topic>`, less any maps: these would give the answer away."""
    _check_folder(docs)
    folder = docs / topic
    files = find_files([folder]) if folder.is_dir() else []
    documents = [file for file in files if not _is_map(file)]
    if not documents:
        raise InputError(
            f"{folder}: no documents for the topic {topic}. Put them there, or remove its map."
        )
    return documents


def find_systems(folder: Path, references: Mapping[str, Path]) -> dict[str, dict[str, Path]]:
    """The maps of each system in a folder, by topic: `<topic>.cmap` or `<topic>/<name>.cmap`.

    A folder is one system, unless a topic has several maps there. Then each name is a system.
    """
    _check_folder(folder)
    found = [(path.stem, path) for path in _maps(folder, "*")]
    found += [(path.parent.name, path) for path in _maps(folder, "*/*")]
    known = [(topic, path) for topic, path in found if topic in references]
    if not known:
        raise InputError(
            f"{folder}: holds no map of any reference topic. "
            f"Save each as <topic>.cmap or <topic>/<name>.cmap, such as {min(references)}.cmap."
        )
    if strays := sorted({topic for topic, _ in found} - references.keys()):
        log.warning("%s: no reference for %s, so left out.", folder, ", ".join(strays))
    # Systems may keep their maps beside the references.
    maps = [(topic, path) for topic, path in known if not path.samefile(references[topic])] or known
    if len(dict(maps)) == len(maps):
        return {str(folder): dict(maps)}
    systems: dict[str, dict[str, Path]] = defaultdict(dict)
    for topic, path in maps:
        name = "<topic>" if path.stem == topic else path.stem
        systems[str(folder) if path.parent == folder else f"{folder}:{name}"][topic] = path
    return dict(sorted(systems.items()))


def _maps(folder: Path, pattern: str) -> list[Path]:
    maps: dict[Path, Path] = {}
    found = (p for p in folder.glob(pattern) if not p.name.startswith(".") and _is_map(p))
    for path in sorted(found, key=lambda path: (_ENDINGS.index(path.suffix.lower()), path)):
        maps.setdefault(path.with_suffix(""), path)
    return sorted(maps.values())


def _is_map(path: Path) -> bool:
    """A .json may as well be a document or a ranker, so its keys decide."""
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in _ENDINGS
    try:
        text = decode(path.read_bytes()) or ""
    except OSError:
        return False
    return all(f'"{key}"' in text for key in ("format", "concepts", "relations"))


def _check_folder(path: Path) -> None:
    if not path.is_dir():
        cause = "not a folder" if path.exists() else "no such folder"
        raise InputError(f"{path}: {cause}. Name the folder that holds the topics.")
